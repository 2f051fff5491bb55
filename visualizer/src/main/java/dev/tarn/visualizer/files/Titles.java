package dev.tarn.visualizer.files;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.visualizer.files.Bins.Bin;
import dev.tarn.visualizer.files.Piece.Fate;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The words around the bins: the map's title and key, and which bins are of which partitioning. */
record Titles(TableFiles files, Bins bins) {
  static final double HEIGHT = 30;

  /** The corner where a window puts its own control. */
  private static final double CORNER = 120;

  List<Shape> top(List<Piece> shown, Optional<Spot.Region> region, Rect room) {
    List<Shape> shapes = new ArrayList<>();
    double x = room.x();
    double y = HEIGHT / 2;
    if (region.isPresent()) {
      Shape back = Shape.pill("back", new Point(x, y), "‹ Back").tone(Tone.SELECTED);
      shapes.add(back.tooltip("Back to the wider map (Escape)").target(new Spot.Back()));
      x = back.bounds().right() + 8;
    }
    String title =
        region
            .map(Titles::name)
            .orElseGet(
                () ->
                    bins.hasHeadings()
                        ? "Several partitionings"
                        : partitioning(bins.all().getFirst().spec()));
    title = Font.HEADING.elide(title, room.right() - CORNER - x);
    shapes.add(Shape.text("title", x, y, title, Font.HEADING));
    Legend legend =
        new Legend(new Point(x + Font.HEADING.width(title) + 16, y), room.right() - CORNER);
    Map<Fate, Long> counts = new EnumMap<>(Fate.class);
    long deletes = 0;
    for (Piece piece : shown) {
      if (piece.file().isData() || !piece.fate().isLive()) {
        counts.merge(piece.fate(), 1L, Long::sum);
      } else {
        deletes++;
      }
    }
    counts.forEach(
        (fate, count) ->
            legend.add(fate.name(), fate::dress, Counts.grouped(count) + " " + fate.words));
    if (deletes > 0) {
      legend.add(
          "deletes",
          box -> box.tone(Tone.REMOVED),
          Counts.of(deletes, Narration.noun(Piece.deletes(shown))));
    }
    shapes.addAll(legend.shapes());
    return shapes;
  }

  /** Over each stretch of a row that is of one spec, if there are several. */
  List<Shape> headings() {
    List<Shape> shapes = new ArrayList<>();
    List<Bin> all = bins.hasHeadings() ? bins.all() : List.of();
    int from = 0;
    for (int to = 1; to <= all.size(); to++) {
      Bin first = all.get(from);
      if (to == all.size()
          || all.get(to).spec() != first.spec()
          || all.get(to).place().y() > first.place().y()) {
        Rect start = first.place();
        double right = all.get(to - 1).place().right();
        double y = start.y() - Bins.HEADING / 2;
        Tone tone = first.spec() == all.getLast().spec() ? Tone.WATERMARK : Tone.LATE;
        String words = Font.HEADING.elide(partitioning(first.spec()), right - start.x());
        shapes.add(Shape.text(first.id() + ":spec", start.x(), y, words, Font.HEADING).tone(tone));
        Point after = new Point(Math.min(right, start.x() + Font.HEADING.width(words) + 6), y);
        shapes.add(
            Shape.line(first.id() + ":rule", after, new Point(right, y)).tone(tone).stroke(1));
        from = to;
      }
    }
    return shapes;
  }

  private String partitioning(int spec) {
    List<String> fields = files.partitioning(spec);
    return fields.isEmpty() ? "Not partitioned" : "By " + String.join(", ", fields);
  }

  private static String name(Spot.Region region) {
    return region.to() == Integer.MAX_VALUE
        ? region.title()
        : region.title() + ", from file " + Counts.grouped(region.from() + 1L);
  }
}
