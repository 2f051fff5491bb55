package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowKey;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.travel.Comparison;
import dev.tarn.engine.travel.Tally;
import dev.tarn.engine.travel.TimeTravel;
import dev.tarn.engine.travel.TracedRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RowHistoryTest extends ScriptFixture {
  private static final RowRequest ALL = RowRequest.first(100);

  private final Cancellation never = new Cancellation();

  @Test
  void theBestKeyIsFoundAndSurvivesARename() {
    sql("CREATE TABLE shop.t AS SELECT 1 AS code, 2 AS n, 'a' AS v");
    assertThat(key()).isEqualTo("no key");
    sql("ALTER TABLE shop.t RENAME COLUMN n TO id");
    assertThat(key()).isEqualTo("id (guessed from its name)");
    sql("ALTER TABLE shop.t SET TBLPROPERTIES ('format-version' = '3')");
    assertThat(key()).isEqualTo("row ids");
    sql(
        "MERGE INTO shop.t USING (SELECT 1 AS c) s ON t.code = s.c WHEN MATCHED THEN UPDATE SET v ="
            + " 'b'");
    sql("ALTER TABLE shop.t RENAME COLUMN code TO sku");
    assertThat(key()).isEqualTo("sku (the key of its upserts and merges)");
    alter(
        table ->
            table
                .updateSchema()
                .allowIncompatibleChanges()
                .requireColumn("v")
                .setIdentifierFields("v")
                .commit());
    assertThat(key()).isEqualTo("v (the table's identifier)");
    assertThatThrownBy(() -> lake.view().history(TABLE).key(TableVersion.CURRENT, List.of("skv")))
        .hasMessage("shop.t has no column skv to be its key. Did you mean sku?");
  }

  @Test
  void rowIdsPairRowsThatHaveNoKey() {
    sql(
        """
        CREATE TABLE shop.t TBLPROPERTIES ('format-version' = '3', 'write.update.mode' = 'copy-on-write')
        AS FROM (VALUES ('a', 1), ('b', 2), ('b', 2), ('c', 3)) AS v(name, n);
        UPDATE shop.t SET name = 'z', n = NULL WHERE n = 1\
        """);
    assertThat(lastChanges(ALL)).containsExactly("~ a → z 1 → null");
    sql("UPDATE shop.t SET n = 9 WHERE name = 'z'");
    RowKey key = lake.view().history(TABLE).key(TableVersion.CURRENT, List.of());
    assertThat(
            texts(
                travel()
                    .history(
                        TableVersion.CURRENT, key, Map.of("name", Optional.of("a")), 9, never)))
        .containsExactly("~ z null → 9", "~ a → z 1 → null", "+ a 1");

    sql("INSERT OVERWRITE shop.t SELECT DISTINCT * FROM shop.t");
    assertThat(lastChanges(ALL)).containsExactly("- b 2");
  }

  @Test
  void aKeyThatRepeatsPairsNothingAndSortingKeepsPairsWhole() {
    sql(
        """
        CREATE TABLE shop.t AS FROM (VALUES (1, 1), (1, 2), (2, 3), (NULL, 4), (3, 9)) AS v(id, n);
        UPDATE shop.t SET n = 20 - n\
        """);
    assertThat(lastChanges(new RowRequest(6, Optional.of(new RowRequest.Sort("n", true)))))
        .containsExactly("+ 1 19", "+ 1 18", "~ 2 3 → 17", "~ null 4 → 16", "~ 3 9 → 11", "- 1 2");
    assertThat(last().tally(never)).isEqualTo(new Tally(2, 3, 2));
    // The old rows' file cannot pass this filter, and must still be read.
    assertThat(sql("SELECT _change_type FROM table_history('shop.t') WHERE n = 17"))
        .containsExactly("UPDATE_AFTER");
    assertThat(
            sql(
                "SELECT n, _change_type FROM table_diff('shop.t', %s, 'main', 'id') WHERE id = 3 ORDER BY n"
                    .formatted(snapshot(0))))
        .containsExactly("9|UPDATE_BEFORE", "11|UPDATE_AFTER");
  }

  @Test
  void equalRowsAreEachBlamedOnTheirOwnCommitThroughACompaction() {
    sql(
        """
        CREATE TABLE shop.t AS SELECT 'x' AS _commit, [1, NULL] AS list;
        INSERT INTO shop.t VALUES ('x', [1, NULL]), ('y', NULL);
        CALL rewrite_data_files(table => 'shop.t', options => map('rewrite-all', 'true'))\
        """);
    assertThat(sql("SELECT _commit, __commit FROM table_blame('shop.t') ORDER BY ALL"))
        .containsExactly("x|1", "x|2", "y|2");
    assertThat(lastChanges(ALL)).isEmpty();
    assertThat(
            sql(
                "SELECT DISTINCT b._committed_at = s.committed_at FROM table_blame('shop.t') b JOIN"
                    + " shop.t.snapshots s ON s.snapshot_id = b._snapshot_id"))
        .containsExactly("true");
  }

  @Test
  void rowsFromExpiredCommitsAreBlamedOnNone() {
    sql(
        "CREATE TABLE shop.t AS SELECT 1 AS id; INSERT INTO shop.t VALUES (2); INSERT INTO shop.t"
            + " VALUES (3)");
    long first = snapshot(0);
    alter(table -> table.expireSnapshots().expireSnapshotId(first).commit());

    assertThat(sql("SELECT id, _commit, _snapshot_id FROM table_blame('shop.t')"))
        .containsExactly("1|0|null", "2|1|" + snapshot(0), "3|2|" + snapshot(1));
  }

  @Test
  void aPageReadsOnlyItsOwnFilesAndNamesOneThatIsMissing() throws IOException {
    append("SELECT range AS id FROM range(5)");
    Path oldest = Path.of(dataFiles().getFirst().location());
    append("SELECT range AS id FROM range(5, 10)");
    append("SELECT range AS id FROM range(10, 15)");
    sql("DELETE FROM shop.t WHERE id BETWEEN 11 AND 14");
    Files.delete(oldest);

    Rows page = travel().rows(TableVersion.CURRENT, RowRequest.first(2), true, never);
    assertThat(page.values()).containsExactly(List.of("10"), List.of("5"));
    assertThat(page.more()).isTrue();
    assertThatThrownBy(() -> travel().rows(TableVersion.CURRENT, ALL, true, never))
        .hasMessageContaining(oldest.getFileName().toString());
  }

  @Test
  void aPinnedQueryReadsTheVersionAndCannotWrite() {
    sql("CREATE TABLE shop.t AS SELECT 1 AS id; INSERT INTO shop.t VALUES (2)");
    TableVersion first = new TableVersion.Named("" + snapshot(0));

    assertThat(
            travel()
                .query(
                    "SELECT max(id), (SELECT max(id) FROM shop.t VERSION AS OF 'main') FROM shop.t",
                    first,
                    lake.view(),
                    ALL,
                    never)
                .values())
        .containsExactly(List.of("1", "2"));
    assertThatThrownBy(() -> travel().query("DELETE FROM shop.t", first, lake.view(), ALL, never))
        .isInstanceOf(TarnException.class);
    assertThat(rows()).hasSize(2);
  }

  @Test
  void mistakesNameTheirRemedy() {
    sql("CREATE TABLE shop.t (id int)");
    assertThat(sql("FROM table_blame('shop.t')")).isEmpty();
    assertThat(sql("FROM table_history('shop.t')")).isEmpty();
    assertThatThrownBy(() -> sql("FROM table_blame()"))
        .hasMessageStartingWith("Write table_blame('namespace.table'");
    assertThatThrownBy(
            () ->
                travel()
                    .history(
                        TableVersion.CURRENT,
                        RowKey.NONE,
                        Map.of("id", Optional.of("1' OR true")),
                        9,
                        never))
        .hasMessage("“1' OR true” is not a value of id, which is of type integer.");
  }

  private TimeTravel travel() {
    return new TimeTravel(lake.view(), TABLE, temporary, database::session);
  }

  private String key() {
    return lake.view().history(TABLE).key(TableVersion.CURRENT, List.of()).describe();
  }

  private long snapshot(int place) {
    return info().snapshots().get(place).id();
  }

  private Comparison last() {
    TableVersion parent = new TableVersion.Named("" + info().ancestry().get(1).id());
    return travel().compare(Optional.of(parent), TableVersion.CURRENT, List.of());
  }

  private List<String> lastChanges(RowRequest request) {
    return texts(last().first(request, never));
  }

  private static List<String> texts(TracedRows rows) {
    return rows.rows().stream().map(RowHistoryModelTest::text).toList();
  }
}
