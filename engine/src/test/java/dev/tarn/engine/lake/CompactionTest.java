package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.TableMerge.Way;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files a compaction takes, and what it leaves. */
class CompactionTest extends CompactionFixture {
  @ParameterizedTest
  @EnumSource
  void aFullCompactionKeepsRowsAndLineageAndLeavesNoDeletes(Way way) throws IOException {
    create(way, "");
    insert(0, 4);
    insert(4, 8);
    upsert(1, "new");
    sql("DELETE FROM shop.t WHERE id = 6");
    List<String> rows = rows();
    boolean hasLineage = info().formatVersion() == 3;
    List<String> lineage = hasLineage ? lineage() : List.of();
    long before = scan().snapshot().orElseThrow();
    String expected =
        sql("SELECT count(*), 1, sum(file_size_in_bytes), 0, %s FROM shop.t.data_files"
                .formatted(count("shop.t.delete_files")))
            .getFirst();

    assertThat(compact(ALL)).isEqualTo(expected);
    assertThat(sql("SELECT content, record_count FROM shop.t.files")).containsExactly("0|7");
    assertThat(rows()).isEqualTo(rows).isEqualTo(icebergRows());
    assertThat(info().ancestry().getFirst().operation()).isEqualTo("replace");
    assertThat(count("table_changes('shop.t', " + before + ", 'main')")).isZero();
    if (hasLineage) {
      assertThat(lineage()).containsExactlyInAnyOrderElementsOf(lineage);
    }
    assertNoStrayFiles();
  }

  @Test
  void filesAreChosenAsSparkChoosesThem() {
    create(Way.POSITIONS, "");
    assertThat(compact(ALL)).isEqualTo("0|0|0|0|0");
    insert(0, 10);
    insert(10, 20);
    sql("DELETE FROM shop.t WHERE id = 0");
    assertThat(compact("")).isEqualTo("0|0|0|0|0");
    assertThat(info().snapshots()).hasSize(3);
    String large = "options => map('min-file-size-bytes', '1', ";
    assertThat(compact(large + "'delete-file-threshold', '1')")).matches("1\\|1\\|\\d+\\|0\\|1");
    sql("DELETE FROM shop.t WHERE id IN (10, 11, 12)");
    assertThat(compact(large + "'delete-ratio-threshold', '0.4')")).startsWith("0|");
    assertThat(compact(large + "'partial-progress.enabled', 'true')")).startsWith("1|1|");
    insert(20, 30);
    assertThat(compact("options => map('min-input-files', '3', 'max-files-to-rewrite', '2')"))
        .startsWith("2|1|");
    assertThat(count("shop.t")).isEqualTo(26);
  }

  @Test
  void aFilterKeepsToTheFilesThatMayMatchAndTheirDeletes() {
    create(Way.EQUALITY, "PARTITIONED BY (g)");
    insert(0, 6);
    upsert(0, "new");
    upsert(1, "new");
    sql("DELETE FROM shop.t WHERE id IN (2, 3)");
    List<String> rows = rows();
    assertThat(compact(ALL + ", `where` => 'g = 0 AND v >= \"a\"'"))
        .matches("2\\|1\\|\\d+\\|0\\|1");
    assertRows(rows);
    assertThat(compact(ALL + ", where => '\"g\" = 1'")).matches("2\\|1\\|\\d+\\|0\\|3");
    assertRows(rows);
  }

  @Test
  void aPlanNamesItsGroupsAndWritesNothing() throws IOException {
    create(Way.POSITIONS, "PARTITIONED BY (g)");
    insert(0, 6);
    insert(6, 7);
    sql("DELETE FROM shop.t WHERE id = 1");
    var before = contents(folder);
    MaintenanceReport plan =
        lake.view().plan(Maintenance.Compact.of(TABLE, Map.of("rewrite-all", "true")), session);
    assertThat(plan.sentence())
        .startsWith("Would rewrite 3 data files")
        .contains("into 2 files", "1 delete file");
    assertThat(plan.groups()).map(MaintenanceReport.Group::partition).containsExactly("g=0", "g=1");
    List<String> paths = sql("SELECT file_path FROM shop.t.data_files WHERE partition.g = 0");
    assertThat(plan.groups().getFirst().inputs())
        .map(MaintenanceReport.Input::path)
        .containsExactlyInAnyOrderElementsOf(paths);
    assertThat(compact(ALL + ", dry_run => true"))
        .startsWith("0|4|")
        .contains("g=1")
        .contains(paths);
    assertThat(contents(folder)).isEqualTo(before);
  }

  @Test
  void filesAreCutAndPackedToTheTargetInTheirOrder() {
    sql(
        "CREATE TABLE shop.t AS SELECT range AS rowid, md5(range::VARCHAR) AS v FROM range(20000);"
            + " DELETE FROM shop.t WHERE rowid % 7 = 0");
    List<String> rows = rows();
    for (int target : List.of(40_000, 130_000)) {
      compact("options => map('target-file-size-bytes', '%s')".formatted(target));
      assertThat(dataFiles())
          .hasSizeGreaterThan(2)
          .allMatch(file -> file.fileSizeInBytes() < target * 1.2);
      assertThat(dataFiles())
          .filteredOn(file -> file.fileSizeInBytes() < target * 0.7)
          .hasSizeLessThan(2);
      assertThat(rows()).isEqualTo(rows);
      assertThat(compact("options => map('target-file-size-bytes', '%s')".formatted(target)))
          .startsWith("0|");
    }
    compact(
        "sort_order => 'v DESC', options => map('rewrite-all', 'true', 'target-file-size-bytes',"
            + " '100000')");
    assertThat(dataFiles()).hasSizeGreaterThan(2);
    assertThat(rows()).isEqualTo(sql("FROM shop.t ORDER BY v DESC")).hasSameSizeAs(rows);
  }

  @Test
  void sortingFollowsTheKeysOrElseTheTable() {
    create(Way.VECTORS, "");
    sql("INSERT INTO shop.t VALUES (1, 1, 'b'), (2, 0, NULL), (13, 0, 'a'), (14, 1, 'a')");
    compact("'sort', 'v DESC NULLS FIRST, truncate(2, id) DESC', " + ALL);
    assertThat(sql("SELECT id FROM shop.t")).containsExactly("2", "1", "14", "13");
    assertThat(dataFiles().getFirst().sortOrderId()).isZero();
    sql("ALTER TABLE shop.t WRITE ORDERED BY g, id DESC");
    compact("strategy => 'sort', " + ALL);
    assertThat(sql("SELECT id FROM shop.t")).containsExactly("13", "2", "14", "1");
    assertThat(dataFiles().getFirst().sortOrderId()).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n",
        "pow(2, n)",
        "'same long start ' || lpad(n::VARCHAR, 2, '0')",
        "DATE '1969-12-01' + n::INTEGER"
      })
  void aZOrderLetsEitherColumnSkipFilesWhateverItsType(String value) {
    sql(
        "CREATE TABLE shop.t AS SELECT x, %s AS y, NULL::INTEGER AS nothing FROM range(-32, 32) a(x), range(64) b(n) ORDER BY hash(x, n)"
            .formatted(value));
    long target = dataFiles().getFirst().fileSizeInBytes() / 16;
    compact(
        "sort_order => 'zorder(x, y, nothing)', options => map('target-file-size-bytes', '%s')"
            .formatted(target));
    assertThat(count("(SELECT DISTINCT x, y FROM shop.t)")).isEqualTo(4096);
    // Sixteen files tile the square, four to a side.
    assertThat(
            sql(
                "SELECT count(*), count(DISTINCT readable_metrics.x.lower_bound),"
                    + " max(readable_metrics.x.upper_bound - readable_metrics.x.lower_bound) FROM"
                    + " shop.t.files"))
        .containsExactly("16|4|15");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSITIONS", "VECTORS"})
  void olderFilesTakeOnTheNewPartitioning(Way way) {
    create(way, "PARTITIONED BY (g)");
    insert(0, 8);
    sql("INSERT INTO shop.t VALUES (8, 0, NULL), (9, 1, 'a/b c'); DELETE FROM shop.t WHERE id = 3");
    sql("ALTER TABLE shop.t REPLACE PARTITION FIELD g WITH v; ALTER TABLE shop.t ADD COLUMN w int");
    List<String> rows = rows();
    compact(ALL);
    assertThat(sql("SELECT spec_id, partition.v, record_count FROM shop.t.files ORDER BY ALL"))
        .containsExactly("1|a/b c|1", "1|old|7", "1|null|1");
    assertRows(rows);
    compact("options => map('rewrite-all', 'true', 'output-spec-id', '0')");
    assertThat(sql("SELECT partition.g, record_count FROM shop.t.files ORDER BY ALL"))
        .containsExactly("0|5", "1|4");
    sql("ALTER TABLE shop.t DROP PARTITION FIELD v");
    assertThat(compact(ALL)).startsWith("2|1|");
    assertRows(rows);
  }

  @Test
  void onlyTheBranchChangesAndKeepsItsOwnColumns() {
    create(Way.POSITIONS, "");
    insert(0, 2);
    insert(2, 4);
    sql("ALTER TABLE shop.t CREATE BRANCH dev; DELETE FROM shop.t.branch_dev WHERE id = 0");
    try (LakeTransaction transaction = begin()) {
      String row = "SELECT 9 AS id, 'x' AS extra";
      transaction.write(appending(TABLE), session.describe(row), row, Map.of(), "dev");
      transaction.commit();
    }
    List<String> dev = sql("FROM shop.t.branch_dev");
    var main = scan().snapshot();
    assertThat(compact(ALL + ", branch => 'dev'")).startsWith("3|1|");
    assertThat(sql("FROM shop.t.branch_dev")).isEqualTo(dev).contains("9|null|null|x");
    assertThat(scan().snapshot()).isEqualTo(main);
    assertThat(columns()).doesNotContain("extra");
  }

  @Test
  void addedFilesStayAndAreNotAddedTwice() throws IOException {
    Path source = Files.createDirectory(temporary.resolve("in"));
    session.execute(
        "COPY (SELECT range AS id FROM range(3)) TO "
            + Sql.text(source.resolve("a.parquet").toString()));
    String add = "CALL add_files('shop.t', 'in'";
    sql("CREATE TABLE shop.t (id bigint); " + add + "); INSERT INTO shop.t VALUES (7)");
    var before = contents(source);
    compact(ALL);
    sql("CALL expire_snapshots('shop.t', TIMESTAMP '2999-01-01')");
    assertThat(contents(source)).isEqualTo(before);
    assertThatThrownBy(() -> sql(add + ")"))
        .hasMessageContainingAll("a.parquet", "check_duplicate_files");

    sql(add + ", check_duplicate_files => false); " + add + ", check_duplicate_files => false)");
    assertThat(compact(ALL)).startsWith("3|1|");
    assertThat(count("shop.t")).isEqualTo(10);
  }

  @Test
  void addedFilesThatAnUpdateCopiedAreNotAddedTwice() {
    session.execute(
        "COPY (SELECT range AS id FROM range(3)) TO "
            + Sql.text(temporary.resolve("a.parquet").toString()));
    String add = "CALL add_files('shop.t', 'a.parquet')";
    create(Way.COPIES, "");
    sql(add + "; UPDATE shop.t SET v = 'new' WHERE id = 1");
    assertThatThrownBy(() -> sql(add)).hasMessageContaining("has since rewritten");
    sql("DELETE FROM shop.t; " + add);
    assertThat(count("shop.t")).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"POSITIONS", "COPIES"})
  void rowsCanBeDeletedFromAFileThatIsThereTwice(Way way) {
    session.execute(
        "COPY (SELECT range AS id FROM range(3)) TO "
            + Sql.text(temporary.resolve("a.parquet").toString()));
    create(way, "");
    sql("CALL add_files('shop.t', 'a.parquet', check_duplicate_files => false);".repeat(2));
    sql("DELETE FROM shop.t WHERE id = 1");
    assertThat(sql("SELECT id FROM shop.t ORDER BY id")).containsExactly("0", "0", "2", "2");
    assertRows(rows());
    sql("DELETE FROM shop.t");
    assertThat(rows()).isEmpty();
    assertThat(
            new TableIO("/old/lake/shop/t", folder.resolve("shop/t"))
                .relocated("/old/././a.parquet"))
        .isEqualTo(TableIO.record(temporary) + "/././a.parquet");
  }

  @Test
  void aFileThatAnotherEngineListedTwiceStays() {
    create(Way.POSITIONS, "");
    insert(0, 2);
    DataFile file = dataFiles().getFirst();
    alter(table -> table.newFastAppend().appendFile(file).commit());
    insert(2, 3);
    assertThat(compact(ALL)).startsWith("1|1|");
    assertThat(count("shop.t")).isEqualTo(5);
  }

  @Test
  void aBranchsDeletesStillApplyWhenItIsMergedIntoACompactedMain() {
    create(Way.POSITIONS, "");
    insert(0, 2);
    upsert(2, "new");
    sql("ALTER TABLE shop.t CREATE BRANCH dev; DELETE FROM shop.t.branch_dev WHERE id = 1");
    compact(ALL);
    sql("CALL merge_branch('dev', table => 'shop.t')");
    assertRows(List.of("0|0|old", "2|0|new"));
  }

  @Test
  void everyTypeSurvivesSortingAndRepartitioningAcrossRenamedFields() {
    String row =
        """
        SELECT n, n / 0 - 1 / (n - 1) AS f, TIMESTAMPTZ '1969-12-31 23:30:00+00' + to_hours(n) AS ts,
          (n * 1.25)::DECIMAL(24, 2) AS d, encode('a' || n) AS b, md5(n::VARCHAR)::UUID AS u, n > 0 AS flag,
          TIME '01:02:03' AS tm, {a: n, l: [n, NULL]} AS s, MAP {'k': n} AS m FROM range(-1, 3) AS r(n)
        """;
    sql("CREATE TABLE shop.t AS " + row);
    sql("ALTER TABLE shop.t RENAME COLUMN s.a TO z; INSERT INTO shop.t FROM shop.t");
    List<String> rows = rows();
    List<String> theirs = icebergRows();
    for (String field : List.of("f", "day(ts)", "d", "b", "flag", "tm", "s.z", "bucket(2, u)")) {
      sql("ALTER TABLE shop.t ADD PARTITION FIELD " + field);
    }
    assertThat(compact("sort_order => 'zorder(f, ts, d, b, u, flag, tm, s.z)', " + ALL))
        .startsWith("2|4|");
    assertThat(rows()).containsExactlyInAnyOrderElementsOf(rows);
    assertThat(icebergRows()).containsExactlyInAnyOrderElementsOf(theirs);
    sql("INSERT INTO shop.t FROM shop.t");
    assertThat(count("shop.t.partitions")).as("an insert finds the same partitions").isEqualTo(4);
  }

  @Test
  void compactedAppendsAreStillHeld() {
    for (int batch = 0; batch < 2; batch++) {
      try (LakeTransaction transaction = begin()) {
        String row = "SELECT " + batch + " AS id";
        transaction.write(
            appending(TABLE), session.describe(row), row, Map.of("batch", "" + batch));
        transaction.commit();
      }
    }
    compact(ALL);
    compact(ALL);
    assertThat(lake.view().heldAppends(TABLE, summary -> summary.containsKey("batch"), session))
        .hasSize(2);
    sql("DELETE FROM shop.t");
    assertThat(lake.view().heldAppends(TABLE, _ -> true, session)).isEmpty();
  }

  @Test
  void aDamagedFileIsNamedAndNothingChanges() throws IOException {
    create(Way.POSITIONS, "PARTITIONED BY (g)");
    insert(0, 6);
    Path file = Path.of(dataFiles().getFirst().location());
    Files.write(file, new byte[(int) Files.size(file)]);
    var before = contents(folder.resolve("shop"));
    assertThatThrownBy(() -> compact(ALL)).hasMessageContaining(file.getFileName().toString());
    assertThat(contents(folder.resolve("shop"))).isEqualTo(before);
  }

  @Test
  void mistakesSayWhatToDo() {
    create(Way.POSITIONS, "");
    Map.ofEntries(
            Map.entry("strategy => 'zorder'", "zorder(x, y)"),
            Map.entry("strategy => 'sort'", "WRITE ORDERED BY"),
            Map.entry("'binpack', 'id'", "leave out the order"),
            Map.entry("sort_order => 'id UP'", "Cannot read the order"),
            Map.entry("sort_order => 'zorder(id DESC, g)'", "no direction"),
            Map.entry("sort_order => 'zorder(id, nope)'", "nope"),
            Map.entry("options => map('rewrite_all', 'true')", "rewrite-all"),
            Map.entry("options => map('rewrite-all', 'yes')", "true or false"),
            Map.entry("options => map('target-file-size-bytes', '1MB')", "whole number"),
            Map.entry("options => map('max-file-size-bytes', '5')", "must lie between"),
            Map.entry("options => map('output-spec-id', '4')", "one of [0]"),
            Map.entry("where => 'nope = 1'", "nope"),
            Map.entry("where => 'id = 1) OR (true'", "Cannot choose files"),
            Map.entry("where => 'id IN (FROM ''a.csv'')'", "subquery"),
            Map.entry("branch => 'dev'", "no branch dev"))
        .forEach(
            (arguments, hint) ->
                assertThatThrownBy(() -> compact(arguments), arguments).hasMessageContaining(hint));
  }

  @Test
  void aDataFilesDeletesAreGatheredInOneFile() {
    create(Way.POSITIONS, "");
    insert(0, 200);
    for (int id : List.of(199, 63, 64, 0)) {
      sql("DELETE FROM shop.t WHERE id = " + id);
    }
    String call = "CALL rewrite_position_delete_files('shop.t'";
    assertThat(sql(call + ")")).containsExactly("0|0|0|0");
    sql("DELETE FROM shop.t WHERE id = 127");
    List<String> rows = rows();
    assertThat(sql(call + ", dry_run => true)").getFirst())
        .contains("Would rewrite 5 delete files");
    assertThat(sql(call + ")").getFirst()).startsWith("5|1|");
    assertThat(sql("SELECT record_count FROM shop.t.delete_files")).containsExactly("5");
    assertThat(sql(call + ", " + ALL + ")")).containsExactly("0|0|0|0");
    assertRows(rows);

    sql(
        "ALTER TABLE shop.t SET TBLPROPERTIES ('format-version' = '3'); "
            + call
            + ", "
            + ALL
            + ")");
    assertThat(sql("SELECT file_format, record_count FROM shop.t.delete_files"))
        .containsExactly("PUFFIN|5");
    assertRows(rows);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDeleteFileOfSeveralDataFilesGoesWithTheLastThatItNames(boolean splits) throws IOException {
    create(Way.POSITIONS, "");
    insert(0, 3);
    insert(3, 6);
    List<IcebergWriter.Place> places =
        dataFiles().stream()
            .sorted(Comparator.comparing(DataFile::location))
            .map(file -> new IcebergWriter.Place(file, 0))
            .toList();
    insert(6, 9);
    try (IcebergReader reader = IcebergReader.open(folder)) {
      Table table = reader.table("shop.t");
      table.newRowDelta().addDeletes(IcebergWriter.of(table).positionDeletes(places)).commit();
    }
    List<String> rows = rows();
    if (splits) {
      assertThat(
              sql("CALL rewrite_position_delete_files('shop.t', " + ALL + ", where => 'id < 3')")
                  .getFirst())
          .startsWith("1|2|");
      assertRows(rows);
    }
    compact(ALL + ", where => 'id < 3'");
    assertThat(count("shop.t.delete_files")).isOne();
    compact(ALL + ", where => 'id = 4'");
    assertThat(count("shop.t.delete_files")).isZero();
    assertRows(rows);
  }

  @Test
  void aConditionThatBoundsCannotJudgeTakesTheFilesWithAMatchingRow() {
    sql(
        """
        CREATE TABLE shop.t (id int, ts timestamptz);
        INSERT INTO shop.t VALUES (1, '2001-01-01'), (3, '2001-01-02');
        INSERT INTO shop.t VALUES (2, now());
        INSERT INTO shop.t VALUES (4, now()), (5, '2001-01-03')
        """);
    String old = "SELECT file_path FROM shop.t.files WHERE readable_metrics.id.lower_bound = 1";
    List<String> untouched = sql(old);
    String call =
        "CALL rewrite_data_files('shop.t', options => map('rewrite-all', 'true'), where => '%s')";

    assertThat(sql(call.formatted("t.id % 7 = 6")).getFirst()).startsWith("0|0|");
    assertThat(sql(call.formatted("ts > now() - INTERVAL 1 DAY")).getFirst()).startsWith("2|1|");

    assertThat(sql(old)).hasSize(1).isEqualTo(untouched);
    assertThat(sql("SELECT id FROM shop.t ORDER BY id")).containsExactly("1", "2", "3", "4", "5");
  }
}
