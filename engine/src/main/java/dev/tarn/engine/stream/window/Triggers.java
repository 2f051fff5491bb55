package dev.tarn.engine.stream.window;

import dev.tarn.engine.flow.Carried.Timing;
import dev.tarn.engine.flow.Micros;
import java.util.List;

/**
 * When windows fire. A window is <em>open</em> until the watermark reaches its end, then
 * <em>closed</em> until the allowed lateness has passed, and then gone. Rows wait in it until:
 *
 * <ul>
 *   <li>a trigger is met, an early one while it is open and a late one while it is closed;
 *   <li>it closes, which is its on-time pane; or
 *   <li>it goes, or the stream ends.
 * </ul>
 */
final class Triggers {
  private final Firing firing;
  private final Windows windows;
  private final Emitter emitter;
  private final Agenda deadlines = new Agenda(window -> window.deadline);
  private final Agenda timers = new Agenda(window -> window.timer);
  private long watermark;
  private long now;

  Triggers(Firing firing, Windows windows, Emitter emitter, long watermark) {
    this.firing = firing;
    this.windows = windows;
    this.emitter = emitter;
    this.watermark = watermark;
  }

  long watermark() {
    return watermark;
  }

  long nextTimer() {
    return timers.next();
  }

  long nextDeadline() {
    return deadlines.next();
  }

  boolean isClosed(long end) {
    return end <= watermark;
  }

  boolean isExpired(long end) {
    return firing.expiry(end) <= watermark;
  }

  /** The watermark at which a window next changes its state. */
  long deadline(Window window) {
    return isClosed(window.end) ? firing.expiry(window.end) : window.end;
  }

  /** Watches a window that comes back from disk. */
  void resume(Window window) {
    watch(window);
    timers.add(window);
    emitter.resume(window);
  }

  /** Watches a window that is new, or whose end has moved. */
  void watch(Window window) {
    if (deadline(window) < window.deadline) {
      window.deadline = deadline(window);
      deadlines.add(window);
    }
  }

  /** Rows have been put into a window. */
  void onRows(Window window, long rows) {
    window.waiting += rows;
    window.isChanged = true;
    for (Trigger trigger : isClosed(window.end) ? firing.late() : firing.early()) {
      if (trigger.isMetBy(window.waiting)) {
        fire(window);
        return;
      }
      fireBy(window, trigger.due(now));
    }
  }

  /** A session takes over from another, which is gone. */
  void onMerge(Window session, Window other) {
    session.waiting += other.waiting;
    session.first = Math.min(session.first, other.first);
    fireBy(session, other.timer);
    emitter.merge(session, other, watermark);
  }

  /** The clock has reached {@code now}, and the timers before or at {@code due} fire. */
  void onClock(long now, long due) {
    this.now = now;
    while (timers.next() <= due && timers.next() != Micros.END) {
      timers.takeNext(this::fire);
    }
  }

  /** The watermark has reached a time before the end of all time. */
  void onWatermark(long time) {
    while (deadlines.next() <= time) {
      long deadline = deadlines.next();
      watermark = Math.max(watermark, deadline - 1);
      deadlines.takeNext(window -> onDeadline(window, deadline));
      watermark = Math.max(watermark, deadline);
    }
    watermark = Math.max(watermark, time);
  }

  /**
   * The stream has ended. The watermark goes no further than it must, since it may run again, and
   * windows that start after {@code horizon} fire without it.
   */
  void onEnd(long horizon) {
    windows
        .where(window -> window.waiting > 0 && (isClosed(window.end) || window.end == Micros.END))
        .stream()
        .sorted(Window.ORDER)
        .forEach(window -> fire(window, isClosed(window.end) ? Timing.LATE : Timing.ON_TIME));
    List<Window> open =
        windows.where(
            window -> (window.waiting > 0 || window.hold != Micros.END) && !isClosed(window.end));
    onWatermark(
        open.stream()
            .filter(window -> window.start <= horizon)
            .mapToLong(window -> window.end)
            .max()
            .orElse(Micros.START));
    for (Window ahead :
        open.stream().filter(window -> !isClosed(window.end)).sorted(Window.ORDER).toList()) {
      fire(ahead, Timing.ON_TIME);
    }
    timers.prune();
  }

  /** Lets go of the windows that have left memory. */
  void prune() {
    deadlines.prune();
    timers.prune();
  }

  private void onDeadline(Window window, long deadline) {
    long expiry = firing.expiry(window.end);
    if (window.end == deadline) {
      fire(window, Timing.ON_TIME);
    } else if (expiry == deadline) {
      fire(window, Timing.LATE);
    }
    if (expiry == deadline) {
      emitter.expire(window);
      windows.remove(window);
    } else {
      // A session may have grown since it was put on the agenda.
      window.deadline = window.end > deadline ? window.end : expiry;
      deadlines.add(window);
    }
  }

  private void fireBy(Window window, long time) {
    if (time < window.timer) {
      window.timer = time;
      timers.add(window);
    }
  }

  private void fire(Window window) {
    fire(window, isClosed(window.end) ? Timing.LATE : Timing.EARLY);
  }

  private void fire(Window window, Timing timing) {
    if (window.waiting > 0) {
      // A global window has no end to date its panes by.
      long time =
          window.end != Micros.END ? window.end - 1 : watermark == Micros.START ? now : watermark;
      emitter.emit(window, timing, time, watermark);
      window.waiting = 0;
      window.timer = Micros.END;
      window.isChanged = true;
    }
    if (timing != Timing.EARLY) {
      emitter.hold(window, Micros.END, watermark);
    }
  }
}
