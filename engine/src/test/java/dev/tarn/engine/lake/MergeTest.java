package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.table.AppendMarks;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableMerge;
import dev.tarn.engine.table.TableMerge.Way;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.IcebergGenerics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergeTest extends BranchFixture {
  private void start(String properties) {
    sql(
        "CREATE TABLE shop.t (id int, v string) TBLPROPERTIES ('a' = 'b' %s); INSERT INTO shop.t VALUES (1, 'a'), (2, 'b'), (3, 'c')"
            .formatted(properties));
    branch("dev");
  }

  @Test
  void fastForwardsThenReplaysThenAppliesRowsAndNeverTwice() {
    start("");
    sqlOn("dev", "INSERT INTO shop.t VALUES (4, 'd')");
    assertThat(ways(merge("dev", "main"))).containsExactly(Way.FAST_FORWARD);

    sqlOn("dev", "INSERT INTO shop.t VALUES (5, 'e'); INSERT INTO shop.t VALUES (5, 'e')");
    sql("DELETE FROM shop.t WHERE id = 1");
    assertThat(merge("dev", "main").sentence()).endsWith("replays 2 appends, with 2 rows.");
    assertThat(info().ancestry().getFirst().summary())
        .containsEntry(SnapshotInfo.MERGED_BRANCH, "dev")
        .containsEntry(
            SnapshotInfo.MERGED_FROM, "" + on("dev", this::info).currentSnapshot().orElseThrow());
    assertThat(merge("dev", "main").undo()).isEmpty();

    sqlOn("dev", "DELETE FROM shop.t WHERE id = 5; INSERT INTO shop.t VALUES (5, 'e')");
    assertThat(ways(merge("dev", "main"))).containsExactly(Way.ROWS);
    assertThat(merge("dev", "main").sentence())
        .isEqualTo("main has all the changes of dev already.");
    assertThat(icebergRows()).containsExactlyInAnyOrder("2|b", "3|c", "4|d", "5|e");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ", 'format-version' = '3'",
        ", 'write.merge.mode' = 'copy-on-write'",
        ", 'tarn.upsert.deletes' = 'equality'"
      })
  void deletesStillApplyAfterCompactionAndExpiry(String properties) {
    start(properties);
    upsert("dev", "SELECT 1 AS id, 'A' AS v");
    sqlOn("dev", "DELETE FROM shop.t WHERE id = 2");
    upsert("main", "SELECT 4 AS id, 'd' AS v");
    compact("main");
    expire();
    assertThat(info().snapshots()).hasSize(3);
    assertThat(merge("dev", "main").sentence())
        .endsWith("inserts 0 rows, updates 1 and deletes 1.");
    assertThat(icebergRows()).containsExactlyInAnyOrder("1|A", "3|c", "4|d");
  }

  @Test
  void aConflictNamesItsRowsAndChangesNoTable() throws IOException {
    sql("CREATE TABLE shop.a (n int)");
    start(", 'tarn.key' = 'ID'");
    sqlOn(
        "dev",
        "INSERT INTO shop.a VALUES (1); UPDATE shop.t SET v = 'dev' WHERE id <> 2; INSERT INTO"
            + " shop.t VALUES (9, 'same')");
    sql("UPDATE shop.t SET v = 'main' WHERE id < 3; INSERT INTO shop.t VALUES (9, 'same')");
    Map<Path, Integer> before = contents(folder);

    assertThatThrownBy(() -> merge("dev", "main"))
        .hasMessageContaining(
            """
            shop.t: both changed 1 row, by the key id
              main removed id = 1, v = a
              main added id = 1, v = main
              dev removed id = 1, v = a
              dev added id = 1, v = dev
            """);
    assertThat(lake.preview(new RefOperation.Merge("dev", "main"), session).hasConflicts())
        .isTrue();
    assertThat(contents(folder)).isEqualTo(before);

    sql("CALL merge_branch('dev', table => 'shop.t', prefer => 'dev')");
    assertThat(icebergRows()).containsExactlyInAnyOrder("1|dev", "2|main", "3|dev", "9|same");
    assertThat(merge("dev", "main").merges())
        .extracting(merge -> merge.table().toString())
        .containsExactly("shop.a");
  }

  @Test
  void appendsOfOneKeyOnBothSidesConflict() {
    start("");
    upsert("dev", "SELECT 4 AS id, 'dev' AS v");
    upsert("main", "SELECT 4 AS id, 'main' AS v");
    sql("INSERT INTO shop.t VALUES (5, 'e')");
    sqlOn("dev", "INSERT INTO shop.t VALUES (6, 'f')");
    expire();
    assertThatThrownBy(() -> merge("dev", "main"))
        .hasMessageContaining("dev added id = 4, v = dev");
  }

  @Test
  void withoutAKeyARowThatBothChangeIsNeverDoubled() {
    start("");
    sql("DELETE FROM shop.t WHERE id = 3");
    sqlOn("dev", "DELETE FROM shop.t WHERE id >= 2");
    merge("dev", "main");
    assertThat(rowsOn("main")).containsExactly("1|a");

    sql("UPDATE shop.t SET v = 'main'");
    sqlOn("dev", "UPDATE shop.t SET v = 'dev'");
    assertThatThrownBy(() -> merge("dev", "main"))
        .hasMessageContaining("dev removed id = 1, v = a")
        .hasMessageContaining("tarn.key");
  }

  @Test
  void rowsOfEveryKindOfValueAreFoundAgain() {
    String row =
        "SELECT %s AS id, 'NaN'::DOUBLE AS f, [1, NULL] AS l, MAP {'k': {a: NULL::INT}} AS m,"
            + " NULL::VARCHAR AS n, '\\x00'::BLOB AS b";
    append(row.formatted("NULL::INT") + " UNION ALL " + row.formatted(1));
    branch("dev");
    sqlOn("dev", "DELETE FROM shop.t WHERE id IS NULL");
    append(row.formatted(2));
    merge("dev", "main");
    assertThat(sql("SELECT id FROM shop.t ORDER BY id")).containsExactly("1", "2");
  }

  @Test
  void aColumnThatBothAddKeepsTheValuesOfBoth() {
    start("");
    on("dev", () -> append("SELECT 4 AS id, 7 AS extra, 'only' AS own"));
    append("SELECT 5 AS id, 8::BIGINT AS extra");
    merge("dev", "main");
    sqlOn("dev", "UPDATE shop.t SET extra = 70 WHERE id = 4");
    merge("dev", "main");
    merge("main", "dev");
    assertThat(columns()).isEqualTo("id integer, v varchar, extra bigint, own varchar");
    assertThat(icebergRows()).hasSize(5).contains("4|null|70|only", "5|null|8|null");
    assertThat(rowsOn("dev")).isEqualTo(rowsOn("main"));
  }

  @Test
  void aChangeThatBothHaveMadeCountsOnce() {
    start("");
    long picked = on("dev", () -> append("SELECT 4 AS id, 'd' AS v, 1 AS extra")).snapshot();
    for (String branch : List.of("dev", "main")) {
      try (LakeTransaction run = on(branch, this::begin)) {
        String query = "SELECT 5 AS id";
        run.write(
            appending(TABLE),
            session.describe(query),
            query,
            Map.of(AppendMarks.KEYS, branch + " same"));
        run.commit();
      }
    }
    sql("CALL cherrypick_snapshot('shop.t', %s)".formatted(picked));
    assertThatThrownBy(() -> sql("CALL cherrypick_snapshot('shop.t', %s)".formatted(picked)))
        .hasMessageContaining("already");
    assertThat(merge("dev", "main").merges()).isEmpty();

    sqlOn("dev", "DELETE FROM shop.t WHERE id = 1");
    expire();
    merge("dev", "main");
    assertThat(sql("SELECT id, extra FROM shop.t ORDER BY id"))
        .containsExactly("2|null", "3|null", "4|1", "5|null");
  }

  @Test
  void whatBothHaveMergedFromOthersCountsOnce() {
    start("");
    for (String name : List.of("one", "two")) {
      branch(name);
      sqlOn(name, "DELETE FROM shop.t WHERE id = 1");
    }
    merge("one", "main");
    merge("two", "dev");
    merge("two", "main");
    merge("one", "dev");
    sql("INSERT INTO shop.t VALUES (4, 'main')");
    sqlOn("dev", "INSERT INTO shop.t VALUES (5, 'dev')");
    List.of("one", "two").forEach(name -> apply(new RefOperation.Delete(name, false)));
    expire();
    merge("dev", "main");
    assertThat(icebergRows()).containsExactlyInAnyOrder("2|b", "3|c", "4|main", "5|dev");
  }

  @Test
  void anUpdatedRowKeepsItsLineage() {
    start(", 'format-version' = '3', 'tarn.key' = 'id'");
    sqlOn("dev", "UPDATE shop.t SET v = 'B' WHERE id = 2");
    sql("INSERT INTO shop.t VALUES (4, 'd')");
    merge("dev", "main");
    Schema lineage =
        iceberg(reader -> MetadataColumns.schemaWithRowLineage(reader.table("shop.t").schema()));
    List<String> rows = new ArrayList<>();
    alter(
        table ->
            IcebergGenerics.read(table)
                .project(lineage)
                .build()
                .forEach(row -> rows.add(row.getField("v") + "|" + row.getField("_row_id"))));
    assertThat(rows).contains("a|0", "B|1", "c|2");
  }

  @Test
  void globsThatShareSomeFilesAreRefused() {
    start("");
    Map.of("dev", "one", "main", "one two")
        .forEach(
            (branch, parts) -> {
              try (LakeTransaction run = on(branch, this::begin)) {
                String query = "SELECT 5 AS id";
                run.write(
                    appending(TABLE),
                    session.describe(query),
                    query,
                    Map.of(AppendMarks.KEYS, "same", AppendMarks.PARTS, parts));
                run.commit();
              }
            });
    assertThatThrownBy(() -> merge("dev", "main")).hasMessageContaining("some of the same files");
  }

  @Test
  void rowsThatMainReplacedDoNotComeBack() {
    start("");
    sqlOn("dev", "INSERT INTO shop.t VALUES (4, 'd')");
    sql("CREATE OR REPLACE TABLE shop.t AS SELECT 9 AS id, 'z' AS v");
    merge("dev", "main");
    assertThat(icebergRows()).containsExactlyInAnyOrder("4|d", "9|z");
  }

  @Test
  void aBaseThatAnotherEngineExpiredIsRefused() {
    start("");
    sqlOn("dev", "INSERT INTO shop.t VALUES (4, 'd')");
    sql("INSERT INTO shop.t VALUES (5, 'e')");
    merge("dev", "main");
    sql("INSERT INTO shop.t VALUES (6, 'f')");
    long merge = info().ancestry().get(1).id();
    alter(table -> table.expireSnapshots().expireSnapshotId(merge).commit());
    assertThatThrownBy(() -> merge("dev", "main"))
        .hasMessageContaining("no longer shows where they parted");
  }

  @Test
  void aMergeIsWorkedOutAgainIfMainMovesFirst() {
    start("");
    sqlOn("dev", "DELETE FROM shop.t WHERE id = 1");
    try (LakeTransaction late = begin()) {
      assertThat(late.merge(new RefOperation.Merge("dev", "main")))
          .extracting(TableMerge::way)
          .containsExactly(Way.FAST_FORWARD);
      sql("INSERT INTO shop.t VALUES (4, 'd')");
      late.commit();
    }
    assertThat(icebergRows()).containsExactlyInAnyOrder("2|b", "3|c", "4|d");

    sqlOn("dev", "UPDATE shop.t SET v = 'dev' WHERE id = 2");
    try (LakeTransaction late = begin()) {
      late.merge(new RefOperation.Merge("dev", "main"));
      sql("UPDATE shop.t SET v = 'main' WHERE id = 2");
      assertThatThrownBy(late::commit).hasMessageContaining("dev removed id = 2, v = b");
    }
  }

  @Test
  void bringingFromABaseLeavesOutWhatWasRolledBack() {
    start("");
    long first = info().currentSnapshot().orElseThrow();
    long base = append("SELECT 4 AS id").snapshot();
    branch("staged");
    long head = on("staged", () -> append("SELECT 5 AS id")).snapshot();
    sql("CALL rollback_to_snapshot('shop.t', %s)".formatted(first));
    try (LakeTransaction transaction = begin()) {
      transaction.bring(TABLE, OptionalLong.of(base), "staged", head, "main", List.of());
      transaction.commit();
    }
    assertThat(sql("SELECT id FROM shop.t ORDER BY id")).containsExactly("1", "2", "3", "5");
  }
}
