package dev.tarn.engine.stream.window;

import dev.tarn.engine.flow.Micros;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;

/** What windows do, row by row, with every row kept and nothing made quick. */
final class Model {
  final List<String> panes = new ArrayList<>();
  final List<Integer> tooLate = new ArrayList<>();

  private final Windowing windowing;
  private final Firing firing;
  private final Function<List<Integer>, String> compute;
  private final List<Open> windows = new ArrayList<>();
  private final List<Row> all = new ArrayList<>();
  private long watermark = Micros.START;
  private long now;

  /** Values ascend in the order in which rows are added. */
  record Row(String key, int value, long time, int sign) {}

  private static final class Open {
    String key;
    long start;
    long end;
    List<Row> rows = new ArrayList<>();
    long waiting;
    long timer = Micros.END;
    int panes;
    List<String> standing = new ArrayList<>();
  }

  Model(Windowing windowing, Firing firing, Function<List<Integer>, String> compute) {
    this.windowing = windowing;
    this.firing = firing;
    this.compute = compute;
  }

  /** Moves the clock, and fires each timer before that time at its own. */
  void clock(long time) {
    for (Open window :
        windows.stream().sorted(Comparator.comparingLong(each -> each.timer)).toList()) {
      if (window.timer < time) {
        now = window.timer;
        fire(window, window.end <= watermark ? 2 : 0);
      }
    }
    now = time;
  }

  void watermark(long time) {
    for (Open window : windows) {
      if (window.end > watermark && window.end <= time) {
        fire(window, 1);
      } else if (isExpired(window.end, time) || time == Micros.END) {
        fire(window, 2);
      }
    }
    watermark = time;
    windows.removeIf(window -> isExpired(window.end, time));
  }

  void row(Row row) {
    long t = row.time();
    List<Open> own =
        windows.stream().filter(window -> Objects.equals(window.key, row.key())).toList();
    boolean isTaken = true;
    switch (windowing) {
      case Windowing.Global _ -> fixed(row, own, Micros.START, Micros.END);
      case Windowing.Hopping(long size, long slide, long offset) -> {
        for (long start = t - size + 1; start <= t; start++) {
          if (Math.floorMod(start - offset, slide) == 0) {
            isTaken &= fixed(row, own, start, start + size);
          }
        }
      }
      case Windowing.Sliding(long size) -> {
        own.stream()
            .filter(each -> each.start <= t && t < each.end)
            .forEach(each -> add(each, List.of(row)));
        all.add(row);
        isTaken = !isExpired(t + 1, watermark);
        if (isTaken && own.stream().noneMatch(each -> each.end == t + 1)) {
          add(
              open(row, t + 1 - size, t + 1),
              standing(all).stream()
                  .filter(
                      each ->
                          Objects.equals(each.key(), row.key())
                              && each.time() > t - size
                              && each.time() <= t)
                  .toList());
        }
      }
      case Windowing.Sessions(long gap) -> isTaken = session(row, own, gap);
    }
    if (!isTaken) {
      tooLate.add(row.sign() * row.value());
    }
  }

  private boolean fixed(Row row, List<Open> own, long start, long end) {
    if (isExpired(end, watermark)) {
      return false;
    }
    add(
        own.stream()
            .filter(each -> each.end == end)
            .findFirst()
            .orElseGet(() -> open(row, start, end)),
        List.of(row));
    return true;
  }

  private boolean session(Row row, List<Open> own, long gap) {
    if (row.sign() < 0) {
      Row added = new Row(row.key(), row.value(), row.time(), 1);
      Optional<Open> session = own.stream().filter(each -> each.rows.contains(added)).findFirst();
      session.ifPresent(each -> add(each, List.of(row)));
      return session.isPresent();
    }
    List<Open> touched =
        own.stream()
            .filter(each -> each.start <= row.time() + gap && row.time() <= each.end)
            .toList();
    if (touched.isEmpty() && isExpired(row.time() + gap, watermark)) {
      return false;
    }
    Open merged = open(row, row.time(), row.time() + gap);
    for (Open other : touched) {
      merged.start = Math.min(merged.start, other.start);
      merged.end = Math.max(merged.end, other.end);
      merged.rows.addAll(other.rows);
      merged.waiting += other.waiting;
      merged.timer = Math.min(merged.timer, other.timer);
      merged.panes = Math.max(merged.panes, other.panes);
      merged.standing.addAll(other.standing);
      windows.remove(other);
    }
    add(merged, List.of(row));
    return true;
  }

  private Open open(Row row, long start, long end) {
    Open window = new Open();
    window.key = row.key();
    window.start = start;
    window.end = end;
    windows.add(window);
    return window;
  }

  private void add(Open window, List<Row> rows) {
    window.rows.addAll(rows);
    window.waiting += rows.size();
    boolean isLate = window.end <= watermark;
    for (Trigger trigger : isLate ? firing.late() : firing.early()) {
      if (trigger instanceof Trigger.After(long delay)) {
        window.timer = Math.min(window.timer, now + delay);
      } else if (trigger instanceof Trigger.Every(long period, long offset)) {
        long next =
            LongStream.iterate(now, t -> t + 1)
                .filter(t -> (t - offset) % period == 0)
                .findFirst()
                .orElseThrow();
        window.timer = Math.min(window.timer, next);
      }
    }
    for (Trigger trigger : isLate ? firing.late() : firing.early()) {
      if (trigger instanceof Trigger.Count(long count) && window.waiting >= count) {
        fire(window, isLate ? 2 : 0);
      }
    }
  }

  private void fire(Open window, int timing) {
    if (window.waiting == 0) {
      return;
    }
    window.standing.forEach(pane -> panes.add(pane + " -1 " + timing + " " + now));
    window.standing.clear();
    List<String> fresh = results(window);
    for (String result : fresh) {
      String pane = result + " #" + window.panes;
      panes.add(pane + " 1 " + timing + " " + now);
      if (firing.panes() == Firing.Panes.RETRACTING) {
        window.standing.add(pane);
      }
    }
    if (firing.panes() == Firing.Panes.DISCARDING) {
      window.rows.clear();
    }
    window.panes += fresh.isEmpty() ? 0 : 1;
    window.waiting = 0;
    window.timer = Micros.END;
  }

  private List<String> results(Open window) {
    List<Row> rows = standing(window.rows);
    if (windowing instanceof Windowing.Sessions(long gap)
        && firing.panes() == Firing.Panes.RETRACTING) {
      List<List<Row>> runs = new ArrayList<>();
      for (Row row : rows.stream().sorted(Comparator.comparingLong(Row::time)).toList()) {
        if (runs.isEmpty() || runs.getLast().getLast().time() + gap < row.time()) {
          runs.add(new ArrayList<>());
        }
        runs.getLast().add(row);
      }
      return runs.stream()
          .map(run -> result(run.getFirst().time(), run.getLast().time() + gap, run))
          .toList();
    }
    if (windowing instanceof Windowing.Sliding) {
      boolean isAnchored =
          firing.panes() == Firing.Panes.DISCARDING
              || rows.stream().anyMatch(row -> row.time() == window.end - 1);
      return isAnchored ? List.of(result(window.start - 1, window.end - 1, rows)) : List.of();
    }
    return rows.isEmpty() ? List.of() : List.of(result(window.start, window.end, rows));
  }

  private String result(long start, long end, List<Row> rows) {
    return (end == Micros.END ? "" : start + " " + end + " ")
        + rows.getFirst().key()
        + " "
        + compute.apply(rows.stream().map(Row::value).sorted().toList());
  }

  static List<Row> standing(List<Row> rows) {
    return rows.stream()
        .filter(
            row ->
                row.sign() > 0 && !rows.contains(new Row(row.key(), row.value(), row.time(), -1)))
        .toList();
  }

  private boolean isExpired(long end, long watermark) {
    return firing.allowedLateness() != Firing.FOREVER
        && end != Micros.END
        && end + firing.allowedLateness() <= watermark;
  }
}
