package dev.tarn.engine.lake.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.RowFilter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.ToIntFunction;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/**
 * Every row that a snapshot or any of its ancestors has stored, with the commit that wrote it and
 * the one that took it away. Each file is read once, however many commits have touched it.
 *
 * <p>A commit is given by its place in {@link #line}.
 */
public final class Lifetimes {
  /** The column with the commit that wrote a row, or {@link #EXPIRED}. */
  public static final String BORN = "tarn:born";

  /** The column with the commit that removed a row; NULL if it is still live. */
  public static final String DIED = "tarn:died";

  /** In place of a commit that is older than every retained one. */
  public static final int EXPIRED = -1;

  private static final int ALIVE = Integer.MAX_VALUE;
  private static final int LISTS_KEPT = 1_000;

  /** So many delete files are turned into sets of positions at a time. */
  private static final int DELETES_AT_ONCE = 256;

  private final TableState state;
  private final Scanner scanner;
  private final Pruning pruning;
  private final Cancellation cancellation;
  private final List<Snapshot> line;
  private final List<Life> lives = new ArrayList<>();
  private final Map<Identity, Deque<Life>> living = new HashMap<>();
  private int listsRead;

  /** The commits between which a data or delete file was part of the table. */
  private static final class Life {
    ContentFile<?> file;
    final int born;
    int died = ALIVE;

    Life(ContentFile<?> file, int born) {
      this.file = file;
      this.born = born;
    }
  }

  /** A file that is added again is another one, and one Puffin file holds many vectors. */
  private record Identity(String path, @Nullable Long offset, long sequence) {
    static Identity of(ContentFile<?> file) {
      return new Identity(
          file.location(),
          file instanceof DeleteFile delete ? delete.contentOffset() : null,
          DeleteIndex.sequence(file));
    }
  }

  /** One delete file's effect on the data file with that number. */
  private record Hit(int number, DataFile data, DeleteFile delete, int commit) {}

  /** Follows the files that may hold rows that pass {@code filter}. */
  public Lifetimes(TableState state, Scanner scanner, RowFilter filter, Cancellation cancellation) {
    this.state = state;
    this.scanner = scanner;
    this.pruning = new Pruning(state.metadata(), state.schema(), filter);
    this.cancellation = cancellation;
    List<Snapshot> ancestors = new ArrayList<>();
    state
        .snapshot()
        .ifPresent(
            last ->
                SnapshotUtil.ancestorsOf(last.snapshotId(), state.metadata()::snapshot)
                    .forEach(ancestors::add));
    this.line = ancestors.reversed();
    walk();
  }

  /** The snapshot and its retained ancestors, oldest first. */
  public List<Snapshot> line() {
    return line;
  }

  /** Whether no row was ever removed or rewritten. */
  public boolean onlyGrew() {
    return lives.stream().allMatch(life -> life.died == ALIVE && life.file instanceof DataFile);
  }

  /** The rows as in {@link Scanner#locatedSql}, and then {@link #BORN} and {@link #DIED}. */
  public String sql() {
    List<Life> data =
        lives.stream()
            .filter(life -> life.file instanceof DataFile)
            .sorted(
                Comparator.comparingLong((Life life) -> DeleteIndex.sequence(life.file))
                    .thenComparing(life -> life.file.location()))
            .toList();
    IdentityHashMap<DeleteFile, Integer> commits = new IdentityHashMap<>();
    for (Life life : lives) {
      if (life.file instanceof DeleteFile delete) {
        commits.put(delete, life.born);
      }
    }
    // Apart, because an index drops the deletes that a later vector has taken in.
    DeleteIndex vectors = index(commits.keySet().stream().filter(ContentFileUtil::isDV));
    DeleteIndex others =
        index(commits.keySet().stream().filter(file -> !ContentFileUtil.isDV(file)));
    List<PlannedFile> files = new ArrayList<>();
    List<Hit> hits = new ArrayList<>();
    for (Life life : data) {
      DataFile file = (DataFile) life.file;
      PlannedFile planned = others.plan(file);
      int number = files.size();
      files.add(planned);
      Stream.concat(
              planned.positionDeletes().stream(), vectors.plan(file).positionDeletes().stream())
          .map(delete -> new Hit(number, file, delete, requireNonNull(commits.get(delete))))
          .filter(hit -> hit.commit() < life.died)
          .sorted(Comparator.comparingInt(Hit::commit))
          .forEach(hits::add);
    }
    String rows =
        scanner
            .rows(state, files, Collections.nCopies(files.size(), new BitSet()))
            .withEqualityDeaths(delete -> requireNonNull(commits.get(delete)), DIED);
    return """
    SELECT * EXCLUDE (%1$s, "tarn:at"), CASE WHEN "tarn:at" < %2$s THEN %2$s ELSE "tarn:at" END AS %1$s
    FROM (SELECT stored.*, CAST(%3$s AS INTEGER) AS %2$s,
                 CAST(least(stored.%1$s, %4$s, %5$s) AS INTEGER) AS "tarn:at"
          FROM (%6$s) AS stored %7$s)\
    """
        .formatted(
            Sql.name(DIED),
            Sql.name(BORN),
            byFile(data, life -> life.born),
            byFile(data, life -> life.died),
            hits.isEmpty() ? "NULL" : "\"tarn:hit\".run[4]",
            rows,
            hits.isEmpty() ? "" : joinOf(hits));
  }

  private DeleteIndex index(Stream<DeleteFile> deletes) {
    return new DeleteIndex(state.metadata(), deletes.toList());
  }

  private static String byFile(List<Life> data, ToIntFunction<Life> commit) {
    return FileQuery.byFile(
        data.stream().mapToInt(commit).mapToObj(at -> at == ALIVE ? "NULL" : "" + at).toList(),
        "stored." + Sql.name(Scanner.FILE));
  }

  /** Joins a row to the first delete of its position. They cross as text, in runs of positions. */
  private String joinOf(List<Hit> hits) {
    StringJoiner runs = new StringJoiner(",").setEmptyValue("0:0:0:0");
    BitSet gone = new BitSet();
    int number = -1;
    for (List<Hit> some : hits.stream().gather(Gatherers.windowFixed(DELETES_AT_ONCE)).toList()) {
      cancellation.check();
      List<BitSet> positions =
          scanner.deletedPositions(
              state,
              some.stream()
                  .map(hit -> new PlannedFile(hit.data(), List.of(hit.delete()), List.of()))
                  .toList());
      for (int i = 0; i < some.size(); i++) {
        if (some.get(i).number() != number) {
          number = some.get(i).number();
          gone.clear();
        }
        BitSet fresh = positions.get(i);
        fresh.andNot(gone);
        gone.or(fresh);
        for (int start = fresh.nextSetBit(0); start >= 0; ) {
          int end = fresh.nextClearBit(start);
          runs.add(number + ":" + start + ":" + end + ":" + some.get(i).commit());
          start = fresh.nextSetBit(end);
        }
      }
    }
    return """
    LEFT JOIN (SELECT run, unnest(range(run[2], run[3])) AS place FROM (
        SELECT CAST(string_split(unnest(string_split('%s', ',')), ':') AS BIGINT[]) AS run)) AS "tarn:hit"
      ON stored.%s = "tarn:hit".run[1] AND stored.%s = "tarn:hit".place\
    """
        .formatted(runs, Sql.name(Scanner.FILE), Sql.name(Scanner.POSITION));
  }

  /** Compares manifest lists. Within a run of appends, sequence numbers tell who added what. */
  private void walk() {
    Map<Long, Integer> bySequence = new HashMap<>();
    Map<String, ManifestFile> before = Map.of();
    for (int commit = 0; commit < line.size(); commit++) {
      if (isNumberedAppend(commit)) {
        bySequence.put(line.get(commit).sequenceNumber(), commit);
        if (commit > 0 && commit + 1 < line.size() && isNumberedAppend(commit + 1)) {
          continue;
        }
      }
      cancellation.check();
      Map<String, ManifestFile> now = new HashMap<>();
      manifests(line.get(commit)).stream()
          .filter(pruning::keeps)
          .forEach(manifest -> now.put(manifest.firstRowId() + " " + manifest.path(), manifest));
      step(filesOnlyIn(before, now), filesOnlyIn(now, before), commit, bySequence);
      bySequence.clear();
      before = now;
    }
  }

  /** A snapshot keeps the list that it has read, so those of a long history are read by copies. */
  private List<ManifestFile> manifests(Snapshot snapshot) {
    return Manifests.of(
        ++listsRead <= LISTS_KEPT
            ? snapshot
            : SnapshotParser.fromJson(SnapshotParser.toJson(snapshot)),
        state.io());
  }

  private void step(
      Map<Identity, List<ContentFile<?>>> gone,
      Map<Identity, List<ContentFile<?>>> come,
      int commit,
      Map<Long, Integer> bySequence) {
    int otherwise = commit == 0 && line.getFirst().parentId() != null ? EXPIRED : commit;
    come.forEach(
        (identity, files) -> {
          Deque<Life> copies = living.computeIfAbsent(identity, _ -> new ArrayDeque<>(1));
          ContentFile<?> file = files.getFirst();
          // A file of an upgraded table gets its row ids in a later commit.
          copies.forEach(life -> life.file = file instanceof DataFile ? file : life.file);
          for (int i = gone.getOrDefault(identity, List.of()).size(); i < files.size(); i++) {
            lives.add(
                new Life(
                    files.get(i), bySequence.getOrDefault(file.fileSequenceNumber(), otherwise)));
            copies.add(lives.getLast());
          }
        });
    gone.forEach(
        (identity, files) -> {
          for (int i = come.getOrDefault(identity, List.of()).size(); i < files.size(); i++) {
            requireNonNull(living.get(identity)).removeLast().died = commit;
          }
        });
  }

  private Map<Identity, List<ContentFile<?>>> filesOnlyIn(
      Map<String, ManifestFile> these, Map<String, ManifestFile> others) {
    return these.entrySet().stream()
        .filter(entry -> !others.containsKey(entry.getKey()))
        .map(Map.Entry::getValue)
        .flatMap(
            manifest ->
                scanner
                    .manifests()
                    .files(manifest, state.io(), pruning.spec(manifest.partitionSpecId()))
                    .stream())
        .filter(pruning::keeps)
        .collect(groupingBy(Identity::of));
  }

  private boolean isNumberedAppend(int commit) {
    Snapshot snapshot = line.get(commit);
    return DataOperations.APPEND.equals(snapshot.operation()) && snapshot.sequenceNumber() > 0;
  }
}
