package dev.tarn.visualizer.planning;

import dev.tarn.engine.data.Counts;
import dev.tarn.visualizer.metadata.Part;
import dev.tarn.visualizer.scene.Align;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Each data file as the rectangle that its bounds span on two axes, under the filter's region. */
record BoundsPlot(
    List<Judged> files,
    Axis across,
    Axis up,
    Reasons reasons,
    long snapshot,
    int beat,
    String selected) {
  /** How far the plot reaches beyond the least and the greatest bound. */
  static final double OVERHANG = 0.04;

  private static final int MOST_BOXES = 300;
  private static final int MOST_WASHES = 48;
  private static final Font TINY = Font.SMALL.sized(10);

  /** Files of one outcome whose bounds are about the same, by their places in {@link #files}. */
  private static final class Cluster {
    private final Outcome outcome;
    private final List<Integer> members = new ArrayList<>();
    private Rect area;

    Cluster(Outcome outcome, Rect area) {
      this.outcome = outcome;
      this.area = area;
    }
  }

  private record Cell(Outcome outcome, long left, long low, long right, long high) {}

  List<Shape> shapes(List<Rect> region, Rect room) {
    Rect plot = new Rect(room.x(), room.y() + 16, room.width(), Math.max(24, room.height() - 32));
    List<Shape> shapes = new ArrayList<>();
    shapes.add(Shape.box("plot", plot).radius(4).tone(Tone.FAINT).fill(Fill.OUTLINE));
    List<Cluster> clusters = clusters();
    shapes.addAll(
        labels(plot, files.size() - clusters.stream().mapToInt(it -> it.members.size()).sum()));
    double depth = clusters.stream().mapToDouble(it -> it.area.width() * it.area.height()).sum();
    clusters.sort(
        Comparator.comparing((Cluster it) -> it.outcome == Outcome.READ)
            .thenComparingDouble(it -> -it.area.width() * it.area.height()));
    for (int i = 0; i < clusters.size(); i++) {
      shapes.addAll(box(clusters.get(i), plot, clusters.size() - i <= MOST_WASHES, depth));
    }
    for (int i = 0; i < region.size(); i++) {
      Rect place = place(region.get(i), plot, 2);
      shapes.add(Shape.box("region:" + i, place).radius(0).tone(Tone.STAGED).fill(Fill.WASH));
      shapes.add(
          Shape.box("region:" + i + ":edge", place)
              .radius(0)
              .tone(Tone.STAGED)
              .fill(Fill.OUTLINE)
              .stroke(2));
    }
    return shapes;
  }

  static Rect hull(Rect one, Rect other) {
    double x = Math.min(one.x(), other.x());
    double y = Math.min(one.y(), other.y());
    return new Rect(
        x, y, Math.max(one.right(), other.right()) - x, Math.max(one.bottom(), other.bottom()) - y);
  }

  private List<Shape> box(Cluster cluster, Rect plot, boolean mayWash, double depth) {
    List<Judged> members = cluster.members.stream().map(files::get).toList();
    Judged first = members.getFirst();
    Part.OneFile part = first.part(snapshot);
    String id = "bounds:" + part.id();
    Rect place = place(cluster.area, plot, 4);
    boolean isRead = cluster.outcome == Outcome.READ;
    boolean marked = members.size() == 1 && part.id().equals(selected);
    Shape edge =
        Shape.box(id, place)
            .radius(2)
            .tone(cluster.outcome.tone)
            .fill(Fill.OUTLINE)
            .stroke(marked ? 3 : isRead ? 1.5 : 1)
            .opacity(isRead || marked ? 1 : 0.55);
    if (members.size() == 1) {
      int file = cluster.members.getFirst();
      String spans =
          isRead
              ? across.span(file).map(it -> "\n" + across.column() + " is " + it.words()).orElse("")
              : "";
      edge = edge.tooltip(ManifestRows.tooltip(first, reasons) + spans).target(part);
    } else {
      String title = Judged.amount(members).describe("file") + " " + cluster.outcome.words;
      edge = edge.tooltip(title + ", with similar bounds").target(new Judged.Group(title, members));
    }
    if (!mayWash) {
      return List.of(edge);
    }
    Shape wash =
        Shape.box(id + ":wash", place).radius(2).tone(cluster.outcome.tone).fill(Fill.WASH);
    return List.of(
        wash.opacity((isRead ? 1 : 0.3) * Math.min(1, 2 / Math.max(1, depth))).partOf(id), edge);
  }

  /** One for each file if there are few, else on a grid that is as fine as will do. */
  private List<Cluster> clusters() {
    List<Cluster> clusters = new ArrayList<>();
    for (int file = 0; file < files.size(); file++) {
      Optional<Axis.Span> x = across.span(file);
      Optional<Axis.Span> y = up.span(file);
      if (x.isPresent() && y.isPresent()) {
        double left = across.place(x.get().lower());
        double low = up.place(y.get().lower());
        Rect area =
            new Rect(
                left, low, across.place(x.get().upper()) - left, up.place(y.get().upper()) - low);
        clusters.add(new Cluster(files.get(file).outcome().at(beat), area));
        clusters.getLast().members.add(file);
      }
    }
    for (int lines = 64; clusters.size() > MOST_BOXES && lines > 0; lines /= 2) {
      Map<Cell, Cluster> cells = new LinkedHashMap<>();
      for (Cluster cluster : clusters) {
        Rect area = cluster.area;
        Cell cell =
            new Cell(
                cluster.outcome,
                (long) (area.x() * lines),
                (long) (area.y() * lines),
                (long) (area.right() * lines),
                (long) (area.bottom() * lines));
        Cluster home = cells.putIfAbsent(cell, cluster);
        if (home != null) {
          home.area = hull(home.area, area);
          home.members.addAll(cluster.members);
        }
      }
      clusters = new ArrayList<>(cells.values());
    }
    return clusters;
  }

  private List<Shape> labels(Rect plot, int unbounded) {
    List<Shape> shapes = new ArrayList<>();
    String name = Font.HEADING.elide(across.column() + " →", plot.width() / 3);
    double side = (plot.width() - Font.HEADING.width(name)) / 2 - 8;
    double y = plot.bottom() + 9;
    shapes.add(Shape.text("across", plot.centre().x(), y, name, Font.HEADING, Align.CENTRE));
    across
        .extent()
        .ifPresent(
            it -> {
              shapes.add(
                  Shape.text("across:least", plot.x(), y, TINY.elide(it.lower().text(), side), TINY)
                      .tone(Tone.MUTED)
                      .tooltip(it.words()));
              shapes.add(
                  Shape.text(
                          "across:most",
                          plot.right(),
                          y,
                          TINY.elide(it.upper().text(), side),
                          TINY,
                          Align.RIGHT)
                      .tone(Tone.MUTED)
                      .tooltip(it.words()));
            });
    String upward = Font.HEADING.elide("↑ " + up.column(), plot.width() / 2);
    shapes.add(Shape.text("up", plot.x(), plot.y() - 9, upward, Font.HEADING));
    double x = plot.x() + Font.HEADING.width(upward) + 8;
    String extent = up.extent().map(Axis.Span::words).orElse("");
    String words =
        unbounded == 0 ? extent : "no bounds in " + Counts.of(unbounded, "file") + "; " + extent;
    shapes.add(
        Shape.text("up:extent", x, plot.y() - 9, TINY.elide(words, plot.right() - x), TINY)
            .tone(Tone.MUTED)
            .tooltip(words));
    return shapes;
  }

  /** From the axes' units, in which greater is higher, to at least so many pixels a side. */
  private static Rect place(Rect area, Rect plot, double least) {
    double wide = plot.width() / (1 + 2 * OVERHANG);
    double high = plot.height() / (1 + 2 * OVERHANG);
    Point centre =
        new Point(
            plot.x() + (area.centre().x() + OVERHANG) * wide,
            plot.bottom() - (area.centre().y() + OVERHANG) * high);
    return Rect.around(
        centre, Math.max(least, area.width() * wide), Math.max(least, area.height() * high));
  }
}
