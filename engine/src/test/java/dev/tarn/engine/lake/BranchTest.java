package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.RefOutcome;
import dev.tarn.engine.table.TableInfo;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.Test;

/** What a branch of the lake sees, and that nothing done on it reaches main. */
class BranchTest extends BranchFixture {
  private static final String START =
      "CREATE TABLE shop.t (id int, v string); INSERT INTO shop.t VALUES (1, 'a')";

  @Test
  void columnsPartitioningAndPropertiesStayOnTheBranchUntilMerged() {
    sql(START);
    branch("dev");
    TableInfo before = info();
    on(
        "dev",
        () ->
            commit(
                withProperties(Map.of("owner", "ann"), "g"), "SELECT 5000000000 AS id, 'x' AS g"));
    sqlOn("dev", "UPDATE shop.t SET g = 'y' WHERE id = 1");
    sql("INSERT INTO shop.t VALUES (3, 'c')");

    assertThat(info())
        .usingRecursiveComparison()
        .comparingOnlyFields("columns", "partitioning", "properties")
        .isEqualTo(before);
    assertThat(icebergRows()).containsExactlyInAnyOrder("1|a", "3|c");
    assertThat(rowsOn("dev")).containsExactly("1|a|y", "5000000000|null|x");
    assertThat(sql("FROM shop.t.branch_dev ORDER BY id")).isEqualTo(rowsOn("dev"));
    assertThat(sqlOn("dev", "SELECT count(*) FROM shop.t.data_files WHERE partition.g IS NOT NULL"))
        .containsExactly("2");

    merge("dev", "main");
    assertThat(columns()).isEqualTo("id bigint, v varchar, g varchar");
    assertThat(info().partitioning()).containsExactly("g");
    assertThat(info().properties()).containsEntry("owner", "ann");
    assertThat(icebergRows()).containsExactlyInAnyOrder("1|a|y", "3|c|null", "5000000000|null|x");
  }

  @Test
  void aPartitionColumnIsWidenedOnTheBranchAlone() {
    append("SELECT 1 AS id, 2 AS n", "truncate(5, id)", "bucket(4, n)");
    branch("dev");
    on("dev", () -> append("SELECT 5000000000 AS id, 6000000000 AS n"));
    append("SELECT 3 AS id, 4 AS n");
    sqlOn("dev", "DELETE FROM shop.t WHERE id = 1 AND n = 2");
    assertThat(sql("FROM shop.t WHERE id = 1 AND n = 2")).containsExactly("1|2");
    expire();
    merge("dev", "main");
    assertThat(icebergRows()).containsExactlyInAnyOrder("3|4", "5000000000|6000000000");
  }

  @Test
  void alteringMainReachesABranchThatHasColumnsOfItsOwn() {
    append("SELECT 1 AS id, 'a' AS v, {x: 1} AS s");
    branch("dev");
    on("dev", () -> append("SELECT 2 AS id, {x: 2, y: 'new'} AS s, true AS extra"));
    sql("ALTER TABLE shop.t RENAME COLUMN v TO w; ALTER TABLE shop.t ADD COLUMN s.z int");
    assertThat(sqlOn("dev", "SELECT w, s.y, s.z, extra FROM shop.t ORDER BY id"))
        .containsExactly("a|null|null|null", "null|new|null|true");

    sql("CALL fast_forward('shop.t', 'main', 'dev'); ALTER TABLE shop.t DROP COLUMN extra");
    branch("later");
    assertThat(on("later", this::columns))
        .isEqualTo(columns())
        .doesNotContain("extra")
        .contains("y varchar");
  }

  @Test
  void aColumnThatMainLosesByAnOverwriteKeepsItsValuesOnTheBranch() {
    append("SELECT 1 AS id, 10 AS v, 'g' AS gone");
    branch("dev");
    branch("idle");
    on("dev", () -> append("SELECT 2 AS id, 20 AS v"));
    overwrite("SELECT 9 AS id, 'text' AS v");
    assertThat(rowsOn("idle")).containsExactly("1|10|g");
    sqlOn("dev", "INSERT INTO shop.t VALUES (3, 30, 'h')");
    assertThat(rowsOn("dev")).containsExactly("1|10|g", "2|20|null", "3|30|h");

    merge("dev", "main");
    assertThat(icebergRows()).containsExactlyInAnyOrder("9|text", "2|20", "3|30");
    merge("main", "idle");
    assertThat(rowsOn("idle")).isEqualTo(rowsOn("main"));
  }

  @Test
  void aDifferenceShowsColumnsThatHaveNotReachedMain() {
    long base = append("SELECT 1 AS id").snapshot();
    branch("dev");
    long head = on("dev", () -> append("SELECT 2 AS id, 'x' AS extra")).snapshot();
    append("SELECT 3 AS id");
    assertThat(sql("FROM table_changes('shop.t', 'main', 'dev') ORDER BY id"))
        .containsExactly("2|x|INSERT", "3|null|DELETE");
    assertThat(sql("FROM table_changes('shop.t', %s, %s)".formatted(base, head)))
        .containsExactly("2|x|INSERT");
  }

  @Test
  void aTableIsNotDroppedFromUnderATagOrUnmergedChanges() {
    sql(START);
    branch("idle");
    branch("dev");
    apply(new RefOperation.Create("v1", false, "main"));
    sqlOn("dev", "DELETE FROM shop.t");
    assertThatThrownBy(() -> sql("DROP TABLE shop.t")).hasMessageContaining("DROP BRANCH \"dev\"");
    assertThatThrownBy(() -> sql("ALTER TABLE shop.t DROP BRANCH \"dev\"; DROP TABLE shop.t"))
        .hasMessageContaining("The tag v1 would lose shop.t");
    sql("ALTER TABLE shop.t DROP TAG v1; DROP TABLE shop.t");
    assertThat(sqlOn("idle", "SHOW TABLES")).isEmpty();
  }

  @Test
  void aTableCreatedOnABranchIsNotOnMainAndDoesNotShapeIt() {
    branch("dev");
    on("dev", () -> append("SELECT 'junk' AS id, 'x' AS g", "g"));
    assertThat(sql("SHOW TABLES")).isEmpty();
    assertThatThrownBy(() -> sql("FROM shop.t"))
        .hasMessageContaining("no table shop.t on main. It is on dev");
    assertThat(icebergRows()).isEmpty();

    append("SELECT 1 AS id, 2 AS g");
    assertThat(columns()).isEqualTo("id integer, g integer");
    assertThat(info().partitioning()).isEmpty();
    assertThat(icebergRows()).containsExactly("1|2");
    assertThat(rowsOn("dev")).containsExactly("junk|x");
    assertThatThrownBy(() -> merge("dev", "main")).hasMessageContaining("cannot hold the value");
  }

  @Test
  void aTableGoesWithTheOnlyBranchThatItIsOn() {
    branch("dev");
    sqlOn("dev", START);
    assertThatThrownBy(() -> apply(new RefOperation.Delete("dev", false)))
        .hasMessageContaining("changes of shop.t that no other branch has");
    RefOutcome deleted = apply(new RefOperation.Delete("dev", true));
    assertThat(lake.tables()).isEmpty();
    assertThatThrownBy(() -> rowsOn("dev")).hasMessageContaining("no branch or tag dev");

    apply(deleted.undo().orElseThrow());
    assertThat(rowsOn("dev")).containsExactly("1|a");
    assertThat(merge("dev", "main").sentence())
        .isEqualTo("Merges dev into main: shop.t is new on main.");
    assertThat(icebergRows()).containsExactly("1|a");
    assertThat(info().properties()).doesNotContainKey("tarn.off-main");
  }

  @Test
  void aTableCreatedOnMainLaterIsNotOnTheBranchUntilMerged() {
    branch("dev");
    branch("other");
    sql(START + "; CREATE TABLE shop.empty (n int)");
    assertThat(sqlOn("dev", "SHOW TABLES")).isEmpty();
    merge("main", "dev");
    assertThat(sqlOn("dev", "SHOW TABLES")).containsExactly("shop|empty", "shop|t");
    assertThat(rowsOn("dev")).containsExactly("1|a");

    sqlOn("other", "CREATE TABLE shop.t AS SELECT 2 AS id, 'b' AS v");
    assertThat(rowsOn("other")).containsExactly("2|b");
    merge("other", "main");
    assertThat(icebergRows()).containsExactlyInAnyOrder("1|a", "2|b");
  }

  @Test
  void tagsAreReadOnlyAndBranchesStartAtThem() {
    sql(START + "; CREATE TABLE shop.empty (n int)");
    apply(new RefOperation.Create("v1", false, "main"));
    sql("INSERT INTO shop.t VALUES (2, 'b'); INSERT INTO shop.empty VALUES (1)");
    apply(new RefOperation.Create("fix", true, "v1"));
    for (String ref : List.of("v1", "fix")) {
      assertThat(rowsOn(ref)).containsExactly("1|a");
      assertThat(sqlOn(ref, "FROM shop.empty")).isEmpty();
    }
    assertThatThrownBy(() -> sqlOn("v1", "DELETE FROM shop.t")).hasMessageContaining("v1 is a tag");
    assertThatThrownBy(() -> merge("main", "v1")).hasMessageContaining("v1 is a tag");
    assertThat(merge("fix", "main").merges()).isEmpty();
    assertThat(lake.view().refs()).extracting(LakeRef::name).containsExactly("main", "fix", "v1");
  }

  @Test
  void whatAllBranchesWouldFeelIsRefused() {
    sql(START);
    branch("dev");
    TableInfo before = info();
    for (String statement :
        List.of(
            "ALTER TABLE shop.t ADD COLUMN n int",
            "ALTER TABLE shop.t RENAME TO shop.u",
            "ALTER TABLE shop.t CREATE TAG x",
            "DROP TABLE shop.t",
            "INSERT INTO shop.t.branch_main VALUES (2, 'b')",
            "CALL fast_forward('shop.t', 'main', 'dev')",
            "CALL merge_branch('dev', 'main')",
            "CALL add_files('shop.t', 'data')")) {
      assertThatThrownBy(() -> sqlOn("dev", statement))
          .as(statement)
          .hasMessageContaining("cannot run on the branch dev, since");
    }
    assertThatThrownBy(
            () ->
                on(
                    "dev",
                    () -> commit(withProperties(Map.of("format-version", "3")), "SELECT 1 AS id")))
        .hasMessageContaining("cannot change on a branch");
    assertThat(info()).isEqualTo(before);
  }

  @Test
  void replacingAndRollingBackConcernTheBranchAlone() {
    sql(START);
    branch("dev");
    long first = info().currentSnapshot().orElseThrow();
    sqlOn("dev", "CREATE OR REPLACE TABLE shop.t AS SELECT 'z' AS only");
    assertThat(rowsOn("dev")).containsExactly("z");
    assertThat(icebergRows()).containsExactly("1|a");
    sql("INSERT INTO shop.t VALUES (2, 'b')");
    sqlOn("dev", "CALL rollback_to_snapshot('shop.t', %s)".formatted(first));
    assertThat(rowsOn("dev")).containsExactly("1|a");
    assertThat(sqlOn("dev", "FROM shop.t TIMESTAMP AS OF '2100-01-01'")).containsExactly("1|a");
    assertThat(rowsOn("main")).containsExactly("1|a", "2|b");
  }

  @Test
  void aBranchOfSingleTablesReadsTheOthersFromMain() {
    sql(START + "; CREATE TABLE shop.u AS SELECT 1 AS n; ALTER TABLE shop.u CREATE BRANCH side");
    assertThat(rowsOn("side")).containsExactly("1|a");
    sqlOn("side", "INSERT INTO shop.t VALUES (2, 'b')");
    assertThat(rowsOn("side")).containsExactly("1|a", "2|b");
    assertThat(rowsOn("main")).containsExactly("1|a");
    assertThatThrownBy(() -> branch("side"))
        .hasMessageContaining("shop.t has a branch side already");
  }

  @Test
  void aWriteToABranchThatIsDeletedMeanwhileIsAConflict() {
    sql(START);
    branch("dev");
    try (LakeTransaction late = on("dev", this::begin)) {
      stage(late, appending(TABLE), "SELECT 2 AS id");
      apply(new RefOperation.Delete("dev", false));
      assertThatThrownBy(late::commit).hasMessageContaining("dropped its branch dev");
    }
  }

  @Test
  void twoWritersMayAddDifferentColumnsAtOnce() {
    sql(START);
    branch("dev");
    try (LakeTransaction late = on("dev", this::begin)) {
      stage(late, appending(TABLE), "SELECT 2 AS id, 'mine' AS a");
      append("SELECT 3 AS id, 'theirs' AS b");
      late.commit();
    }
    merge("dev", "main");
    assertThat(icebergRows())
        .containsExactlyInAnyOrder("1|a|null|null", "2|null|null|mine", "3|null|theirs|null");
  }

  @Test
  void namesAreChecked() {
    for (String name : List.of("", "12", "a b", "-x")) {
      assertThatThrownBy(() -> branch(name)).hasMessageContaining("cannot name a branch");
    }
    branch("feature/one");
    assertThatThrownBy(() -> branch("main")).hasMessageContaining("already");
    assertThatThrownBy(() -> merge("feature/on", "main"))
        .hasMessageContaining("Did you mean feature/one?");
  }

  @Test
  void replacedColumnsAreMergedAfterACompactionAsWithoutIt() {
    append("SELECT 1 AS id, 10 AS v, 'g' AS gone");
    branch("dev");
    on("dev", () -> overwrite("FROM (VALUES (8, 'x'), (9, 'y')) AS t(id, v)"));
    sqlOn("dev", "DELETE FROM shop.t WHERE id = 8");
    compact("main");
    expire();

    RefOutcome merged = merge("dev", "main");

    assertThat(columns()).isEqualTo("id integer, v varchar");
    assertThat(icebergRows()).containsExactly("9|y");
    assertThat(merge("dev", "main").tables()).isEmpty();
    apply(merged.undo().orElseThrow());
    assertThat(icebergRows()).containsExactly("1|10|g");
  }

  @Test
  void theKeyPropertyPairsADiffAndFollowsItsColumn() {
    sql("CREATE TABLE shop.t TBLPROPERTIES ('tarn.key' = 'Code') AS SELECT 1 AS code, 'a' AS v");
    branch("dev");
    sqlOn("dev", "UPDATE shop.t SET v = 'b'");
    sql("ALTER TABLE shop.t RENAME COLUMN code TO sku; UPDATE shop.t SET v = 'c'");

    assertThat(sql("SELECT _change_type FROM table_diff('shop.t', 'main', 'dev')"))
        .containsExactlyInAnyOrder("UPDATE_BEFORE", "UPDATE_AFTER");
    assertThatThrownBy(() -> merge("dev", "main")).hasMessageContaining("by the key sku");
    assertThatThrownBy(() -> sql("ALTER TABLE shop.t DROP COLUMN sku"))
        .hasMessageContaining("tarn.key");
  }

  @Test
  void icebergReadsEachBranchOfATableWhoseBranchHasColumnsOfItsOwn() {
    sql(START);
    branch("dev");
    on("dev", () -> append("SELECT 5000000000 AS id, 'x' AS g", "g"));
    sqlOn("dev", "UPDATE shop.t SET g = 'y' WHERE id = 1");

    try (IcebergReader reader = IcebergReader.open(folder)) {
      Table table = reader.table("shop.t");
      assertThat(table.spec().isUnpartitioned()).isTrue();
      assertThat(reader.rows("shop.t")).containsExactly("1|a");
      assertThat(reader.rows("shop.t", table.refs().get("dev").snapshotId()))
          .containsExactlyInAnyOrder("1|a|y", "5000000000|null|x");
    }
  }
}
