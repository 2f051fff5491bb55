package dev.tarn.app.ide.details;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.project.EditorTab;
import dev.tarn.app.ide.prompt.Proposal;
import dev.tarn.app.ide.testing.LakeProject;
import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.TableDetails;
import dev.tarn.engine.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class TableActionTest extends LakeProject {
  private static final TableName TABLE = TableName.parse("shop.t");

  @BeforeEach
  void createTable() {
    sql(
        """
        CREATE TABLE shop.t (id int, price decimal(6,2), ts timestamp, home struct<city: string>);
        INSERT INTO shop.t VALUES (1, 1.50, '2026-03-01 08:30', {city: 'Oslo'})\
        """);
  }

  @Test
  void columnsAreAddedRenamedWidenedDescribedAndDroppedAtAnyDepth() {
    act(
        TableAction.ADD_COLUMN,
        "home",
        "Name",
        "post \"code\"",
        "Type",
        "int",
        "Comment",
        "it's; new");
    act(TableAction.WIDEN_COLUMN, "home.\"post \"\"code\"\"\"");
    act(TableAction.WIDEN_COLUMN, "price", "Digits", "12");
    act(TableAction.RENAME_COLUMN, "home.city", "New name", "select");
    act(TableAction.COMMENT_COLUMN, "id", "Comment", "from the till");
    act(TableAction.DROP_COLUMN, "ts");

    assertThat(details().fields())
        .filteredOn(field -> !(field.type() instanceof DataType.Struct))
        .extracting(field -> field.name() + " " + field.type().label() + " " + field.comment())
        .containsExactly(
            "id integer from the till",
            "price decimal(12,2) ",
            "home.select varchar ",
            "home.post \"code\" bigint it's; new");
  }

  @Test
  void aMistakeIsExplainedBeforeItCanBeConfirmed() {
    TableAction.ADD_COLUMN.start(project, TABLE);
    assertThat(dialog().proposal().get()).isEmpty();
    assertRefused(fill("Name", "id"), "id");
    assertRefused(fill("Name", "x", "Type", "intt"), "intt");
    assertRefused(fill("Type", "int; DROP TABLE shop.t"), "semicolon");
    dialog().confirm();
    assertThat(details().info().columns()).hasSize(4);
  }

  @Test
  void aDefinitionCannotBeChangedFromABranch() {
    act(TableAction.CREATE_BRANCH, "", "Name", "dev");
    project.lake().checkOut("dev");
    TableAction.DROP_COLUMN.start(project, TABLE);
    assertRefused(fill(), "Run it on main");
  }

  @Test
  void partitionsAreListedAsThePartitioningEvolves() {
    assertThat(partitions()).singleElement().asString().startsWith("1|1|");
    act(TableAction.ADD_PARTITION_FIELD, "", "Partition by", "month(ts)");
    sql("INSERT INTO shop.t (id, ts) VALUES (2, '1969-12-31 23:10'), (3, '1969-12-01 00:00')");
    act(TableAction.REPLACE_PARTITION_FIELD, "", "Replace it with", "hour(ts)");
    sql("INSERT INTO shop.t (id, ts) VALUES (4, '2026-03-01 08:30')");
    act(TableAction.DROP_PARTITION_FIELD, "");

    assertThat(partitions())
        .map(row -> row.replaceFirst("(\\|[^|]*){4}$", ""))
        .containsExactly("1969-12|null|1|2", "null|2026-03-01 08:00:00|1|1", "null|null|1|1");
  }

  @Test
  void theSortOrderIsShownAsItWasTyped() {
    String order = "id DESC, day(ts) NULLS LAST, price DESC NULLS FIRST";
    act(TableAction.SET_ORDER, "", "Sort by", order);
    TableAction.SET_ORDER.start(project, TABLE);
    assertThat(dialog().text("Sort by").get()).isEqualTo(order);
    confirm("Sort by", "");
    assertThat(details().order()).isEmpty();
  }

  @Test
  void propertiesAreSetAndRemoved() {
    TableAction.SET_PROPERTY.start(project, TABLE, "write.delete.mode");
    assertRefused(fill("Value", "sometimes"), "copy-on-write");
    confirm("Value", "copy-on-write");
    assertThat(details().info().properties()).containsEntry("write.delete.mode", "copy-on-write");
    act(TableAction.REMOVE_PROPERTY, "write.delete.mode");
    assertThat(details().info().properties()).doesNotContainKey("write.delete.mode");
  }

  @Test
  void retentionIsSetAndClearedWithoutMovingTheBranch() {
    act(
        TableAction.CREATE_BRANCH,
        "",
        "Name",
        "my-fix",
        "Keep it for",
        "36h",
        "Keep at least",
        "3");
    String retention =
        "SELECT max_reference_age_in_ms, min_snapshots_to_keep, max_snapshot_age_in_ms FROM"
            + " shop.t.refs WHERE name = 'my-fix'";
    assertThat(sql(retention)).containsExactly("129600000|3|null");

    TableAction.SET_RETENTION.start(project, TABLE, "my-fix");
    fill("Keep it for", "", "Keep snapshots for", "1m");
    sqlOn("my-fix", "INSERT INTO shop.t (id) VALUES (2)");
    confirm();

    assertThat(sql(retention)).containsExactly("null|3|60000");
    assertThat(sqlOn("my-fix", "SELECT count(*) FROM shop.t")).containsExactly("2");
    TableAction.DELETE_REF.start(project, TABLE);
    assertThat(fill().summary()).contains("1 snapshot");
    confirm();
    assertThat(details().retention()).containsOnlyKeys("main");
  }

  @Test
  void compactionKeepsToItsBranchAndFilterAndPlanningChangesNothing() {
    act(TableAction.ADD_PARTITION_FIELD, "", "Partition by", "id");
    sql(
        "INSERT INTO shop.t (id) VALUES (7), (8);".repeat(3)
            + "ALTER TABLE shop.t CREATE BRANCH dev");
    TableDetails before = details();

    TableAction.COMPACT.start(project, TABLE);
    assertRefused(fill("Only where", "idd = 7"), "idd");
    assertThat(fill("Only where", "id = 7", "Branch", "dev").facts().getFirst().getValue())
        .startsWith("3 data files");
    assertThat(details()).isEqualTo(before);
    confirm();

    assertThat(sqlOn("dev", "SELECT count(*) FROM shop.t.files")).containsExactly("5");
    assertThat(sql("SELECT count(*) FROM shop.t.files")).containsExactly("7");
  }

  @Test
  void deleteFilesAndManifestsAreRewrittenAfterTheirPlans() {
    sql("INSERT INTO shop.t (id) FROM range(10, 20)");
    sql("DELETE FROM shop.t WHERE id = 11; DELETE FROM shop.t WHERE id = 12");
    List<String> rows = sql("FROM shop.t");
    TableAction.REWRITE_DELETES.start(project, TABLE);
    assertThat(fill().work()).isEmpty();
    assertThat(fill("Rewrite them all, also where little is gained", "true").summary())
        .contains("2 delete files");
    confirm();
    assertThat(sql("SELECT record_count FROM shop.t.delete_files")).containsExactly("2");

    TableAction.REWRITE_MANIFESTS.start(project, TABLE);
    confirm();
    assertThat(sql("SELECT content FROM shop.t.manifests ORDER BY 1")).containsExactly("0", "1");
    assertThat(sql("FROM shop.t")).isEqualTo(rows);
  }

  @Test
  void expiryDeletesNoMoreThanItsPlanShowed() {
    sql("INSERT INTO shop.t (id) VALUES (2)");
    TableAction.EXPIRE.start(project, TABLE);
    assertThat(fill("Older than", "0s").listings().getFirst().rows().values()).hasSize(1);
    sql("INSERT INTO shop.t (id) VALUES (3)");

    dialog().confirm();
    assertThat(dialog().error().get()).contains("nothing was deleted");
    assertThat(details().info().snapshots()).hasSize(3);
    assertThat(fill().listings().getFirst().rows().values()).hasSize(2);
    confirm();
    assertThat(details().info().snapshots()).hasSize(1);
  }

  @Test
  void orphansAreListedBeforeTheyGo() throws IOException {
    Path orphan = Files.writeString(folder.resolve("lake/shop/t/data/stray.parquet"), "x");
    Files.setLastModifiedTime(orphan, FileTime.from(Instant.EPOCH));

    TableAction.REMOVE_ORPHANS.start(project, TABLE);
    assertThat(lines(fill().listings().getFirst().rows()))
        .containsExactly("lake/shop/t/data/stray.parquet");
    assertThat(orphan).exists();
    confirm();
    assertThat(orphan).doesNotExist();
  }

  @Test
  void aTabFollowsARenameAndADroppedTableCanBeRegisteredAgain() {
    project.tabs().openTable(TABLE);
    act(TableAction.RENAME, "", "New name", "shop.u");
    assertThat(project.tabs().all()).extracting(EditorTab::title).containsExactly("shop.u");
    String metadata = sql("SELECT max(file) FROM shop.u.metadata_log_entries").getFirst();

    TableAction.DROP.start(project, TableName.parse("shop.u"));
    assertThat(fill().summary()).contains("1 snapshot, 1 branch and 0 tags");
    confirm();
    assertThat(project.tabs().all()).isEmpty();
    assertThat(project.contents().get().tables()).isEmpty();

    ImportRequests.registerTable(project);
    confirm("Metadata file", metadata, "Table", "back.t");
    assertThat(sql("SELECT id FROM back.t")).containsExactly("1");
    assertThat(project.tabs().all()).extracting(EditorTab::title).containsExactly("back.t");
  }

  @Test
  void parquetFilesAreAddedWhereTheyLie() {
    try (Database database =
            Database.open(ZoneOffset.UTC, home.resolve("spill"), Optional.empty());
        Session session = database.session(new Cancellation())) {
      session.execute(
          "COPY (SELECT 9 AS id) TO " + Sql.text(folder.resolve("data/it's.parquet").toString()));
    }
    ImportRequests.addFiles(project);
    assertThat(confirm("Folder or file", "data/it's.parquet")).contains("added files count 1");
    assertThat(sql("SELECT id FROM shop.t")).containsExactly("1", "9");
  }

  private void act(TableAction action, String picked, String... fields) {
    action.start(project, TABLE, picked);
    confirm(fields);
  }

  private TableDetails details() {
    return project.workspace().lake().view().details(TABLE);
  }

  private List<String> partitions() {
    return lines(
        Partitions.read(project.workspace(), details(), RowRequest.first(10), new Cancellation()));
  }

  private static void assertRefused(Proposal plan, String words) {
    assertThat(plan.work()).isEmpty();
    assertThat(plan.summary()).contains(words);
  }
}
