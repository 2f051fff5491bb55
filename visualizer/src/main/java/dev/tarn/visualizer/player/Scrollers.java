package dev.tarn.visualizer.player;

import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;

/** The scroll bars that lie over a view's edges while its picture is larger than it. */
final class Scrollers {
  private static final double THICKNESS = 8;

  /** The share of its bar that a thumb takes at least, so that it can be seen and held. */
  private static final double LEAST_THUMB = 0.1;

  private final ScrollBar across = new ScrollBar();
  private final ScrollBar down = new ScrollBar();
  private boolean following;

  Scrollers(Consumer<Point> scrolled) {
    down.setOrientation(Orientation.VERTICAL);
    for (ScrollBar bar : bars()) {
      bar.setManaged(false);
      bar.setVisible(false);
      bar.valueProperty()
          .addListener(
              (_, _, _) -> {
                if (!following) {
                  scrolled.accept(new Point(across.getValue(), down.getValue()));
                }
              });
    }
  }

  List<ScrollBar> bars() {
    return List.of(across, down);
  }

  void follow(Camera camera) {
    Rect visible = camera.visible();
    Rect window = camera.window();
    following = true;
    set(across, visible.x(), visible.width(), camera.extent().width());
    set(down, visible.y(), visible.height(), camera.extent().height());
    following = false;
    across.resizeRelocate(0, window.height() - THICKNESS, window.width() - THICKNESS, THICKNESS);
    down.resizeRelocate(window.width() - THICKNESS, 0, THICKNESS, window.height());
  }

  private static void set(ScrollBar bar, double start, double seen, double whole) {
    double rest = Math.max(0, whole - seen);
    bar.setVisible(rest >= 1);
    bar.setMax(rest);
    bar.setVisibleAmount(whole > 0 ? rest * Math.max(LEAST_THUMB, seen / whole) : 0);
    bar.setBlockIncrement(seen);
    bar.setUnitIncrement(48);
    bar.setValue(start);
  }
}
