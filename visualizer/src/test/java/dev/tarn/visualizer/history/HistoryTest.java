package dev.tarn.visualizer.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class HistoryTest {
  @Test
  void aPlainHistoryIsOneLaneNewestFirst() {
    History history = history(table(3, List.of(snapshot(1, 0), snapshot(2, 1), snapshot(3, 2))));

    assertThat(history.lanes()).isEqualTo(1);
    assertThat(history.commits()).extracting(Commit::id).containsExactly(3L, 2L, 1L);
    assertThat(history.links())
        .containsExactly(new Link(0, 1, 0, Link.Kind.PARENT), new Link(1, 2, 0, Link.Kind.PARENT));
  }

  @Test
  void whatMainDoesNotHaveLeavesItsLane() {
    History history = history(table(1, List.of(snapshot(1, 0), snapshot(2, 1), snapshot(3, 2))));

    assertThat(IntStream.range(0, 3).map(history::lane)).containsExactly(1, 1, 0);
  }

  @Test
  void thousandsOfSiblingsShareALine() {
    List<SnapshotInfo> snapshots = new ArrayList<>(List.of(snapshot(1, 0)));
    LongStream.rangeClosed(2, 10_000).forEach(id -> snapshots.add(snapshot(id, 1)));

    assertThat(history(table(1, snapshots)).lanes()).isEqualTo(3);
  }

  @Test
  void anEmptyTableHasNoCommits() {
    assertThat(history(table(0, List.of())).commits()).isEmpty();
  }

  @Test
  void everyLineLeadsToItsCommitWithoutTouchingAnotherDotOrLine() {
    Random random = new Random(7);
    for (int round = 0; round < 100; round++) {
      TableInfo table = randomTable(random);
      History history = history(table);
      List<Commit> commits = history.commits();
      for (int row = 0; row < commits.size(); row++) {
        Commit commit = commits.get(row);
        int from = row;
        assertThat(
                history.links().stream()
                    .filter(link -> link.from() == from)
                    .map(link -> commits.get(link.to()).id()))
            .containsExactlyElementsOf(
                Stream.concat(
                        commit.parent().stream().boxed(),
                        commit.source().map(Commit.Source::id).stream())
                    .filter(id -> table.snapshots().stream().anyMatch(kept -> kept.id() == id))
                    .toList());
        assertThat(history.lane(row) == 0).isEqualTo(table.ancestry().contains(commit.snapshot()));
      }
      for (Link link : history.links()) {
        assertThat(IntStream.range(link.from() + 1, link.to()).map(history::lane))
            .doesNotContain(link.lane());
        assertThat(history.links())
            .filteredOn(other -> other.lane() == link.lane() && other.to() != link.to())
            .allMatch(other -> other.to() <= link.from() || other.from() >= link.to());
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          append    | added-records=1204 | Appended 1,204 rows
          append    | total-records=0 | Started with no rows
          overwrite | added-records=1 | Wrote 1 row
          overwrite | added-records=3 deleted-records=5 | Replaced 5 rows with 3 rows
          overwrite | added-records=2 added-position-deletes=1 | Replaced 1 row with 2 rows
          overwrite | added-records=2 added-equality-deletes=2 | Upserted 2 rows
          overwrite | added-records=4 deleted-records=9 replace-partitions=true changed-partition-count=2 | Replaced 2 partitions with 4 rows
          overwrite | added-records=99 deleted-records=100 tarn.updated-rows=2 tarn.deleted-rows=1 | Updated 2 rows, deleted 1
          delete    | added-position-deletes=7 removed-position-deletes=5 | Deleted 2 rows
          delete    | deleted-records=9 removed-position-deletes=5 | Deleted 4 rows
          delete    | added-equality-deletes=3 | Deleted the rows of 3 keys
          replace   | deleted-data-files=6 added-data-files=2 | Compacted 6 files into 2
          replace   | deleted-data-files=1 added-data-files=4 | Rewrote 1 file as 4
          replace   | removed-delete-files=5 added-delete-files=1 | Compacted 5 delete files into 1
          replace   | removed-delete-files=5 | Cleared away 5 delete files
          replace   | manifests-replaced=40 manifests-created=1 | Compacted 40 manifests into 1
          unheard   | added-records=1 | Changed the table
          """)
  void captionsSayWhatWasDone(String operation, String summary, String caption) {
    assertThat(
            caption(
                operation,
                Stream.of(summary.split(" "))
                    .map(entry -> entry.split("=", 2))
                    .collect(Collectors.toMap(entry -> entry[0], entry -> entry[1]))))
        .isEqualTo(caption);
  }

  /** With forks, cherry-picks, and gaps where snapshots have expired. */
  private static TableInfo randomTable(Random random) {
    List<SnapshotInfo> snapshots = new ArrayList<>();
    for (int id = 1; id <= 25; id++) {
      Map<String, String> summary =
          random.nextInt(5) == 0 ? Map.of("source-snapshot-id", "" + random.nextInt(id)) : Map.of();
      OptionalLong parent = id(Math.max(0, id - 1 - random.nextInt(4)));
      if (random.nextInt(8) > 0) {
        snapshots.add(new SnapshotInfo(id, parent, Instant.ofEpochSecond(id), "append", summary));
      }
    }
    return table(snapshots.get(random.nextInt(snapshots.size())).id(), snapshots);
  }

  private static History history(TableInfo table) {
    return History.of(table, List.of());
  }

  private static String caption(String operation, Map<String, String> summary) {
    return Captions.of(
        new SnapshotInfo(1, OptionalLong.empty(), Instant.EPOCH, operation, summary));
  }

  private static SnapshotInfo snapshot(long id, long parent) {
    return new SnapshotInfo(id, id(parent), Instant.ofEpochSecond(id), "append", Map.of());
  }

  private static TableInfo table(long current, List<SnapshotInfo> snapshots) {
    return new TableInfo(
        new TableName("shop", "orders"),
        2,
        List.of(),
        List.of(),
        Map.of(),
        snapshots,
        id(current),
        List.of(new TableInfo.Ref("main", true, current)),
        List.of());
  }

  private static OptionalLong id(long id) {
    return id == 0 ? OptionalLong.empty() : OptionalLong.of(id);
  }
}
