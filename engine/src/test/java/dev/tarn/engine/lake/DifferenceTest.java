package dev.tarn.engine.lake;

import static dev.tarn.engine.lake.IcebergWriter.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.lake.IcebergWriter.Place;
import dev.tarn.engine.table.ColumnChange;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

/** The changes between versions, against the difference of what Iceberg reads in each. */
class DifferenceTest extends ScriptFixture {
  private List<String> changes(Object from, Object to) {
    return sql("FROM table_changes('shop.t', '%s', '%s') ORDER BY ALL".formatted(from, to));
  }

  @Test
  void anyTwoSnapshotsDifferByExactlyTheirChanges() throws IOException {
    append("SELECT CAST(range % 4 AS INTEGER) AS id, 'a' AS v FROM range(8)");
    Random random = new Random(3);
    Map<Long, List<String>> states = new LinkedHashMap<>();
    try (IcebergReader other = IcebergReader.open(folder)) {
      Table table = other.table("shop.t");
      for (int step = 0; step < 12; step++) {
        change(step, table, other, random);
        states.put(table.currentSnapshot().snapshotId(), other.rows("shop.t"));
      }
    }
    List<Long> ids = List.copyOf(states.keySet());
    for (int pair = 0; pair < 40; pair++) {
      long from = ids.get(pair < 11 ? pair : random.nextInt(ids.size()));
      long to = ids.get(pair < 11 ? pair + 1 : random.nextInt(ids.size()));
      List<String> expected = new ArrayList<>();
      List<String> added = new ArrayList<>(states.get(to));
      for (String row : states.get(from)) {
        if (!added.remove(row)) {
          expected.add(row + "|DELETE");
        }
      }
      added.forEach(row -> expected.add(row + "|INSERT"));
      assertThat(changes(from, to)).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  private void change(int step, Table table, IcebergReader other, Random random)
      throws IOException {
    IcebergWriter writer = IcebergWriter.of(table);
    Schema schema = table.schema();
    List<DataFile> files = dataFiles();
    if (step == 7) {
      RewriteFiles compaction =
          table.newRewrite().validateFromSnapshot(table.currentSnapshot().snapshotId());
      files.forEach(compaction::deleteFile);
      compaction.addFile(writer.data(schema, other.records("shop.t"))).commit();
    } else if (step % 4 == 0) {
      List<Record> rows =
          random
              .ints(6, 0, 5)
              .mapToObj(id -> record(schema.asStruct(), id == 4 ? null : id, "a"))
              .toList();
      table.newAppend().appendFile(writer.data(schema, rows)).commit();
    } else if (step % 4 == 3) {
      Schema key = schema.select("id");
      List<Record> keys = List.of(record(key.asStruct(), random.nextInt(4)));
      table.newRowDelta().addDeletes(writer.equalityDeletes(key, List.of(1), keys)).commit();
    } else {
      List<Place> places =
          files.stream().map(file -> new Place(file, random.nextLong(file.recordCount()))).toList();
      table.newRowDelta().addDeletes(writer.positionDeletes(places)).commit();
    }
  }

  @Test
  void filesThatBothVersionsHaveAreNotRead() throws IOException {
    TableChange first = append("SELECT 1 AS id, 'x' AS _change_type");
    Path shared = Path.of(dataFiles().getFirst().location());
    append("SELECT 2 AS id");
    Files.delete(shared);
    assertThat(changes(first.snapshot(), "main")).containsExactly("2|null|INSERT");
    assertThat(
            sql(
                """
                SELECT c.id, __change_type FROM Table_Changes('shop.t', 'main',
                  (SELECT max(parent_id) FROM shop.t.snapshots)) AS c WHERE c.id = 2
                """))
        .containsExactly("2|DELETE");
  }

  @Test
  void changesOfColumnsAreListedAndChangeNoRow() {
    long first = append("SELECT 1 AS id, {'a': 1, 'b': [2]} AS s, 'x' AS old").snapshot();
    alter(
        table ->
            table
                .updateSchema()
                .deleteColumn("old")
                .updateColumn("id", Types.LongType.get())
                .renameColumn("s.a", "c")
                .moveFirst("s")
                .commit());
    overwrite("SELECT {'c': 1, 'b': [2]} AS s, 1 AS id, CAST(NULL AS DATE) AS fresh");
    assertThat(changes(first, "main")).isEmpty();
    assertThat(changes("main", first)).isEmpty();
    assertThat(
            lake.view()
                .columnChanges(TABLE, new TableVersion.Named("" + first), TableVersion.CURRENT))
        .containsExactly(
            new ColumnChange.Dropped("old", Simple.VARCHAR),
            new ColumnChange.Renamed("s.a", "s.c"),
            new ColumnChange.Retyped("id", Simple.INTEGER, Simple.BIGINT),
            new ColumnChange.Added("fresh", Simple.DATE),
            new ColumnChange.Reordered(""));
  }

  @Test
  void aReplacedColumnIsComparedWithItsPredecessor() {
    long first = append("SELECT range AS id, 5 AS n FROM range(2)").snapshot();
    alter(table -> table.updateSchema().deleteColumn("n").commit());
    append("SELECT 1 AS id, CAST(5 AS BIGINT) AS n");
    assertThat(changes(first, "main"))
        .containsExactly("0|5|DELETE", "0|null|INSERT", "1|null|INSERT");
    sql("REPLACE TABLE shop.t AS SELECT range AS id, 5 AS n FROM range(3)");
    assertThat(changes(first, "main")).containsExactly("2|5|INSERT");
  }

  @Test
  void wrongArgumentsAreExplained() {
    append("SELECT 1 AS id");
    assertThatThrownBy(() -> changes(7, "main")).hasMessageContaining("has no snapshot 7");
    assertThatThrownBy(() -> sql("FROM table_changes('shop.t', 1)"))
        .hasMessageContaining("Write table_changes('namespace.table', A, B)");
    assertThatThrownBy(() -> sql("FROM table_changes('shop.t', NULL, 'main')"))
        .hasMessageContaining("not NULL");
  }
}
