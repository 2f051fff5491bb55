package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.theme.Theme;
import java.util.function.DoubleConsumer;
import javafx.animation.Interpolator;
import javafx.animation.Transition;
import javafx.util.Duration;

/** One eased movement at a time. With motion off, it jumps to the end. */
final class Glide extends Transition {
  private DoubleConsumer frame = _ -> {};

  Glide() {
    setCycleDuration(Duration.millis(260));
    setInterpolator(Interpolator.SPLINE(0.25, 0.1, 0.25, 1));
  }

  /** Gives {@code frames} values that rise to exactly 1, unless it is stopped or started again. */
  void start(DoubleConsumer frames) {
    stop();
    if (Theme.motion().get()) {
      frame = frames;
      frames.accept(0);
      playFromStart();
    } else {
      frames.accept(1);
    }
  }

  @Override
  protected void interpolate(double fraction) {
    frame.accept(fraction);
  }
}
