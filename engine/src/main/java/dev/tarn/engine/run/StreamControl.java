package dev.tarn.engine.run;

import dev.tarn.engine.problem.TarnException;

/** Pauses, steps and stops a running stream, from any thread. */
public final class StreamControl {
  private boolean isPaused;
  private boolean isStopping;
  private boolean isDraining;
  private int stepsAllowed;

  /** Holds the stream after its present step, with a checkpoint. */
  public synchronized void pause() {
    isPaused = true;
    stepsAllowed = 0;
    notifyAll();
  }

  public synchronized void resume() {
    isPaused = false;
    notifyAll();
  }

  /** Lets the stream take one more step, and then holds it. */
  public synchronized void step() {
    isPaused = true;
    stepsAllowed++;
    notifyAll();
  }

  /** Ends the run after its present step, with a checkpoint. Cancelling it makes none. */
  public synchronized void stop() {
    isStopping = true;
    notifyAll();
  }

  /** As {@link #stop}, but first fires every open window. A script is only stopped. */
  public synchronized void drain() {
    isDraining = true;
    stop();
  }

  synchronized boolean isDraining() {
    return isDraining;
  }

  public synchronized boolean isPaused() {
    return isPaused;
  }

  public synchronized boolean isStopping() {
    return isStopping;
  }

  synchronized boolean holds() {
    return isPaused && stepsAllowed == 0 && !isStopping;
  }

  synchronized void stepped() {
    stepsAllowed = Math.max(0, stepsAllowed - 1);
  }

  /** Waits, unless someone changes the orders first. */
  @SuppressWarnings("WaitNotInLoop") // The stream's loop is the loop.
  synchronized void rest(long millis) {
    try {
      wait(Math.max(1, millis));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw TarnException.cancelled();
    }
  }
}
