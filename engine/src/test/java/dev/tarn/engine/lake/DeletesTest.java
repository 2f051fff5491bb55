package dev.tarn.engine.lake;

import static dev.tarn.engine.lake.IcebergWriter.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.lake.IcebergWriter.Place;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Reading the delete files that Iceberg's own writers make. */
class DeletesTest extends LakeFixture {
  private IcebergReader other;

  @AfterEach
  void closeOther() {
    other.close();
  }

  private Table create(int format, String query, String... partitionBy) {
    commit(withProperties(Map.of("format-version", "" + format), partitionBy), query);
    other = IcebergReader.open(folder);
    return other.table(TABLE.toString());
  }

  private static DeleteFile deleteWhere(IcebergWriter writer, String column, Object value)
      throws IOException {
    Schema key = writer.table().schema().select(column);
    return writer.equalityDeletes(
        key,
        List.of(key.findField(column).fieldId()),
        List.of(record(key.asStruct(), new Object[] {value})));
  }

  @Test
  void randomChangesReadAsIcebergReadsThem() throws IOException {
    Table table = create(2, "SELECT 0 AS id, 'a' AS g, 0 AS step", "g");
    Random random = new Random(7);
    List<DataFile> written = new ArrayList<>();
    for (int step = 1; step <= 24; step++) {
      if (step == 16) {
        table.updateSpec().removeField("g").commit();
      }
      String group = random.nextBoolean() ? "a" : "b";
      IcebergWriter writer = step < 16 ? IcebergWriter.of(table, group) : IcebergWriter.of(table);
      List<Record> rows = new ArrayList<>();
      for (int i = 0; i < 9; i++) {
        Integer id = random.nextInt(6) == 0 ? null : random.nextInt(12);
        rows.add(record(table.schema().asStruct(), id, group, step * 100 + i));
      }
      DataFile data = writer.data(table.schema(), rows);
      written.add(data);
      List<Place> places =
          written.stream()
              .filter(file -> random.nextInt(3) == 0 || file.equals(data))
              .filter(file -> file.partition().toString().equals(data.partition().toString()))
              .map(file -> new Place(file, random.nextInt(9)))
              .toList();
      table
          .newRowDelta()
          .addRows(data)
          .addDeletes(writer.positionDeletes(places))
          .addDeletes(deleteWhere(writer, "id", step % 5 == 0 ? null : random.nextInt(12)))
          .commit();
      if (step % 4 == 0) {
        assertThat(rows()).containsExactlyInAnyOrderElementsOf(icebergRows());
      }
    }
    assertThat(session.list(scan().sql(RowFilter.ANY), row -> row.getInt(3))).isSorted();
    assertThat(scan().rowCount()).isEmpty();
    String pruned = scan().sql(new RowFilter.Compare("g", RowFilter.Operator.EQUAL, "b"));
    assertThat(rows(pruned))
        .containsExactlyElementsOf(rows().stream().filter(row -> row.contains("|b|")).toList());
  }

  @Test
  void vectorsKeepOrderAndLineage() {
    Table table = create(3, "SELECT range AS file_row_number FROM range(300000)");
    DataFile first = dataFiles().getFirst();
    append("SELECT range AS file_row_number FROM range(300000, 300003)");
    DataFile second =
        dataFiles().stream().filter(file -> file.recordCount() == 3).findFirst().orElseThrow();
    table.refresh();
    RowDelta delta = table.newRowDelta();
    IcebergWriter.of(table)
        .vectors(
            List.of(
                new Place(first, 0),
                new Place(first, 9),
                new Place(first, 299_999),
                new Place(second, 1)))
        .forEach(delta::addDeletes);
    delta.commit();

    List<Long> gone = List.of(0L, 9L, 299_999L, 300_001L);
    assertThat(session.list(scan().sql(RowFilter.ANY), row -> row.getLong(1)))
        .isEqualTo(LongStream.range(0, 300_003).boxed().filter(n -> !gone.contains(n)).toList());
    TableState state =
        TableState.of(((PinnedView) lake.view()).find(TABLE).orElseThrow(), TableVersion.CURRENT);
    try (Scanner scanner = new Scanner()) {
      String located = scanner.locatedSql(state, scanner.plan(state, RowFilter.ANY));
      assertThat(rows("FROM (" + located + ") WHERE file_row_number > 299997"))
          .containsExactly(
              "299998|0|299998|299998|1", "300000|1|0|300000|2", "300002|1|2|300002|2");
      assertThat(rows("FROM (%s) WHERE \"%s\" = 1".formatted(located, Scanner.FILE)))
          .containsExactly("300000|1|0|300000|2", "300002|1|2|300002|2");
      assertThat(session.describe(scanner.locatedSql(state, List.of())))
          .isEqualTo(session.describe(located));
    }
  }

  @Test
  void equalityDeletesOutliveTheirColumnAndTheirPartitionsColumn() throws IOException {
    Table table =
        create(2, "FROM (VALUES (1, 'a', 'x'), (2, 'a', 'y'), (1, 'b', 'z')) t(id, g, v)", "g");
    table.newRowDelta().addDeletes(deleteWhere(IcebergWriter.of(table, "a"), "id", 1)).commit();
    table.updateSpec().removeField("g").commit();
    table.updateSchema().deleteColumn("id").deleteColumn("g").commit();
    assertThat(rows()).containsExactlyInAnyOrder("y", "z");
  }

  @Test
  void anEqualityFieldMayLieInAStruct() throws IOException {
    Table table = create(2, "SELECT {'k': CAST(range AS INTEGER), 'v': 'x'} AS s FROM range(3)");
    Schema key = table.schema().select("s.k");
    Record row = record(key.asStruct(), record(key.findType("s").asStructType(), 1));
    List<Integer> ids = List.of(key.findField("s.k").fieldId());
    table
        .newRowDelta()
        .addDeletes(IcebergWriter.of(table).equalityDeletes(key, ids, List.of(row)))
        .commit();
    table.updateSchema().renameColumn("s.k", "n").commit();
    assertThat(rows()).containsExactly("{'n': 0, 'v': x}", "{'n': 2, 'v': x}");
  }

  @Test
  void aLostOrDamagedDeleteFileIsNamed() throws IOException {
    Table table = create(2, "SELECT range AS id FROM range(5)");
    DataFile data = dataFiles().getFirst();
    DeleteFile delete =
        IcebergWriter.of(table)
            .positionDeletes(IntStream.of(1, 3).mapToObj(i -> new Place(data, i)).toList());
    table.newRowDelta().addDeletes(delete).commit();
    Path file = Path.of(delete.location());
    Files.write(file, new byte[(int) delete.fileSizeInBytes()]);
    assertThatThrownBy(this::rows).hasMessageContaining(file + " is damaged");
    Files.delete(file);
    assertThatThrownBy(this::rows).hasMessageContaining(file + " is missing");
  }
}
