package dev.tarn.engine.problem;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A one-way switch that asks work on another thread to stop. */
public final class Cancellation {
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private volatile boolean cancelled;

  /** Ends a subscription made with {@link #onCancel}. */
  public interface Subscription extends AutoCloseable {
    @Override
    void close();
  }

  /** Returns at once; the work ends soon after with a cancelled {@link TarnException}. */
  public void cancel() {
    cancelled = true;
    listeners.forEach(Runnable::run);
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** Throws a cancelled {@link TarnException} if {@link #cancel} was called. */
  public void check() {
    if (cancelled) {
      throw TarnException.cancelled();
    }
  }

  /**
   * Runs {@code listener}, which must not block, at least once if the work is or gets cancelled.
   */
  public Subscription onCancel(Runnable listener) {
    listeners.add(listener);
    if (cancelled) {
      listener.run();
    }
    return () -> listeners.remove(listener);
  }
}
