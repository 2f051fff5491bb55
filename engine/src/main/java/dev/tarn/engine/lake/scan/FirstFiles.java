package dev.tarn.engine.lake.scan;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.table.RowFilter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;

/** Finds the files at one end of a table, and reads only the manifests that can hold them. */
public final class FirstFiles {
  private final TableState state;
  private final Scanner scanner;
  private final Pruning specs;
  private final int direction;
  private final Deque<ManifestFile> unread;
  private final List<ManifestFile> deleteManifests;
  private final PriorityQueue<DataFile> waiting;
  private final List<DataFile> taken = new ArrayList<>();

  /** Within one commit, files come in the same order from either end. */
  public FirstFiles(TableState state, Scanner scanner, boolean newestFirst) {
    this.state = state;
    this.scanner = scanner;
    this.specs = new Pruning(state.metadata(), state.schema(), RowFilter.ANY);
    this.direction = newestFirst ? -1 : 1;
    Map<Boolean, List<ManifestFile>> byKind =
        state
            .snapshot()
            .map(snapshot -> Manifests.of(snapshot, state.io()))
            .orElse(List.of())
            .stream()
            .filter(manifest -> manifest.hasAddedFiles() || manifest.hasExistingFiles())
            .sorted(Comparator.comparingLong(this::earliestRank))
            .collect(
                Collectors.partitioningBy(manifest -> manifest.content() == ManifestContent.DATA));
    unread = new ArrayDeque<>(requireNonNull(byKind.get(true)));
    deleteManifests = requireNonNull(byKind.get(false));
    waiting =
        new PriorityQueue<>(Comparator.comparingLong(this::rank).thenComparing(DataFile::location));
  }

  /**
   * A query for the live rows of as many files as hold that many, or of all. Equality deletes may
   * leave fewer.
   */
  public String sql(long rows) {
    for (long boldness = 1; ; boldness *= 2) {
      List<PlannedFile> files = plan();
      List<BitSet> deleted = scanner.deletedPositions(state, files);
      long missing =
          rows
              - taken.stream().mapToLong(DataFile::recordCount).sum()
              + deleted.stream().mapToLong(BitSet::cardinality).sum();
      if (missing <= 0 || !hasMore()) {
        return scanner.rows(state, files, deleted).plain();
      }
      for (long wanted = missing * boldness; wanted > 0 && hasMore(); ) {
        taken.add(waiting.remove());
        wanted -= taken.getLast().recordCount();
      }
    }
  }

  private List<PlannedFile> plan() {
    long oldest = taken.stream().mapToLong(DeleteIndex::sequence).min().orElse(Long.MAX_VALUE);
    DeleteIndex deletes =
        new DeleteIndex(
            state.metadata(),
            deleteManifests.stream()
                .filter(manifest -> manifest.sequenceNumber() >= oldest)
                .flatMap(manifest -> files(manifest).map(DeleteFile.class::cast))
                .toList());
    return taken.stream().map(deletes::plan).toList();
  }

  /** Whether files are left, of which the next is then at the head of the queue. */
  public boolean hasMore() {
    while (!unread.isEmpty()
        && (waiting.isEmpty() || earliestRank(unread.getFirst()) <= rank(waiting.element()))) {
      files(unread.removeFirst()).map(DataFile.class::cast).forEach(waiting::add);
    }
    return !waiting.isEmpty();
  }

  private Stream<ContentFile<?>> files(ManifestFile manifest) {
    return scanner
        .manifests()
        .files(manifest, state.io(), specs.spec(manifest.partitionSpecId()))
        .stream();
  }

  private long rank(DataFile file) {
    return direction * DeleteIndex.sequence(file);
  }

  private long earliestRank(ManifestFile manifest) {
    return direction > 0 ? manifest.minSequenceNumber() : -manifest.sequenceNumber();
  }
}
