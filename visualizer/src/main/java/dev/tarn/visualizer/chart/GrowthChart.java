package dev.tarn.visualizer.chart;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.visualizer.history.Captions;
import dev.tarn.visualizer.history.Origins;
import dev.tarn.visualizer.scene.Align;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Target;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Viewport;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A lane for each {@link Measure}, with a step for each snapshot. In a low viewport it is a strip
 * without margins, whose steps lie exactly under a slider's.
 */
public final class GrowthChart implements Scene {
  private static final double LEAST_FULL_HEIGHT = 130;
  private static final double PIXELS_A_POINT = 2;
  private static final double PIXELS_A_TOOLTIP = 8;
  private static final int MOST_DOTS = 40;

  private final List<SnapshotInfo> line;
  private final int compared;
  private final ZoneId zone;
  private final Map<Measure, long[]> values = new ConcurrentHashMap<>();

  /** A place on the chart. */
  public record Stop(long snapshot) implements Target {}

  /**
   * @param line oldest first
   * @param compared the step that the playhead's is being compared with, or -1
   */
  public GrowthChart(List<SnapshotInfo> line, int compared, ZoneId zone) {
    this.line = line;
    this.compared = compared;
    this.zone = zone;
  }

  @Override
  public int steps() {
    return Math.max(1, line.size());
  }

  @Override
  public Frame frame(Playhead at, Viewport viewport) {
    boolean isFull = viewport.height() >= LEAST_FULL_HEIGHT;
    Tone ground = isFull ? Tone.BACKGROUND : Tone.PANEL;
    if (line.isEmpty()) {
      List<Shape> shapes =
          new ArrayList<>(Frame.message(viewport, "Each commit adds a point here.").shapes());
      shapes.addFirst(
          cover("ground", new Rect(0, 0, viewport.width(), viewport.height()).grown(1), ground));
      return Frame.of(shapes).caption("This table has no snapshot yet.");
    }
    Rect plot =
        isFull
            ? new Rect(24, 4, viewport.width() - 48, viewport.height() - 32)
            : new Rect(0, 0, viewport.width(), viewport.height());
    List<Shape> shapes = new ArrayList<>();
    List<Shape> front = new ArrayList<>();

    shapes.add(cover("ground", plot.grown(1), ground));
    double x = x(plot, at.step());
    double height = plot.height() / Measure.values().length;
    double top = plot.y();
    for (Measure measure : Measure.values()) {
      double gap = isFull ? 26 : 3;
      Rect lane = new Rect(plot.x(), top + gap, plot.width(), height - gap);
      top += height;
      draw(measure, lane, isFull, shapes);
      mark(measure, lane, at.step(), isFull, front);
    }
    Rect future = new Rect(x, plot.y(), plot.right() - x, plot.height());
    shapes.add(cover("future", future, ground).opacity(0.6));
    if (compared >= 0) {
      double other = x(plot, compared);
      Rect between = new Rect(Math.min(x, other), plot.y(), Math.abs(x - other), plot.height());
      shapes.add(Shape.box("between", between).radius(0).fill(Fill.WASH).tone(Tone.STAGED));
      shapes.add(rule("compared", plot, other).tone(Tone.STAGED).dashed());
    }

    shapes.addAll(front);
    if (isFull) {
      axis(plot, shapes);
    } else {
      shapes.add(rule("playhead", plot, x).tone(Tone.MUTED));
    }
    stops(plot, shapes);
    Frame frame = Frame.of(shapes).caption(caption(line.get(at.step())));
    return isFull && line.getFirst().parent().isPresent() && at.step() == 0
        ? frame.note("The snapshots before this one have expired.")
        : frame;
  }

  private void draw(Measure measure, Rect lane, boolean isFull, List<Shape> shapes) {
    List<Point> points = outline(measure, lane);
    List<Point> area = new ArrayList<>(points);
    area.add(new Point(lane.right(), lane.bottom()));
    area.add(new Point(lane.x(), lane.bottom()));
    shapes.add(Shape.area(measure + ":area", area).tone(measure.tone()));
    shapes.add(Shape.line(measure + ":line", points).tone(measure.tone()).stroke(isFull ? 1.5 : 1));
    for (int step = 0; isFull && line.size() <= MOST_DOTS && step < line.size(); step++) {
      shapes.add(
          Shape.dot(measure + ":" + step, point(measure, lane, step), 2).tone(measure.tone()));
    }
  }

  /** A point for each snapshot, or for each few pixels their lowest and highest. */
  private List<Point> outline(Measure measure, Rect lane) {
    long[] all = values(measure);
    int group = (int) Math.max(1, all.length * PIXELS_A_POINT / lane.width());
    TreeSet<Integer> steps = new TreeSet<>(List.of(0, all.length - 1));
    for (int start = 0; start < all.length; start += group) {
      int low = start;
      int high = start;
      for (int step = start; step < Math.min(all.length, start + group); step++) {
        low = all[step] < all[low] ? step : low;
        high = all[step] > all[high] ? step : high;
      }
      steps.add(low);
      steps.add(high);
    }
    long most = most(measure);
    List<Point> points = new ArrayList<>();
    steps.forEach(step -> points.add(new Point(x(lane, step), y(lane, all[step], most))));
    if (points.size() == 1) {
      points.addFirst(new Point(lane.x(), points.getFirst().y()));
    }
    return points;
  }

  /** The value at the playhead: over its lane, or in a strip beside the playhead. */
  private void mark(Measure measure, Rect lane, int step, boolean isFull, List<Shape> shapes) {
    String id = measure + ":value";
    String words = measure.describe(line.get(step));
    Point point = point(measure, lane, step);
    if (isFull) {
      shapes.add(rule(measure + ":playhead", lane, point.x()).tone(measure.tone()));
      double y = lane.y() - 12;
      shapes.add(Shape.dot(measure + ":now", point, 4).tone(measure.tone()));
      shapes.add(Shape.text(id, lane.x(), y, words, Font.STRONG).tone(measure.tone()));
      String peak = "peak " + measure.amount(most(measure));
      shapes.add(
          Shape.text(measure + ":peak", lane.right(), y, peak, Font.SMALL, Align.RIGHT)
              .tone(Tone.MUTED));
      return;
    }
    double width = Font.SMALL.width(words) + 10;
    double left = point.x() + width + 2 < lane.right() ? point.x() + 2 : point.x() - width - 2;
    Rect plate = new Rect(left, lane.y() - 2, width, lane.height() + 3);
    shapes.add(cover(id + ":plate", plate, Tone.PANEL).opacity(0.85));
    shapes.add(
        Shape.text(id, left + 5, plate.centre().y(), words, Font.SMALL).tone(measure.tone()));
  }

  private void axis(Rect plot, List<Shape> shapes) {
    double y = plot.bottom() + 14;
    shapes.add(
        Shape.text("since", plot.x(), y, time(line.getFirst()), Font.SMALL).tone(Tone.MUTED));
    shapes.add(
        Shape.text("until", plot.right(), y, time(line.getLast()), Font.SMALL, Align.RIGHT)
            .tone(Tone.MUTED));
    String count = Counts.of(line.size(), "snapshot");
    if (plot.width() > 360) {
      shapes.add(
          Shape.text("count", plot.centre().x(), y, count, Font.SMALL, Align.CENTRE)
              .tone(Tone.MUTED));
    }
  }

  /** Unseen columns to hover over and click, each for the snapshot in its middle. */
  private void stops(Rect plot, List<Shape> shapes) {
    int count = (int) Math.clamp(plot.width() / PIXELS_A_TOOLTIP, 1, line.size());
    double width = count == 1 ? 2 * plot.width() : plot.width() / (count - 1);
    for (int i = 0; i < count; i++) {
      int step = count == 1 ? line.size() - 1 : (int) ((long) i * (line.size() - 1) / (count - 1));
      SnapshotInfo snapshot = line.get(step);
      Rect column = new Rect(x(plot, step) - width / 2, plot.y(), width, plot.height());
      shapes.add(
          Shape.box("stop:" + step, column)
              .radius(0)
              .fill(Fill.NONE)
              .tooltip(Captions.of(snapshot) + "\n" + time(snapshot))
              .target(new Stop(snapshot.id())));
    }
  }

  private static Shape cover(String id, Rect area, Tone tone) {
    return Shape.box(id, area).radius(0).fill(Fill.SOLID).tone(tone);
  }

  private static Shape rule(String id, Rect plot, double x) {
    double inside = Math.clamp(x, plot.x() + 0.5, Math.max(plot.x() + 0.5, plot.right() - 0.5));
    return Shape.line(id, new Point(inside, plot.y()), new Point(inside, plot.bottom())).stroke(1);
  }

  private static String caption(SnapshotInfo snapshot) {
    return "%s, leaving %s in %s (%s)."
        .formatted(
            Captions.of(snapshot),
            Measure.ROWS.describe(snapshot),
            Measure.FILES.describe(snapshot),
            Measure.BYTES.describe(snapshot));
  }

  private String time(SnapshotInfo snapshot) {
    return Origins.time(snapshot.committedAt(), zone);
  }

  private Point point(Measure measure, Rect lane, int step) {
    return new Point(x(lane, step), y(lane, values(measure)[step], most(measure)));
  }

  private double x(Rect lane, int step) {
    return line.size() == 1 ? lane.right() : lane.x() + lane.width() * step / (line.size() - 1);
  }

  private static double y(Rect lane, long value, long most) {
    return lane.bottom() - lane.height() * value / Math.max(1, most);
  }

  private long most(Measure measure) {
    return Arrays.stream(values(measure)).max().orElse(0);
  }

  private long[] values(Measure measure) {
    return values.computeIfAbsent(measure, _ -> line.stream().mapToLong(measure::of).toArray());
  }
}
