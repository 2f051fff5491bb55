package dev.tarn.engine.lake.compact;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.problem.Cancellation;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Runs jobs side by side, since DuckDB gives a statement over few rows only one thread. */
final class Workers {
  private Workers() {}

  /** Returns once no job is running. The first failure stops the others, and is thrown. */
  static void run(List<Consumer<Session>> jobs, long most, Session session) {
    long threads =
        Math.min(Math.min(most, jobs.size()), Runtime.getRuntime().availableProcessors());
    if (threads <= 1) {
      jobs.forEach(job -> job.accept(session));
      return;
    }
    Queue<Consumer<Session>> waiting = new ConcurrentLinkedQueue<>(jobs);
    Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    Cancellation stop = new Cancellation();
    Runnable work =
        () -> {
          try (Session own = session.sibling(stop)) {
            for (var job = waiting.poll(); job != null; job = waiting.poll()) {
              job.accept(own);
            }
          } catch (RuntimeException | Error e) {
            failures.add(e);
            stop.cancel();
          }
        };
    try (var _ = session.cancellation().onCancel(stop::cancel);
        ExecutorService pool = Executors.newCachedThreadPool()) {
      for (long i = 0; i < threads; i++) {
        pool.execute(work);
      }
    }
    if (failures.peek() instanceof Error error) {
      throw error;
    }
    if (failures.peek() instanceof RuntimeException failure) {
      throw failure;
    }
  }
}
