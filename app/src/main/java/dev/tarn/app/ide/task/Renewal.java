package dev.tarn.app.ide.task;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Work that is repeated whenever something changes. Unlike {@link Latest} it lets a request finish
 * before it starts the newest, so steady changes cannot starve it. Use it from the UI thread.
 */
public final class Renewal {
  private final Latest running;
  private boolean busy;
  private int round;
  private @Nullable Runnable next;

  public Renewal(Background background) {
    this.running = new Latest(background);
  }

  public <T> void start(
      Function<Cancellation, T> work, Consumer<T> done, Consumer<TarnException> failed) {
    if (busy) {
      next = () -> start(work, done, failed);
    } else {
      busy = true;
      running.start(Duration.ZERO, work, thenNext(done), thenNext(failed));
    }
  }

  /** Forgets all requests so far. Their handlers will never be called. */
  public void cancel() {
    running.cancel();
    round++;
    busy = false;
    next = null;
  }

  private <T> Consumer<T> thenNext(Consumer<T> handler) {
    int mine = round;
    return outcome -> {
      // The handler may cancel or ask again.
      handler.accept(outcome);
      if (mine == round) {
        Optional<Runnable> waiting = Optional.ofNullable(next);
        busy = false;
        next = null;
        waiting.ifPresent(Runnable::run);
      }
    };
  }
}
