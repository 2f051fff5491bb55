package dev.tarn.visualizer.files;

import dev.tarn.engine.table.FileEntry.Partition;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.visualizer.files.Piece.Fate;
import dev.tarn.visualizer.metadata.Reading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files of a line of snapshots, and what is remembered of them from frame to frame. */
public final class FileHistory {
  private final TableFiles files;
  private final List<SnapshotInfo> line;
  private final Map<Integer, Turnover> removals = new ConcurrentHashMap<>();
  private @Nullable Map<Partition, Long> finalSizes;

  /**
   * It reads nothing yet.
   *
   * @param line a snapshot and its ancestors, oldest first
   */
  public FileHistory(TableFiles files, List<SnapshotInfo> line) {
    this.files = files;
    this.line = line;
  }

  public TableFiles files() {
    return files;
  }

  public List<SnapshotInfo> line() {
    return line;
  }

  /** Without the files of any manifest that cannot be read. */
  List<Piece> live(int step, Reading reading) {
    long id = line.get(step).id();
    List<Piece> pieces = new ArrayList<>();
    for (Manifest manifest : reading.manifests(id, "this snapshot").orElse(List.of())) {
      reading.attempt(() -> Turnover.live(files, List.of(manifest), id)).ifPresent(pieces::addAll);
    }
    return pieces;
  }

  /** Of any step but the first. */
  Turnover turnover(int step, Reading reading) {
    return reading
        .manifests(line.get(step - 1).id(), "the snapshot before")
        .flatMap(_ -> reading.attempt(() -> between(step)))
        .orElse(Turnover.NONE);
  }

  /** The files that commits up to a step have removed, and that an older snapshot has. */
  List<Piece> retired(int step, List<Piece> live, Reading reading) {
    Map<String, Piece> removed = new LinkedHashMap<>();
    IntStream.rangeClosed(1, step)
        .filter(earlier -> Deed.of(line.get(earlier)) != Deed.ADD)
        .boxed()
        .flatMap(it -> reading.attempt(() -> removals.computeIfAbsent(it, this::between)).stream())
        .flatMap(turnover -> turnover.removed().stream())
        .forEach(piece -> removed.put(piece.file().id(), piece));
    return Turnover.without(List.copyOf(removed.values()), live, Fate.HELD);
  }

  /**
   * The bytes of data in each partition at the end of the line, in the partitions' order. Every
   * step is laid out for these, so that little moves on the way there.
   */
  synchronized Map<Partition, Long> finalSizes() {
    if (finalSizes == null) {
      Map<Partition, Long> sizes = new HashMap<>();
      for (Piece piece : Piece.data(live(line.size() - 1, new Reading(files)))) {
        sizes.merge(piece.file().partition(), piece.file().bytes(), Long::sum);
      }
      Map<Partition, Long> ordered = new LinkedHashMap<>();
      PartitionOrder.sorted(sizes.keySet())
          .forEach(it -> ordered.put(it, sizes.getOrDefault(it, 0L)));
      finalSizes = ordered;
    }
    return finalSizes;
  }

  private Turnover between(int step) {
    return Turnover.between(files, line.get(step - 1).id(), line.get(step).id());
  }
}
