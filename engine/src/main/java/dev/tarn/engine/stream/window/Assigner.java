package dev.tarn.engine.stream.window;

import dev.tarn.engine.flow.Micros;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts pieces into their windows, which it makes and merges as needed. */
final class Assigner {
  private final Windowing windowing;
  private final boolean isChanging;
  private final boolean addsFloats;
  private final Windows windows;
  private final Triggers triggers;
  private final Emitter emitter;
  private long arrival;
  private boolean metSpent;

  /** How a piece stood to the first of its windows. */
  enum Verdict {
    ON_TIME,
    LATE,
    TOO_LATE
  }

  Assigner(Design design, Windows windows, Triggers triggers, Emitter emitter) {
    this.windowing = design.windowing();
    this.isChanging = design.isChanging();
    this.addsFloats = design.measures().totals().addsFloats();
    this.windows = windows;
    this.triggers = triggers;
    this.emitter = emitter;
  }

  /**
   * Takes a piece whose first row is at {@code arrival}, counted in places since the stream began.
   */
  Verdict take(Piece piece, long arrival) {
    this.arrival = arrival;
    metSpent = false;
    Group group = windows.of(piece.key);
    Verdict verdict =
        switch (windowing) {
          case Windowing.Global _ -> fixed(group, piece, Micros.START, Micros.END);
          case Windowing.Hopping hopping -> hopping(group, piece, hopping);
          case Windowing.Sessions(long gap) ->
              piece.content.rows < 0 ? leaveSession(group, piece) : joinSession(group, piece, gap);
          case Windowing.Sliding(long size) -> sliding(group, piece, size);
        };
    windows.tidy(group);
    return metSpent ? Verdict.TOO_LATE : verdict;
  }

  private Verdict hopping(Group group, Piece piece, Windowing.Hopping hopping) {
    long first = hopping.firstEnd(piece.earliest);
    for (long end = first; end - hopping.size() <= piece.earliest; end += hopping.slide()) {
      fixed(group, piece, end - hopping.size(), end);
    }
    return verdict(first);
  }

  private Verdict fixed(Group group, Piece piece, long start, long end) {
    if (!triggers.isExpired(end)) {
      Window window = group.windows.get(end);
      put(piece, window == null ? open(group, false, start, end, piece.content.blank()) : window);
    }
    return verdict(end);
  }

  private Verdict joinSession(Group group, Piece piece, long gap) {
    long start = piece.earliest;
    long end = piece.latest + gap;
    if (isChanging && triggers.isExpired(end) && !isWithinSession(group, start)) {
      // Were a session to grow back to it, a refused row's withdrawal could be taken for another's.
      emitter.spend(piece.content);
      return Verdict.TOO_LATE;
    }
    Window session = null;
    for (Window other = reaching(group, start);
        other != null && other.start <= piece.latest + gap;
        other = reaching(group, other.end + 1)) {
      if (emitter.isSpent(other)) {
        if (other.start <= piece.earliest && piece.latest + gap <= other.end) {
          emitter.spend(piece.content);
          return Verdict.TOO_LATE;
        }
        emitter.expire(other);
        windows.remove(group, other);
        continue;
      }
      start = Math.min(start, other.start);
      end = Math.max(end, other.end);
      session = session == null ? other : merge(group, session, other);
    }
    if (session == null) {
      if (triggers.isExpired(end)) {
        emitter.spend(piece.content);
        return Verdict.TOO_LATE;
      }
      session = open(group, false, start, end, piece.content.blank());
    } else if (session.end != end) {
      group.remove(session);
      session.end = end;
      group.add(session);
      triggers.watch(session);
    }
    session.start = start;
    if (isChanging) {
      session
          .instants()
          .computeIfAbsent(piece.earliest, _ -> piece.content.blank())
          .add(piece.content);
      // Withdrawals may leave this row as a session's last.
      long time = piece.earliest + gap - 1;
      if (time >= triggers.watermark()) {
        emitter.hold(session, Math.min(session.hold, time), triggers.watermark());
      }
    }
    put(piece, session);
    return verdict(end);
  }

  /** The session keeps its bounds, and is cut only when it fires. */
  private Verdict leaveSession(Group group, Piece piece) {
    Window session = reaching(group, piece.earliest);
    Content instant = session == null ? null : session.instants().get(piece.earliest);
    if (session == null || instant == null) {
      emitter.spend(piece.content);
      return Verdict.TOO_LATE;
    }
    instant.add(piece.content);
    if (instant.rows == 0) {
      session.instants().remove(piece.earliest);
    }
    put(piece, session);
    return verdict(session.end);
  }

  /** Merges the smaller into the larger, and returns that. */
  private Window merge(Group group, Window earlier, Window later) {
    boolean keepsEarlier = earlier.content.rows >= later.content.rows;
    Window session = keepsEarlier ? earlier : later;
    Window other = keepsEarlier ? later : earlier;
    windows.remove(group, other);
    session.content.add(other.content);
    if (isChanging) {
      session.instants().putAll(other.instants());
    }
    triggers.onMerge(session, other);
    return session;
  }

  private Verdict sliding(Group group, Piece piece, long size) {
    long time = piece.earliest;
    if (triggers.isExpired(time + size)) {
      return Verdict.TOO_LATE;
    }
    Points points = group.points();
    Window point = points.at(time);
    points.add(
        point == null ? open(group, true, time, time + size, piece.content.blank()) : point,
        piece.content);
    Window own = group.windows.get(time + 1);
    if (own != null) {
      own.anchors += piece.content.rows;
      put(piece, own);
    } else if (!triggers.isExpired(time + 1)) {
      own = open(group, false, time + 1 - size, time + 1, piece.content.blank());
      points.collect(own.start, own.end, own.content, !addsFloats);
      own.anchors = piece.content.rows;
      triggers.onRows(own, own.content.rows);
    }
    group
        .windows
        .subMap(time + 1, false, time + size, true)
        .values()
        .forEach(later -> put(piece, later));
    return verdict(time + 1);
  }

  private static boolean isWithinSession(Group group, long time) {
    Window session = reaching(group, time);
    return session != null && session.start <= time;
  }

  private static @Nullable Window reaching(Group group, long time) {
    Map.Entry<Long, Window> first = group.windows.ceilingEntry(time);
    return first == null ? null : first.getValue();
  }

  private Window open(Group group, boolean isPoint, long start, long end, Content content) {
    Window window = new Window(group.key, isPoint, start, end, content);
    window.first = arrival;
    windows.add(group, window);
    triggers.watch(window);
    return window;
  }

  private void put(Piece piece, Window window) {
    if (emitter.isSpent(window)) {
      metSpent = true;
      return;
    }
    window.content.add(piece.content);
    triggers.onRows(window, piece.size());
  }

  private Verdict verdict(long end) {
    return triggers.isExpired(end)
        ? Verdict.TOO_LATE
        : triggers.isClosed(end) ? Verdict.LATE : Verdict.ON_TIME;
  }
}
