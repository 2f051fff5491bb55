package dev.tarn.visualizer.files;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.visualizer.files.Piece.Fate;
import dev.tarn.visualizer.metadata.Reading;
import dev.tarn.visualizer.scene.Align;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Draws a tile: its box, the share of it that is deleted, and the words that fit. */
record TileShapes(Hidden hidden, Reading reading, String selected) {
  private static final Font TINY = Font.SMALL.sized(10);

  /**
   * @param travel says where the box comes from and what flows into it
   * @param origin how a new file came about, such as "copy"; or empty
   */
  List<Shape> of(Tile tile, UnaryOperator<Shape> travel, String origin) {
    Rect place = tile.place();
    Piece first = tile.pieces().getFirst();
    boolean isGroup = tile.region().isPresent();
    boolean missing = !isGroup && reading.isMissing(first.file().path());
    Hidden.Share share = hidden.in(tile.pieces());
    Shape box = tile.fate().dress(Shape.box(tile.id(), place).radius(3));
    if (missing) {
      box = box.tone(Tone.REMOVED).fill(Fill.HOLLOW).dashed();
    }
    List<Shape> shapes = new ArrayList<>();
    shapes.add(
        travel.apply(
            box.stroke(tile.id().equals(selected) ? 2.5 : 1)
                .tooltip(tooltip(tile, share, missing))
                .target(
                    isGroup
                        ? new Spot.Group(tile.id(), Piece.files(tile.pieces()), tile.region())
                        : first.part())));
    if (!missing && tile.fate().isLive()) {
      shapes.addAll(deleted(tile, share));
    }
    String size = Counts.bytes(tile.bytes());
    List<String> lines = new ArrayList<>();
    lines.add(missing ? "missing" : isGroup ? Counts.of(tile.pieces().size(), "file") : size);
    if (share.rows() > 0) {
      lines.add("−" + Counts.of(share.rows(), "row"));
    } else if (!origin.isEmpty()) {
      lines.add(origin);
    }
    lines.add(isGroup ? size : Counts.of(share.of(), "row"));
    if (isGroup && TINY.width(lines.getFirst()) > place.width() - 6) {
      lines.set(0, "×" + Counts.grouped(tile.pieces().size()));
    }
    // The words keep clear of the deleted share, if that leaves them room.
    double clear = place.width() * (1 - share.fraction());
    boolean fits = lines.stream().allMatch(line -> Font.HEADING.width(line) <= clear);
    Rect room = fits ? new Rect(place.x(), place.y(), clear, place.height()) : place;
    double delay = shapes.getFirst().travel().delay();
    words(tile, room, lines, box.look().tone()).forEach(text -> shapes.add(text.delay(delay)));
    return shapes;
  }

  private static List<Shape> deleted(Tile tile, Hidden.Share share) {
    if (!share.isAny()) {
      return List.of();
    }
    Rect inside = tile.place().grown(-1);
    double width = Math.min(inside.width(), Math.max(3, inside.width() * share.fraction()));
    Rect band = new Rect(inside.right() - width, inside.y(), width, inside.height());
    return List.of(
        Shape.box(tile.id() + ":deleted", band)
            .radius(2)
            .tone(Tone.REMOVED)
            .fill(Fill.SOLID)
            .opacity(0.5)
            .partOf(tile.id()));
  }

  private static List<Shape> words(Tile tile, Rect place, List<String> lines, Tone tone) {
    double room = place.width() - 6;
    if (place.height() < 12 || TINY.width(lines.getFirst()) > room) {
      return List.of();
    }
    Font title = Font.HEADING.width(lines.getFirst()) > room ? TINY : Font.HEADING;
    List<String> fitting =
        lines.stream()
            .filter(line -> TINY.width(line) <= room)
            .limit(Math.max(1, (int) (place.height() - 4) / 14))
            .toList();
    List<Shape> shapes = new ArrayList<>();
    for (int i = 0; i < fitting.size(); i++) {
      double y = place.centre().y() + 14 * (i - (fitting.size() - 1) / 2.0);
      shapes.add(
          Shape.text(
                  tile.id() + ":" + i,
                  place.centre().x(),
                  y,
                  fitting.get(i),
                  i == 0 ? title : TINY,
                  Align.CENTRE)
              .tone(tone == Tone.MUTED ? tone : Tone.TEXT)
              .opacity(tile.fate().opacity() * (i == 0 ? 1 : 0.75))
              .partOf(tile.id()));
    }
    return shapes;
  }

  private static String tooltip(Tile tile, Hidden.Share share, boolean missing) {
    FileEntry first = tile.pieces().getFirst().file();
    return tile.region()
            .map(region -> Counts.of(tile.pieces().size(), "data file") + " in " + region.title())
            .orElse(FileEntry.nameOf(first.path()))
        + "\n"
        + Counts.of(share.of(), "row")
        + " · "
        + Counts.bytes(tile.bytes())
        + (missing ? " · missing" : tile.fate() == Fate.KEPT ? "" : " · " + tile.fate().words)
        + (share.isAny() ? "\n" + share.words() : "");
  }
}
