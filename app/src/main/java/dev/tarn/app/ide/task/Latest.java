package dev.tarn.app.ide.task;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;

/** Work of which only the newest request matters. Use it from the UI thread. */
public final class Latest {
  private final Background background;
  private Cancellation current = new Cancellation();

  public Latest(Background background) {
    this.background = background;
  }

  /** Cancels the earlier request, whose handlers will now never be called, and starts this one. */
  public <T> void start(
      Duration delay,
      Function<Cancellation, T> work,
      Consumer<T> done,
      Consumer<TarnException> failed) {
    cancel();
    Cancellation mine = new Cancellation();
    current = mine;
    background.start(
        delay,
        () -> {
          mine.check();
          return work.apply(mine);
        },
        unlessCancelled(mine, done),
        unlessCancelled(mine, failed));
  }

  public void cancel() {
    current.cancel();
  }

  private static <T> Consumer<T> unlessCancelled(Cancellation cancellation, Consumer<T> handler) {
    return value -> {
      if (!cancellation.isCancelled()) {
        handler.accept(value);
      }
    };
  }
}
