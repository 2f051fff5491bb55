package dev.tarn.visualizer.files;

import dev.tarn.engine.table.FileEntry.Partition;
import dev.tarn.visualizer.files.Bins.Bin;
import dev.tarn.visualizer.files.Piece.Fate;
import dev.tarn.visualizer.scene.Rect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A data file in its place, or several of one fate that are drawn as one.
 *
 * @param region where the files of a group are seen apart; empty for a single file
 */
record Tile(String id, List<Piece> pieces, Optional<Spot.Region> region, Rect place) {
  private static final int MOST_ON_THE_MAP = 900;
  private static final double GROUP_AREA = 1500;
  private static final Comparator<Piece> BY_AGE =
      Comparator.comparingLong((Piece piece) -> piece.file().sequence())
          .thenComparing(piece -> piece.file().path());

  Fate fate() {
    return pieces.getFirst().fate();
  }

  long bytes() {
    return Piece.amount(pieces).bytes();
  }

  /** The tiles of one bin, from its floor up. */
  static List<Tile> of(
      Bin bin, Bins bins, Map<Partition, List<Piece>> data, Optional<Spot.Region> within) {
    Rect body = bin.body();
    double room = body.width() * body.height();
    double fit =
        Math.min(room / (2 * Strips.LEAST_AREA), (double) MOST_ON_THE_MAP / bins.all().size());
    int groups = (int) Math.clamp(room / GROUP_AREA, 1, Math.max(1, Math.min(60, fit)));
    List<Piece> pieces = within(bin.partitions(), data);
    int from = Math.min(pieces.size(), within.map(Spot.Region::from).orElse(0));
    int to = Math.min(pieces.size(), within.map(Spot.Region::to).orElse(Integer.MAX_VALUE));
    boolean isPart = to - from < pieces.size();
    List<Tile> tiles = new ArrayList<>();
    if (to - from <= Math.max(2, fit) || bin.partitions().size() == 1) {
      pieces.sort(BY_AGE);
    }
    if (to - from <= Math.max(2, fit)) {
      pieces.subList(from, to).forEach(piece -> tiles.add(single(piece, body)));
    } else if (bin.partitions().size() == 1) {
      Partition only = bin.partitions().getFirst();
      int length = round(Math.ceilDiv(to - from, Math.max(bins.all().size() == 1 ? 2 : 1, groups)));
      for (int start = from; start < to; start += length) {
        Spot.Region region = new Spot.Region(only, only, start, start + length);
        group(
            bin.id() + ":" + start,
            pieces.subList(start, Math.min(to, start + length)),
            region,
            body,
            tiles);
      }
    } else {
      List<Partition> all = bin.partitions();
      int length = Math.ceilDiv(all.size(), groups);
      for (int start = 0; start < all.size(); start += length) {
        List<Partition> run = all.subList(start, Math.min(all.size(), start + length));
        group(bin.id() + ":" + start, within(run, data), Spot.Region.of(run), body, tiles);
      }
    }
    double capacity =
        isPart ? Math.max(1, Piece.amount(pieces.subList(from, to)).bytes()) : bins.capacity();
    List<Rect> places =
        Strips.stack(tiles.stream().map(tile -> tile.bytes() * room / capacity).toList(), body);
    return IntStream.range(0, tiles.size()).mapToObj(i -> tiles.get(i).at(places.get(i))).toList();
  }

  static List<Piece> within(List<Partition> run, Map<Partition, List<Piece>> pieces) {
    List<Piece> found = new ArrayList<>();
    run.forEach(partition -> found.addAll(pieces.getOrDefault(partition, List.of())));
    return found;
  }

  /** The id of the group that the new files of this one belong to from the next commit on. */
  String settledId() {
    return region.isEmpty() ? id : id.substring(0, id.lastIndexOf(':') + 1) + Fate.KEPT;
  }

  private Tile at(Rect cell) {
    return new Tile(
        id, pieces, region, cell.grown(-Math.min(1, Math.min(cell.width(), cell.height()) / 4)));
  }

  private static Tile single(Piece piece, Rect place) {
    return new Tile(piece.part().id(), List.of(piece), Optional.empty(), place);
  }

  private static void group(
      String id, List<Piece> pieces, Spot.Region region, Rect place, List<Tile> tiles) {
    Map<Fate, List<Piece>> byFate = new EnumMap<>(Fate.class);
    pieces.forEach(
        piece -> byFate.computeIfAbsent(piece.fate(), _ -> new ArrayList<>()).add(piece));
    byFate.forEach(
        (fate, members) ->
            tiles.add(
                members.size() == 1
                    ? single(members.getFirst(), place)
                    : new Tile(id + ":" + fate, members, Optional.of(region), place)));
  }

  /** The next of 10, 20, 50, 100 and so on, so that groups keep their size as files come. */
  private static int round(int count) {
    int size = 10;
    for (int step = 0; size < count; step++) {
      size = step % 3 == 1 ? size * 5 / 2 : size * 2;
    }
    return size;
  }
}
