package dev.tarn.visualizer.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

final class HistoryTest {
  @Test
  void aPlainHistoryIsOneLaneNewestFirst() {
    History history = History.of(table(3, List.of(snapshot(1, 0), snapshot(2, 1), snapshot(3, 2))));

    assertThat(history.lanes()).isEqualTo(1);
    assertThat(history.commits())
        .extracting(
            commit -> commit.snapshot().id(),
            Commit::arriving,
            Commit::leaving,
            commit -> commit.refs().size())
        .containsExactly(
            tuple(3L, List.of(), OptionalInt.of(0), 1),
            tuple(2L, List.of(0), OptionalInt.of(0), 0),
            tuple(1L, List.of(0), OptionalInt.empty(), 0));
  }

  @Test
  void whatWasRolledBackLeavesMainsLane() {
    History history = History.of(table(1, List.of(snapshot(1, 0), snapshot(2, 1), snapshot(3, 2))));

    assertThat(history.commits()).extracting(Commit::lane).containsExactly(1, 1, 0);
  }

  @Test
  void thousandsOfSiblingsShareALine() {
    List<SnapshotInfo> snapshots = new ArrayList<>(List.of(snapshot(1, 0)));
    LongStream.rangeClosed(2, 10_000).forEach(id -> snapshots.add(snapshot(id, 1)));

    assertThat(History.of(table(1, snapshots)).lanes()).isEqualTo(3);
  }

  @Test
  void anEmptyTableHasNoCommits() {
    assertThat(History.of(table(0, List.of())).commits()).isEmpty();
  }

  @Test
  void everyLineLeadsToItsParentWithoutTouchingAnotherDot() {
    Random random = new Random(7);
    for (int round = 0; round < 300; round++) {
      List<SnapshotInfo> snapshots = new ArrayList<>();
      for (int id = 1; id <= 25; id++) {
        boolean expired = random.nextInt(8) == 0;
        if (!expired) {
          snapshots.add(snapshot(id, Math.max(0, id - 1 - random.nextInt(4))));
        }
      }
      TableInfo table = table(snapshots.get(random.nextInt(snapshots.size())).id(), snapshots);
      List<Commit> commits = History.of(table).commits();
      for (int row = 0; row < commits.size(); row++) {
        Commit commit = commits.get(row);
        long parent = commit.snapshot().parent().orElse(0);
        boolean retained = snapshots.stream().anyMatch(other -> other.id() == parent);
        assertThat(follow(commits, row)).isEqualTo(retained ? parent : 0);
        assertThat(commit.passing()).doesNotContain(commit.lane());
        assertThat(commit.lane() == 0).isEqualTo(table.ancestry().contains(commit.snapshot()));
      }
    }
  }

  @Test
  void captionsSayWhatWasDone() {
    assertThat(caption("append", Map.of("added-records", "1204"))).isEqualTo("Appended 1,204 rows");
    assertThat(caption("append", Map.of())).isEqualTo("Appended 0 rows");
    assertThat(caption("overwrite", Map.of("added-records", "1"))).isEqualTo("Wrote 1 row");
    assertThat(caption("overwrite", Map.of("added-records", "3", "deleted-records", "5")))
        .isEqualTo("Replaced 5 rows with 3 rows");
    assertThat(caption("overwrite", Map.of("added-records", "2", "added-position-deletes", "1")))
        .isEqualTo("Wrote 2 rows and 1 delete");
    assertThat(
            caption(
                "delete", Map.of("added-position-deletes", "7", "removed-position-deletes", "5")))
        .isEqualTo("Wrote 2 deletes");
    assertThat(caption("delete", Map.of("deleted-records", "9", "removed-position-deletes", "5")))
        .isEqualTo("Deleted 4 rows");
    assertThat(caption("delete", Map.of("deleted-records", "9"))).isEqualTo("Deleted 9 rows");
    assertThat(caption("replace", Map.of("deleted-data-files", "6", "added-data-files", "2")))
        .isEqualTo("Rewrote 6 files as 2 files");
  }

  /** The snapshot that the eye comes to by following the line down from a dot; 0 for none. */
  private static long follow(List<Commit> commits, int from) {
    OptionalInt lane = commits.get(from).leaving();
    if (lane.isEmpty()) {
      return 0;
    }
    int row = from + 1;
    while (commits.get(row).passing().contains(lane.getAsInt())) {
      row++;
    }
    assertThat(commits.get(row).arriving()).contains(lane.getAsInt());
    return commits.get(row).snapshot().id();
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
