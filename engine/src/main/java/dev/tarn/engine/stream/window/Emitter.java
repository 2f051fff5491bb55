package dev.tarn.engine.stream.window;

import dev.tarn.engine.flow.Carried.Timing;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Watermarks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Makes the panes of windows that fire, and the watermark that goes with them. That is the input's,
 * but held back by each open session that may yet emit or withdraw a pane with an earlier end.
 */
final class Emitter {
  private final Windowing windowing;
  private final boolean retracts;
  private final boolean discards;
  private final boolean firesOnce;
  private final boolean keepsRows;
  private final NavigableMap<Long, Integer> holds = new TreeMap<>();
  private List<Change> changes = new ArrayList<>();
  private Watermarks.Builder watermarks = new Watermarks.Builder(Micros.START);
  private Longs spent = new Longs();

  /** A pane that is added or withdrawn, by a firing with some timing. */
  record Change(Pane pane, int sign, Timing timing) {}

  /** What a step has emitted. A change's place is its index. */
  record Emitted(List<Change> changes, Watermarks watermarks) {}

  Emitter(Design design) {
    this.windowing = design.windowing();
    this.retracts = design.edge().withdraws();
    this.discards = design.edge().kind() == EdgeKind.DISCARDING_PANES;
    this.firesOnce = design.edge().kind() == EdgeKind.APPEND_ONLY;
    this.keepsRows = design.measures().kept().isPresent();
  }

  void emit(Window window, Timing timing, long time, long watermark) {
    publish(watermark);
    for (Pane replaced : window.standing) {
      changes.add(new Change(replaced, -1, timing));
    }
    List<Pane> panes = window.instants == null ? whole(window, time) : runs(window);
    for (Pane pane : panes) {
      changes.add(new Change(pane, 1, timing));
    }
    if (retracts) {
      window.standing = panes;
      if (hasSessions() && window.instants == null && timing == Timing.EARLY) {
        hold(window, time, watermark);
      }
    } else if (discards) {
      if (!sharesRows()) {
        spend(window.content);
      }
      window.content = window.content.blank();
    }
  }

  void merge(Window session, Window other, long watermark) {
    session.panes = Math.max(session.panes, other.panes);
    session.standing =
        Stream.concat(session.standing.stream(), other.standing.stream())
            .sorted(Comparator.comparingLong(Pane::start))
            .toList();
    hold(session, Math.min(session.hold, other.hold), watermark);
    hold(other, Micros.END, watermark);
  }

  /** Keeps the output's watermark from passing a time, in place of the window's earlier hold. */
  void hold(Window window, long time, long watermark) {
    if (time != window.hold) {
      publish(watermark);
      holds.computeIfPresent(window.hold, (_, count) -> count == 1 ? null : count - 1);
      window.hold = time;
      window.isChanged = true;
      resume(window);
    }
  }

  void resume(Window window) {
    if (window.hold != Micros.END) {
      holds.merge(window.hold, 1, Integer::sum);
    }
  }

  /** Whether a window has had its only pane. One that a drain fired far ahead outlasts that. */
  boolean isSpent(Window window) {
    return firesOnce && window.panes > 0;
  }

  private boolean hasSessions() {
    return windowing instanceof Windowing.Sessions;
  }

  /** Whether {@link #expire} must see every window. Other kept rows are removed by their time. */
  boolean mustSeeExpiry() {
    return keepsRows && hasSessions();
  }

  void expire(Window window) {
    if (mustSeeExpiry()) {
      spend(window.content);
    }
  }

  /** Says that no pane will need these kept rows again. */
  void spend(Content content) {
    if (keepsRows) {
      spent.addAll(content.pieces());
    }
  }

  /** The pieces that were spent since this was last called. */
  Longs takeSpent() {
    Longs pieces = spent;
    spent = new Longs();
    return pieces;
  }

  Emitted endStep(long watermark) {
    publish(watermark);
    Emitted emitted = new Emitted(changes, watermarks.build(changes.size()));
    changes = new ArrayList<>();
    watermarks = new Watermarks.Builder(emitted.watermarks().end());
    return emitted;
  }

  private void publish(long watermark) {
    watermarks.advance(
        changes.size(), holds.isEmpty() ? watermark : Math.min(watermark, holds.firstKey()));
  }

  private boolean sharesRows() {
    return windowing instanceof Windowing.Sliding
        || (windowing instanceof Windowing.Hopping hopping && hopping.slide() < hopping.size());
  }

  private List<Pane> whole(Window window, long time) {
    if (window.content.rows <= 0
        || (windowing instanceof Windowing.Sliding && window.anchors <= 0)) {
      return List.of();
    }
    Content content = firesOnce || discards ? window.content : window.content.snapshot();
    return List.of(new Pane(window.key, window.start, window.end, time, window.panes++, content));
  }

  /** The sessions into which withdrawals have cut one. */
  private List<Pane> runs(Window session) {
    long gap = ((Windowing.Sessions) windowing).gap();
    List<Pane> panes = new ArrayList<>();
    for (Map.Entry<Long, Content> instant : session.instants().entrySet()) {
      long time = instant.getKey();
      Pane run = panes.isEmpty() || panes.getLast().end() < time ? null : panes.removeLast();
      Content content = run == null ? session.content.blank() : run.content();
      content.add(instant.getValue());
      panes.add(
          new Pane(
              session.key,
              run == null ? time : run.start(),
              time + gap,
              time + gap - 1,
              session.panes,
              content));
    }
    session.panes += panes.isEmpty() ? 0 : 1;
    return panes;
  }
}
