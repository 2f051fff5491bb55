package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files that row changes read and write, and what happens when two meet. */
class RowChangeTest extends ScriptFixture {
  private static final String FILES =
      "SELECT content, file_format, record_count FROM shop.t.files ORDER BY ALL";
  private static final TableWrite UPSERT =
      new TableWrite(TABLE, TableWrite.Mode.UPSERT, List.of(), Map.of(), List.of("id"));
  private static final TableWrite REPLACE =
      new TableWrite(TABLE, TableWrite.Mode.REPLACE_PARTITIONS, List.of(), Map.of());

  /** Makes the ids 0 to 5, in two files of three. */
  private void create(int format, String mode) {
    sql(
        """
        CREATE TABLE shop.t PARTITIONED BY (g) TBLPROPERTIES ('format-version' = '%s',
          'write.delete.mode' = '%2$s', 'write.update.mode' = '%2$s', 'write.merge.mode' = '%2$s')
        AS SELECT range AS id, range // 3 AS g, 'old' AS v FROM range(6)
        """
            .formatted(format, mode));
  }

  /** Runs {@code ours}, and {@code theirs} just before it commits. */
  private void race(String ours, String theirs) {
    sql("BEGIN; " + ours + "; SELECT 1; COMMIT", _ -> sql(theirs));
  }

  private void race(TableWrite write, String query, Runnable theirs) {
    try (LakeTransaction transaction = begin()) {
      stage(transaction, write, query);
      theirs.run();
      transaction.commit();
    }
  }

  private void assertRows(String... expected) {
    assertThat(rows()).containsExactlyInAnyOrder(expected);
    assertThat(icebergRows()).containsExactlyInAnyOrder(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "2, merge-on-read, 0|PARQUET|3 0|PARQUET|3 1|PARQUET|1 1|PARQUET|1",
    "3, merge-on-read, 0|PARQUET|3 0|PARQUET|3 1|PUFFIN|2",
    "2, copy-on-write, 0|PARQUET|1 0|PARQUET|3"
  })
  void eachModeWritesItsOwnFilesAndAnEmptiedFileGoes(int format, String mode, String files) {
    create(format, mode);
    sql("DELETE FROM shop.t WHERE id = 0; DELETE FROM shop.t WHERE id = 2");
    assertThat(String.join(" ", sql(FILES))).isEqualTo(files);
    sql("DELETE FROM shop.t WHERE id = 1");
    assertThat(sql(FILES)).containsExactly("0|PARQUET|3");
    assertThat(info().ancestry().getFirst().operation()).isEqualTo("delete");
  }

  @Test
  void aVectorTakesInThePositionDeletesOfAnUpgradedTable() {
    create(2, "merge-on-read");
    sql("DELETE FROM shop.t WHERE id = 0");
    alter(table -> table.updateProperties().set("format-version", "3").commit());
    sql("UPDATE shop.t SET v = 'new' WHERE id = 1");
    assertThat(sql("SELECT file_format, record_count FROM shop.t.delete_files"))
        .containsExactly("PUFFIN|2");
    assertRows("1|0|new", "2|0|old", "3|1|old", "4|1|old", "5|1|old");
  }

  @Test
  void equalityDeletesReachEveryPartitionAndCountTowardsAnEmptiedFile() {
    create(2, "merge-on-read");
    alter(table -> table.updateProperties().set("tarn.upsert.deletes", "equality").commit());
    commit(UPSERT, "FROM (VALUES (0, 7, 'new'), (1, 7, 'new')) AS t(id, g, v)");
    sql("DELETE FROM shop.t WHERE id = 2");
    assertThat(sql(FILES)).containsExactly("0|PARQUET|2", "0|PARQUET|3", "2|PARQUET|2");
    assertRows("0|7|new", "1|7|new", "3|1|old", "4|1|old", "5|1|old");
  }

  @ParameterizedTest
  @ValueSource(strings = {"merge-on-read", "copy-on-write"})
  void lineageSaysWhichRowsAnUpdateTouched(String mode) throws IOException {
    create(3, mode);
    sql("UPDATE shop.t SET v = 'new' WHERE id = 1; DELETE FROM shop.t WHERE id > 1");
    try (IcebergReader reader = IcebergReader.open(folder)) {
      Table table = reader.table("shop.t");
      try (CloseableIterable<Record> rows =
          IcebergGenerics.read(table)
              .project(MetadataColumns.schemaWithRowLineage(table.schema()))
              .build()) {
        assertThat(rows)
            .map(row -> row.get(0) + "|" + row.get(3) + "|" + row.get(4))
            .containsExactlyInAnyOrder("0|0|1", "1|1|2");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"2, merge-on-read", "3, merge-on-read", "3, copy-on-write"})
  void aLargeMergeAcrossAWidenedColumnKnowsItsSizeAndIsExact(int format, String mode) {
    create(format, mode);
    sql(
        """
        CREATE OR REPLACE TABLE shop.t AS SELECT range::INTEGER AS id, 0 AS v FROM range(130000);
        ALTER TABLE shop.t ALTER COLUMN id TYPE bigint;
        INSERT INTO shop.t VALUES (5000000000, 0)
        """);
    // DuckDB picks the side of a join to hash by this estimate.
    assertThat(session.list("EXPLAIN " + scan().sql(RowFilter.ANY), row -> row.getString(2)))
        .singleElement()
        .asString()
        .contains("~130,000 rows");
    for (int step : List.of(2, 3)) {
      sql(
          """
          MERGE INTO shop.t USING (FROM range(0, 130000, %s) ORDER BY hash(range)) s ON id = range
          WHEN MATCHED AND v = 1 THEN DELETE WHEN MATCHED THEN UPDATE SET v = 1
          """
              .formatted(step));
    }
    List<String> expected = new ArrayList<>(List.of("5000000000|0"));
    IntStream.range(0, 130_000)
        .filter(id -> id % 6 != 0)
        .forEach(id -> expected.add(id + "|" + (id % 2 == 0 || id % 3 == 0 ? 1 : 0)));
    assertThat(rows().stream().sorted().toList())
        .isEqualTo(icebergRows().stream().sorted().toList())
        .isEqualTo(expected.stream().sorted().toList());
  }

  @Test
  void filesThatCannotMatchAreNotRead() throws IOException {
    for (int file = 0; file < 3; file++) {
      append("SELECT range AS id, 0 AS v FROM range(%s000, %s000)".formatted(file, file + 1));
    }
    Files.delete(
        Path.of(
            sql("SELECT file_path FROM shop.t.files WHERE readable_metrics.id.lower_bound = 1000")
                .getFirst()));
    String source = "SELECT range AS id, 1 AS v FROM range(2000, 2500) UNION ALL SELECT 5, 1";
    assertThat(
            sql(
                "MERGE INTO shop.t USING (%s) s ON s.id = t.id WHEN MATCHED THEN UPDATE SET *"
                    .formatted(source)))
        .singleElement()
        .asString()
        .contains("updated 501 rows");
    assertThat(commit(UPSERT, source).rows()).isEqualTo(501);
    assertThat(sql("DELETE FROM shop.t WHERE id < 10 OR id >= 2990"))
        .containsExactly("Deleted 20 rows from shop.t.");
    assertThatThrownBy(() -> sql("DELETE FROM shop.t WHERE id = 1500"))
        .hasMessageContaining(".parquet");
  }

  @ParameterizedTest
  @CsvSource({"2, merge-on-read", "3, merge-on-read", "3, copy-on-write"})
  void changesOfOtherRowsBothLandAndOfOneRowConflict(int format, String mode) {
    create(format, mode);
    race(
        "DELETE FROM shop.t WHERE id = 0",
        "UPDATE shop.t SET v = 'new' WHERE id = 3; INSERT INTO shop.t VALUES (9, 0, 'new')");
    assertThatThrownBy(
            () ->
                race(
                    "UPDATE shop.t SET v = 'back' WHERE id = 1", "DELETE FROM shop.t WHERE id = 1"))
        .hasMessageContainingAll("Conflict", "changed or deleted a row");
    assertThatThrownBy(
            () -> race("DELETE FROM shop.t WHERE id = 4", "UPDATE shop.t SET g = 5 WHERE id = 4"))
        .hasMessageContainingAll("Conflict", "changed or deleted a row");
    assertRows("2|0|old", "3|1|new", "4|5|old", "5|1|old", "9|0|new");
  }

  @ParameterizedTest
  @CsvSource({"2, merge-on-read", "3, merge-on-read", "2, copy-on-write", "3, copy-on-write"})
  void changesOfDifferentRowsOfOneFileBothLand(int format, String mode) throws IOException {
    create(format, mode);
    race(
        "UPDATE shop.t SET v = 'ours' WHERE id IN (0, 2); DELETE FROM shop.t WHERE id = 3",
        "UPDATE shop.t SET v = 'theirs' WHERE id IN (1, 4)");
    race(UPSERT, "SELECT 5 AS id, 1 AS g, 'up' AS v", () -> sql("DELETE FROM shop.t WHERE id = 4"));
    race(
        """
        MERGE INTO shop.t USING (VALUES (0), (7)) s(k) ON id = k WHEN MATCHED THEN UPDATE SET v = 'm'
        WHEN NOT MATCHED THEN INSERT VALUES (k, 0, 'm')
        WHEN NOT MATCHED BY SOURCE AND id IN (SELECT max(id) FROM shop.t) THEN DELETE
        """,
        "DELETE FROM shop.t WHERE id = 2; INSERT INTO shop.t VALUES (6, 0, 'theirs')");
    assertRows("0|0|m", "1|0|theirs", "6|0|theirs", "7|0|m");
    assertThat(sql("SELECT count(DISTINCT file_path) + 1 FROM shop.t.all_files"))
        .as("no file of an outdated attempt stays")
        .containsExactly(String.valueOf(contents(folder.resolve("shop/t/data")).size()));
    assertThat(rows("FROM duckdb_tables()")).isEmpty();
  }

  @Test
  void aRowAddedMeanwhileConflictsWithTheMergeThatInsertsItsKey() {
    create(2, "merge-on-read");
    assertThatThrownBy(
            () ->
                race(
                    "MERGE INTO shop.t USING (VALUES (7)) s(k) ON id = k WHEN NOT MATCHED THEN"
                        + " INSERT VALUES (k, 0, 'm')",
                    "INSERT INTO shop.t VALUES (7, 1, 'theirs')"))
        .hasMessageContainingAll("Conflict", "added rows");
  }

  @Test
  void rowsAddedMeanwhileConflictUnlessTheTableAllowsThem() {
    create(2, "merge-on-read");
    String insert = "INSERT INTO shop.t VALUES (9, 0, 'new')";
    assertThatThrownBy(() -> race("DELETE FROM shop.t WHERE id > 0", insert))
        .hasMessageContainingAll("Conflict", "added rows");
    alter(
        table -> table.updateProperties().set("write.delete.isolation-level", "snapshot").commit());
    race("DELETE FROM shop.t WHERE id > 0", insert);
    assertRows("0|0|old", "9|0|new");
  }

  @Test
  void rowsThatARollbackBringsBackConflict() {
    create(2, "merge-on-read");
    long first = scan().snapshot().orElseThrow();
    sql("DELETE FROM shop.t WHERE id = 1");
    assertThatThrownBy(
            () ->
                race(
                    UPSERT,
                    "SELECT 1 AS id",
                    () -> alter(table -> table.manageSnapshots().rollbackTo(first).commit())))
        .hasMessageContainingAll("Conflict", "added rows");
  }

  @Test
  void twoUpsertsNeverLeaveAKeyTwice() {
    String row = "SELECT 1 AS id, 'ours' AS v";
    assertThatThrownBy(() -> race(UPSERT, row, () -> commit(UPSERT, "SELECT 1 AS id, 'x' AS v")))
        .hasMessageContaining("Conflict");
    race(UPSERT, row, () -> commit(UPSERT, "SELECT 2 AS id, 'x' AS v"));
    assertRows("1|ours", "2|x");
    alter(table -> table.updateProperties().set("tarn.upsert.deletes", "equality").commit());
    race(UPSERT, row, () -> commit(UPSERT, "SELECT 1 AS id, 'y' AS v"));
    assertRows("1|ours", "2|x");
  }

  @Test
  void replacedPartitionsConflictOnlyWithChangesInThem() {
    create(2, "merge-on-read");
    String row = "SELECT 8 AS id, 0 AS g, 'new' AS v";
    assertThatThrownBy(() -> race(REPLACE, row, () -> append("SELECT 7 AS id, 0 AS g")))
        .hasMessageContaining("Conflict");
    race(REPLACE, row, () -> sql("DELETE FROM shop.t WHERE id IN (3, 4)"));
    assertRows("5|1|old", "8|0|new");
  }

  @Test
  void aChangeOfABranchLeavesMainAlone() {
    create(3, "merge-on-read");
    alter(table -> table.manageSnapshots().createBranch("dev").commit());
    race("DELETE FROM shop.t.branch_dev WHERE t.id > 0", "DELETE FROM shop.t WHERE id < 5");
    sql("UPDATE shop.t.branch_dev SET v = 'dev'");
    assertThat(sql("FROM shop.t.branch_dev")).containsExactly("0|0|dev");
    assertRows("5|1|old");
  }
}
