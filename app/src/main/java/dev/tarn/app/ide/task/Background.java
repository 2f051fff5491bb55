package dev.tarn.app.ide.task;

import dev.tarn.engine.problem.TarnException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Runs slow work elsewhere and hands its outcome back to the UI thread. */
public final class Background {
  private static final System.Logger LOG = System.getLogger(Background.class.getName());

  private final Executor workers;
  private final Executor ui;
  private final boolean waits;

  private Background(Executor workers, Executor ui, boolean waits) {
    this.workers = workers;
    this.ui = ui;
    this.waits = waits;
  }

  /** Platform threads, because DuckDB's native calls would pin virtual ones. */
  public static Background threads() {
    return new Background(
        Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("tarn-work-", 1).factory()),
        Platform::runLater,
        true);
  }

  /** Does everything at once on the calling thread, for tests of view models. */
  public static Background sameThread() {
    return new Background(Runnable::run, Runnable::run, false);
  }

  /** A new queue, whose work is done, and whose handlers are called, in the order of asking. */
  public Background inOrder() {
    return waits
        ? new Background(
            Executors.newSingleThreadExecutor(
                Thread.ofPlatform().daemon().name("tarn-queue-", 1).factory()),
            ui,
            true)
        : this;
  }

  /** Runs an action on the UI thread. */
  public void onUi(Runnable action) {
    ui.execute(action);
  }

  /** Starts work after a delay. Exactly one of the two handlers is called, on the UI thread. */
  public <T> void start(
      Duration delay, Supplier<T> work, Consumer<T> done, Consumer<TarnException> failed) {
    Executor executor =
        waits && delay.isPositive()
            ? CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, workers)
            : workers;
    executor.execute(() -> onUi(outcome(work, done, failed)));
  }

  public <T> void start(Supplier<T> work, Consumer<T> done, Consumer<TarnException> failed) {
    start(Duration.ZERO, work, done, failed);
  }

  /** As {@link #start}, for work that has no result. */
  public void run(Runnable work, Runnable done, Consumer<TarnException> failed) {
    start(
        () -> {
          work.run();
          return true;
        },
        _ -> done.run(),
        failed);
  }

  /** Logs a fault of Tarn's own, and words it for the user. */
  public static TarnException unexpected(Throwable fault) {
    LOG.log(System.Logger.Level.ERROR, "Unexpected error", fault);
    return TarnException.failed(
        "Something went wrong inside Tarn: "
            + Objects.requireNonNullElse(fault.getMessage(), fault.getClass().getSimpleName())
                .lines()
                .findFirst()
                .orElse(""),
        fault);
  }

  private static <T> Runnable outcome(
      Supplier<T> work, Consumer<T> done, Consumer<TarnException> failed) {
    try {
      T result = work.get();
      return () -> done.accept(result);
    } catch (TarnException e) {
      return () -> failed.accept(e);
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      TarnException failure = unexpected(e);
      return () -> failed.accept(failure);
    }
  }
}
