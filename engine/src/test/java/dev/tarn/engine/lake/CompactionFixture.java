package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.table.TableWrite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;

/** A table in each of the ways that rows can be deleted, and calls that compact it. */
abstract class CompactionFixture extends ScriptFixture {
  static final String ALL = "options => map('rewrite-all', 'true')";
  static final TableWrite UPSERT =
      new TableWrite(TABLE, TableWrite.Mode.UPSERT, List.of(), Map.of(), List.of("id"));

  /** How a table has rows removed. */
  enum Way {
    POSITIONS("'format-version' = '2'"),
    VECTORS("'format-version' = '3'"),
    EQUALITY("'tarn.upsert.deletes' = 'equality'"),
    COPIES(
        "'format-version' = '3', 'write.delete.mode' = 'copy-on-write', 'write.update.mode' ="
            + " 'copy-on-write', 'write.merge.mode' = 'copy-on-write'");

    private final String properties;

    Way(String properties) {
      this.properties = properties;
    }
  }

  void create(Way way, String clauses) {
    sql(
        "CREATE TABLE shop.t (id bigint, g bigint, v string) %s TBLPROPERTIES (%s)"
            .formatted(clauses, way.properties));
  }

  void insert(int from, int to) {
    sql(
        "INSERT INTO shop.t SELECT range, range %% 2, 'old' FROM range(%s, %s)"
            .formatted(from, to));
  }

  void upsert(int id, String value) {
    commit(UPSERT, "SELECT %s AS id, %1$s %% 2 AS g, '%s' AS v".formatted(id, value));
  }

  static String call(String arguments) {
    return "CALL rewrite_data_files('shop.t'" + (arguments.isEmpty() ? "" : ", " + arguments) + ")";
  }

  /** The procedure's row. */
  String compact(String arguments) {
    return sql(call(arguments)).getFirst();
  }

  long count(String from) {
    return Long.parseLong(sql("SELECT count(*) FROM " + from).getFirst());
  }

  void assertRows(List<String> expected) {
    assertThat(rows()).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(icebergRows()).containsExactlyInAnyOrderElementsOf(expected);
  }

  /** Each row's id, row id and last update, as Iceberg reads them. */
  List<String> lineage() throws IOException {
    try (IcebergReader reader = IcebergReader.open(folder)) {
      Table table = reader.table("shop.t");
      List<String> lines = new ArrayList<>();
      try (CloseableIterable<Record> rows =
          IcebergGenerics.read(table)
              .project(MetadataColumns.schemaWithRowLineage(table.schema()))
              .build()) {
        rows.forEach(row -> lines.add(row.get(0) + "|" + row.get(3) + "|" + row.get(4)));
      }
      return lines;
    }
  }

  void assertNoStrayFiles() throws IOException {
    assertThat(contents(folder.resolve("shop/t/data")))
        .hasSize(1 + (int) count("(SELECT DISTINCT file_path FROM shop.t.all_files)"));
  }
}
