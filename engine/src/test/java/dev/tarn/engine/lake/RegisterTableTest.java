package dev.tarn.engine.lake;

import static dev.tarn.engine.lake.IcebergWriter.record;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.IcebergWriter.Place;
import dev.tarn.engine.lake.catalog.DraftOperations;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.table.RowFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that Iceberg's own writers made outside the lake. */
class RegisterTableTest extends ScriptFixture {
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "id", Types.IntegerType.get()), optional(2, "g", Types.StringType.get()));
  private static final String LOCATION = "remote://nowhere.invalid/warehouse/copied/t";

  /** A table by g that says it is at {@code location}, and lies in {@code copied/t}. */
  private Table foreign(String location, int format) {
    TableMetadata metadata =
        TableMetadata.newTableMetadata(
            SCHEMA,
            PartitionSpec.builderFor(SCHEMA).identity("g").build(),
            location,
            Map.of("format-version", "" + format));
    TableIO io = new TableIO(location, temporary.resolve("copied/t")).writingTo(new NewFiles());
    return new DraftOperations(metadata, io).table(TABLE);
  }

  /** A file that leaves its partition's column out. */
  private static DataFile add(Table table, String group, Integer... ids) throws IOException {
    Schema stored = SCHEMA.select("id");
    DataFile file =
        IcebergWriter.of(table, group)
            .data(stored, List.of(ids).stream().map(id -> record(stored.asStruct(), id)).toList());
    table.newAppend().appendFile(file).commit();
    return file;
  }

  private static void addRecorded(Table table, DataFile like, String path) {
    table
        .newAppend()
        .appendFile(DataFiles.builder(table.spec()).copy(like).withPath(path).build())
        .commit();
  }

  private List<String> register(Table table) {
    TableMetadataParser.write(
        ((HasTableOperations) table).operations().current(),
        table.io().newOutputFile(table.location() + "/metadata/v1.metadata.json"));
    return sql("CALL register_table('shop.t', 'copied/t/metadata/v1.metadata.json')");
  }

  @ParameterizedTest
  @CsvSource({"1," + LOCATION, "2,/old/place", "2,relative/t", "3,file:///C:/old/t"})
  void readsEachFormatWhereverItWasRecorded(int format, String location) throws IOException {
    Table table = foreign(location, format);
    add(table, "a", 1, 2);
    add(table, null, 3);
    assertThat(register(table)).containsExactly(table.currentSnapshot().snapshotId() + "|3|2");
    assertThat(rows()).containsExactlyInAnyOrder("1|a", "2|a", "3|null");
    assertThat(sql("SELECT sum(id) FROM shop.t WHERE g = 'a'")).containsExactly("3");
    assertThat(sql("SELECT p.partition.g, record_count FROM shop.t.partitions p ORDER BY 2"))
        .containsExactly("null|1", "a|2");
  }

  @Test
  void readsDefaultsPromotionsAndVectorsAndEveryMetadataTable() throws IOException {
    Table table = foreign(LOCATION, 3);
    DataFile file = add(table, "a", 1, 2, 3);
    table
        .newRowDelta()
        .addDeletes(IcebergWriter.of(table, "a").vectors(List.of(new Place(file, 1))).getFirst())
        .commit();
    table
        .updateSchema()
        .updateColumn("id", Types.LongType.get())
        .addColumn("n", Types.IntegerType.get(), Literal.of(7))
        .commit();
    register(table);
    assertThat(columns()).isEqualTo("id bigint, g varchar, n integer");
    assertThat(rows()).containsExactly("1|a|7", "3|a|7");
    Map.of(
            "snapshots files manifests entries all_files all_entries", 2,
            "history refs data_files delete_files partitions all_data_files all_delete_files", 1,
            "all_manifests", 3)
        .forEach(
            (kinds, count) -> {
              for (String kind : kinds.split(" ", -1)) {
                assertThat(rows(lake.view().metadata(TABLE, kind))).as(kind).hasSize(count);
              }
            });
    assertThat(sql("SELECT content, file_format, referenced_data_file FROM shop.t.delete_files"))
        .containsExactly("1|PUFFIN|" + file.location());
    assertThat(sql("SELECT max(latest_sequence_number) FROM shop.t.metadata_log_entries"))
        .containsExactly("2");
  }

  @Test
  void aDateThatBecameATimestampIsReadAndFiltered() throws IOException {
    Table table = foreign(LOCATION, 3);
    table.updateSchema().addColumn("d", Types.DateType.get()).commit();
    Record row = record(table.schema().asStruct(), 1, "a", LocalDate.of(2026, 1, 2));
    table
        .newAppend()
        .appendFile(IcebergWriter.of(table, "a").data(table.schema(), List.of(row)))
        .commit();
    Schema promoted =
        TypeUtil.join(SCHEMA, new Schema(optional(3, "d", Types.TimestampType.withoutZone())));
    TableOperations operations = ((HasTableOperations) table).operations();
    operations.commit(operations.current(), operations.current().updateSchema(promoted));
    register(table);
    assertThat(sql("SELECT d FROM shop.t WHERE d > '2026-01-01 12:00'"))
        .containsExactly("2026-01-02 00:00:00");
  }

  @Test
  void metadataTablesShowBoundsOfEveryTypeExactly() {
    String values =
        """
        SELECT true AS a, -1 AS b, 9007199254740993 AS c, CAST(0.1 AS FLOAT) AS d,
          CAST('-inf' AS DOUBLE) AS e, 12345678901234567890.123456789 AS f, DATE '0044-03-15' AS g,
          TIME '01:02:00' AS h, TIMESTAMP '1969-12-31 23:59:59.999999' AS i,
          TIMESTAMPTZ '2026-01-02 03:04:05+01' AS j, 'it''s "千" \\' AS k, unhex('00ff27') AS l,
          TIMESTAMP_NS '2026-01-02 03:04:05.123456789' AS m, 'null' AS n
        """;
    commit(withProperties(Map.of("format-version", "3")), values);
    String files = lake.view().metadata(TABLE, "files").sql(RowFilter.ANY);
    assertThat(
            rows(
                "SELECT struct_extract(COLUMNS(*), 'upper_bound') FROM (SELECT readable_metrics.* FROM (%s))"
                    .formatted(files)))
        .isEqualTo(rows(values));
  }

  @Test
  void findsFilesBesideTheTableAndLeavesAllAsTheyAre() throws IOException {
    Table table = foreign(LOCATION, 2);
    DataFile file = add(table, "a", 1);
    Files.copy(
        ((TableIO) table.io()).real(file.location()), temporary.resolve("copied/beside.parquet"));
    addRecorded(table, file, "other://elsewhere.invalid:1/warehouse/copied/beside.parquet");
    register(table);
    Map<Path, Integer> before = contents(temporary.resolve("copied"));
    assertThat(rows()).containsExactly("1|a", "1|a");
    assertThatThrownBy(() -> sql("INSERT INTO shop.t VALUES (2, 'b')"))
        .hasMessageContaining("outside the lake");
    sql("DROP TABLE shop.t");
    assertThat(contents(temporary.resolve("copied"))).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "remote://nowhere.invalid/unrelated/a.parquet,it is not a local file",
    LOCATION + "/data/a.orc,Tarn reads only Parquet",
    LOCATION + "/data/lost.parquet,lost.parquet is missing",
    LOCATION + "/plain.parquet,it has no field ids"
  })
  void whatCannotBeReadIsAnError(String path, String cause) throws IOException {
    Table table = foreign(LOCATION, 2);
    DataFile file = add(table, "a", 1);
    Path plain = temporary.resolve("copied/t/plain.parquet");
    session.execute("COPY (SELECT 1 AS id) TO " + Sql.text(plain.toString()));
    DataFile like =
        DataFiles.builder(table.spec())
            .copy(file)
            .withFormat(path.substring(path.lastIndexOf('.') + 1))
            .build();
    addRecorded(table, like, path);
    register(table);
    assertThatThrownBy(this::rows).hasMessageContaining(cause);
  }

  @Test
  void aDroppedTableComesBack() {
    append("SELECT 1 AS id");
    String file = Sql.text(sql("SELECT file FROM shop.t.metadata_log_entries").getLast());
    assertThatThrownBy(() -> sql("CALL register_table('shop.t', " + file + ")"))
        .hasMessageContaining("exists already");
    assertThatThrownBy(() -> sql("CALL register_table('shop.u', " + file + ")"))
        .hasMessageContaining("is the folder of shop.t");
    sql("DROP TABLE shop.t; CALL register_table('shop.t', " + file + ")");
    append("SELECT 2 AS id");
    assertThat(icebergRows()).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void aWrongFileRegistersNothing() throws IOException {
    Files.writeString(temporary.resolve("other.metadata.json"), "{}");
    Map.of(
            "none.metadata.json", "There is no file",
            "other.metadata.json", "is not the metadata of an Iceberg table",
            "remote://nowhere.invalid/v1.metadata.json", "is not a local path")
        .forEach(
            (file, cause) ->
                assertThatThrownBy(() -> sql("CALL register_table('shop.t', '" + file + "')"))
                    .hasMessageContaining(cause));
    assertThat(folder).doesNotExist();
  }
}
