package dev.tarn.visualizer.files;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.Deletes;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.visualizer.files.Bins.Bin;
import dev.tarn.visualizer.files.Piece.Fate;
import dev.tarn.visualizer.metadata.Part;
import dev.tarn.visualizer.metadata.Reading;
import dev.tarn.visualizer.scene.Fill;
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
import java.util.stream.Stream;

/**
 * Draws a bin: its name and totals, and its delete files with the way to the data that they hide.
 */
record BinShapes(Bin bin, List<Tile> tiles, List<Piece> deletes, Reading reading, String selected) {
  private static final Font TINY = Font.SMALL.sized(10);
  private static final double CHIP = 14;
  private static final int MOST_LINKS = 12;

  /** What lies behind the tiles. A bin that fills the map is not to be opened. */
  List<Shape> back(boolean opens) {
    Rect place = bin.place();
    Spot.Region region = Spot.Region.of(bin.partitions());
    boolean empty = tiles.isEmpty() && deletes.isEmpty();
    Amount live =
        Amount.total(
            tiles.stream()
                .filter(it -> it.fate().isLive())
                .map(it -> Piece.amount(it.pieces()))
                .toList());
    String name =
        bin.partitions().size() == 1
            ? region.first().toString()
            : Counts.of(bin.partitions().size(), "partition") + ", " + region.title();
    Shape panel =
        Shape.box(bin.id(), place)
            .tone(Tone.PANEL)
            .fill(Fill.SOLID)
            .opacity(empty ? 0.5 : 1)
            .tooltip(
                (name.isEmpty() ? "" : name + "\n")
                    + (empty ? "No files at this snapshot" : live.describe("data file")));
    double room = place.width() - 12;
    String title =
        Font.HEADING.width(region.title()) <= room || bin.partitions().size() == 1
            ? region.title()
            : region.first().label() + " …";
    List<Shape> shapes = new ArrayList<>();
    shapes.add(opens && !empty ? panel.target(region) : panel);
    shapes.add(
        Shape.box(bin.id() + ":border", place).tone(Tone.FAINT).fill(Fill.OUTLINE).dashed(empty));
    shapes.add(
        Shape.text(
                bin.id() + ":title",
                place.x() + 6,
                place.y() + 12,
                Font.HEADING.elide(title, room),
                Font.HEADING)
            .tone(empty ? Tone.MUTED : Tone.TEXT)
            .opacity(empty ? 0.6 : 1));
    double left =
        chips().stream().mapToDouble(chip -> chip.bounds().x() - 4).min().orElse(place.right() - 2)
            - place.x()
            - 6;
    String count = Counts.of(live.files(), "file");
    Stream.of(count + " · " + Counts.bytes(live.bytes()), count)
        .filter(words -> !empty && TINY.width(words) <= left)
        .findFirst()
        .ifPresent(
            words ->
                shapes.add(
                    Shape.text(bin.id() + ":total", place.x() + 6, place.y() + 26, words, TINY)
                        .tone(Tone.MUTED)));
    return shapes;
  }

  /** What lies over the tiles. */
  List<Shape> front() {
    List<Shape> chips = chips();
    List<Shape> shapes = new ArrayList<>();
    for (Shape chip : chips) {
      if (chip.touch().target() instanceof Part.OneFile delete) {
        links(chip, delete.entry()).limit(MOST_LINKS).forEach(shapes::add);
      }
    }
    shapes.addAll(chips);
    return shapes;
  }

  private Stream<Shape> links(Shape chip, FileEntry delete) {
    Deletes one = new Deletes(List.of(delete));
    boolean fresh = chip.look().fill() == Fill.SOLID;
    return tiles.stream()
        .filter(tile -> tile.fate().isLive() && !chip.look().dashed())
        .filter(tile -> tile.pieces().stream().anyMatch(piece -> one.touch(piece.file())))
        .map(
            tile -> {
              Point end =
                  new Point(
                      tile.place().right() - 3,
                      tile.place().y() + Math.min(14, tile.place().height() / 2));
              return Shape.link(chip.id() + ">" + tile.id(), chip.bounds().bottomCentre(), end)
                  .tone(Tone.REMOVED)
                  .stroke(fresh ? 1.5 : 1)
                  .opacity(fresh ? 1 : 0.5)
                  .dashed()
                  .drawn();
            });
  }

  /** A chip for each delete file if they fit, else one for each fate. */
  private List<Shape> chips() {
    double room = Math.max(44, bin.place().width() - 56);
    List<List<Piece>> groups = deletes.stream().limit(MOST_LINKS).map(List::of).toList();
    if (groups.size() < deletes.size()
        || groups.stream().mapToDouble(it -> width(it) + 3).sum() > room) {
      Map<Fate, List<Piece>> byFate = new EnumMap<>(Fate.class);
      deletes.forEach(
          piece -> byFate.computeIfAbsent(piece.fate(), _ -> new ArrayList<>()).add(piece));
      groups = List.copyOf(byFate.values());
    }
    List<Shape> chips = new ArrayList<>();
    double x = bin.place().right() - 2;
    for (List<Piece> group : groups.reversed()) {
      x -= width(group) + 3;
      chips.add(chip(group, new Rect(x, bin.place().y() + 19, width(group), CHIP)));
    }
    return chips;
  }

  private Shape chip(List<Piece> group, Rect place) {
    Piece first = group.getFirst();
    FileEntry file = first.file();
    boolean single = group.size() == 1;
    String id = single ? first.part().id() : bin.id() + ":deletes:" + first.fate();
    boolean missing = single && reading.isMissing(file.path());
    Shape chip =
        first
            .fate()
            .dress(Shape.box(id, place))
            .radius(file.kind() == FileEntry.Kind.DELETION_VECTOR ? CHIP / 2 : 2)
            .label(label(group), TINY)
            .stroke(id.equals(selected) ? 2 : 1);
    if (first.fate() == Fate.KEPT || first.fate() == Fate.ADDED) {
      chip = chip.tone(Tone.REMOVED).fill(first.fate() == Fate.ADDED ? Fill.SOLID : Fill.TINT);
    }
    if (missing) {
      chip = chip.fill(Fill.HOLLOW).dashed();
    }
    return single
        ? chip.target(first.part())
            .tooltip(
                file.kind().label()
                    + " "
                    + FileEntry.nameOf(file.path())
                    + "\n"
                    + Counts.of(file.rows(), "delete")
                    + " · "
                    + Counts.bytes(file.bytes())
                    + (missing ? " · missing" : ""))
        : chip.target(new Spot.Group(id, Piece.files(group), Optional.empty()))
            .tooltip(Piece.amount(group).describe(Narration.noun(group)));
  }

  private static String label(List<Piece> group) {
    FileEntry first = group.getFirst().file();
    return group.size() > 1
        ? "×" + Counts.grouped(group.size())
        : (first.kind() == FileEntry.Kind.EQUALITY_DELETES ? "=" : "−")
            + Counts.grouped(first.rows());
  }

  private static double width(List<Piece> group) {
    return Math.ceil(TINY.width(label(group))) + 9;
  }
}
