package dev.tarn.visualizer.files;

import dev.tarn.engine.table.FileEntry.Partition;
import dev.tarn.visualizer.files.Bins.Bin;
import dev.tarn.visualizer.files.Piece.Fate;
import dev.tarn.visualizer.metadata.Reading;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The bins of one moment with all that is in them, and where each new file comes from. */
final class Drawing {
  private final Moment moment;
  private final Optional<Spot.Region> region;
  private final Bins bins;
  private final Map<Partition, List<Piece>> deletes;
  private final List<List<Tile>> tiles;
  private final List<List<Tile>> earlier;

  Drawing(Moment moment, Map<Partition, Long> finalSizes, Optional<Spot.Region> region, Rect room) {
    this.moment = moment;
    this.region = region;
    Map<Partition, Long> sizes = new HashMap<>();
    byPartition(moment.all())
        .forEach(
            (partition, pieces) -> sizes.put(partition, Piece.amount(Piece.data(pieces)).bytes()));
    bins = new Bins(sizes, finalSizes, region, room);
    tiles = tiles(moment.pieces());
    deletes = byPartition(Piece.deletes(moment.pieces()));
    earlier =
        moment.all().stream().anyMatch(piece -> piece.fate() == Fate.CHOSEN)
            ? tiles(moment.all().stream().filter(piece -> piece.fate() != Fate.ADDED).toList())
            : tiles;
  }

  Bins bins() {
    return bins;
  }

  /** The files in the bins, which in a region are not all. */
  List<Piece> shown() {
    List<Piece> shown = new ArrayList<>();
    tiles.forEach(bin -> bin.forEach(tile -> shown.addAll(tile.pieces())));
    bins.all().forEach(bin -> shown.addAll(Tile.within(bin.partitions(), deletes)));
    return shown;
  }

  /** The ids of the shapes that the commit removes. */
  Set<String> leaving() {
    Set<String> ids = new HashSet<>();
    earlier.stream()
        .flatMap(List::stream)
        .filter(it -> it.fate() == Fate.CHOSEN)
        .forEach(tile -> ids.add(tile.id()));
    Piece.deletes(moment.all()).stream()
        .filter(it -> it.fate() == Fate.CHOSEN)
        .forEach(it -> ids.add(it.part().id()));
    return ids;
  }

  List<Shape> shapes(Deed deed, Reading reading, String selected) {

    TileShapes painter = new TileShapes(new Hidden(moment.hiding()), reading, selected);
    Flows flows = new Flows(earlier, tiles);
    List<Shape> back = new ArrayList<>();
    List<Shape> middle = new ArrayList<>();
    List<Shape> front = new ArrayList<>();
    for (int i = 0; i < tiles.size(); i++) {
      Bin bin = bins.all().get(i);
      List<Piece> own = Tile.within(bin.partitions(), deletes);
      own.sort(
          Comparator.comparingLong((Piece it) -> it.file().sequence())
              .thenComparing(it -> it.file().id()));
      BinShapes shapes = new BinShapes(bin, tiles.get(i), own, reading, selected);
      back.addAll(shapes.back(tiles.size() > 1));
      for (Tile tile : tiles.get(i)) {
        List<Tile> sources =
            deed == Deed.COMPACT || deed == Deed.COPY ? flows.into(tile) : List.of();
        middle.addAll(
            painter.of(tile, box -> travel(box, tile, deed, sources, bin), origin(deed, sources)));
      }
      front.addAll(shapes.front());
    }
    return Stream.of(back, middle, front).flatMap(List::stream).toList();
  }

  private static Shape travel(Shape box, Tile tile, Deed deed, List<Tile> sources, Bin bin) {
    if (tile.fate() != Fate.ADDED) {
      return tile.region().isPresent() ? box.from(tile.settledId()) : box;
    }
    Shape settling = tile.region().isPresent() ? box.to(tile.settledId()) : box;
    if (sources.isEmpty()) {
      return settling.from(bin.id() + ":title");
    }
    return deed == Deed.COMPACT
        ? settling.absorbs(Set.copyOf(sources.stream().map(Tile::id).toList())).delay(0.35)
        : settling.from(sources.getFirst().id());
  }

  private static String origin(Deed deed, List<Tile> sources) {
    return sources.isEmpty() ? "" : deed == Deed.COPY ? "copy" : "rewritten";
  }

  private List<List<Tile>> tiles(List<Piece> pieces) {
    Map<Partition, List<Piece>> data = byPartition(Piece.data(pieces));
    return bins.all().stream().map(bin -> Tile.of(bin, bins, data, region)).toList();
  }

  /** Neighbours mostly share their partition, which saves hashing it. */
  private static Map<Partition, List<Piece>> byPartition(List<Piece> pieces) {
    Map<Partition, List<Piece>> groups = new HashMap<>();
    Partition last = null;
    List<Piece> group = new ArrayList<>();
    for (Piece piece : pieces) {
      Partition partition = piece.file().partition();
      if (!partition.equals(last)) {
        group = groups.computeIfAbsent(partition, _ -> new ArrayList<>());
        last = partition;
      }
      group.add(piece);
    }
    return groups;
  }
}
