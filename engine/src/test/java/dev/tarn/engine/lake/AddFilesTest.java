package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.RowFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plain Parquet files, taken into a table where they lie. */
class AddFilesTest extends ScriptFixture {
  private void write(String path, String query, String options) throws IOException {
    Path file = temporary.resolve(path);
    Files.createDirectories(file.getParent());
    session.execute(
        "COPY (%s) TO %s (FORMAT parquet%s)".formatted(query, Sql.text(file.toString()), options));
  }

  private List<String> add(String source) {
    return sql("CALL add_files('shop.t', '" + source + "')");
  }

  @Test
  void hiveFoldersGivePartitions() throws IOException {
    write(
        "data/hive",
        "FROM (VALUES (1, 'a+b/c %', DATE '2026-01-02'), (2, 'x', DATE '2026-01-02'), (3, NULL,"
            + " NULL)) t(id, g, day)",
        ", PARTITION_BY (g, day)");
    Files.createFile(temporary.resolve("data/hive/_SUCCESS"));
    Map<Path, Integer> before = contents(temporary.resolve("data"));
    sql("CREATE TABLE shop.t (id bigint, g string, day date) PARTITIONED BY (g, day)");

    assertThat(sql("CALL add_files('shop.t', '`parquet`.`data/hive`', map('g', 'x'))"))
        .containsExactly("1|1");
    assertThatThrownBy(() -> add("data/hive")).hasMessageContaining("already");
    assertThat(sql("CALL add_files('shop.t', 'data/hive', check_duplicate_files => false)"))
        .containsExactly("3|3");
    assertThat(rows())
        .containsExactlyInAnyOrder(
            "1|a+b/c %|2026-01-02", "2|x|2026-01-02", "2|x|2026-01-02", "3|null|null");
    assertThat(icebergRows()).containsExactlyInAnyOrderElementsOf(rows());
    assertThat(rows(scan().sql(new RowFilter.Compare("id", RowFilter.Operator.GREATER, "2"))))
        .containsExactly("3|null|null");
    sql("INSERT OVERWRITE shop.t VALUES (9, 'z', NULL)");
    assertThat(contents(temporary.resolve("data"))).isEqualTo(before);
  }

  @Test
  void columnsMatchByNameAndThenOutliveRenames() throws IOException {
    write(
        "data/a.parquet",
        """
        SELECT 'spare' AS extra, [{'A': 1, 'b': 'x'}] AS L, MAP {'k': {'n': 2}} AS m,
          TIMESTAMP_MS '2026-01-02 03:04:05' AS seen, CAST(1.5 AS DECIMAL(4, 2)) AS d
        """,
        "");
    append(
        """
        SELECT [{'a': 0, 'b': ''}] AS l, MAP {'': {'n': 0}} AS m, now() AS seen,
          CAST(0 AS DECIMAL(20, 2)) AS d, 0 AS absent WHERE false
        """);
    add("data");
    alter(
        table ->
            table
                .updateSchema()
                .renameColumn("l.element.a", "c")
                .updateColumn("m.value.n", Types.LongType.get())
                .renameColumn("m.value.n", "o")
                .commit());
    assertThat(sql("SELECT l[1].c, l[1].b, m['k'].o, epoch(seen), d, absent FROM shop.t"))
        .containsExactly("1|x|2|1767323045.0|1.50|null");
    assertThat(sql("SELECT count(*) FROM shop.t WHERE d = 1.5 AND seen > '2026-01-01'"))
        .containsExactly("1");
  }

  @Test
  void anEarlierFileWithNarrowerTypesDoesNotNarrowTheRest() throws IOException {
    write("data/a.parquet", "SELECT CAST(0.5 AS FLOAT) AS x, 1 AS n", "");
    write("data/b.parquet", "SELECT CAST(0.1 AS DOUBLE) AS x, 5000000000 AS n", "");
    sql("CREATE TABLE shop.t (x double, n bigint)");
    add("data");
    assertThat(rows()).containsExactly("0.5|1", "0.1|5000000000");
  }

  @Test
  void aNewColumnDoesNotInheritTheValuesOfAnOldName() throws IOException {
    write("data/a.parquet", "SELECT 1 AS a, 2 AS b", "");
    sql("CREATE TABLE shop.t (a int, b int)");
    add("data");
    sql(
        """
        ALTER TABLE shop.t RENAME COLUMN a TO c; ALTER TABLE shop.t DROP COLUMN b;
        ALTER TABLE shop.t ADD COLUMN a int; ALTER TABLE shop.t ADD COLUMN b int
        """);
    write("more/c.parquet", "SELECT 3 AS c", "");
    add("more");
    assertThat(rows()).containsExactly("1|null|null", "3|null|null");
    write("late/b.parquet", "SELECT 4 AS b", "");
    assertThatThrownBy(() -> add("late")).hasMessageContaining("b stands for another column");
  }

  @Test
  void filesInTheProjectMoveWithIt() throws IOException {
    lake = Lake.open(temporary.resolve("one/lake"));
    write("one/data/a.parquet", "SELECT 1 AS id", "");
    write("outside/b.parquet", "SELECT 2 AS id", "");
    sql("CREATE TABLE shop.t (id int)");
    add("one/data");
    add("outside/b.parquet");
    Files.move(temporary.resolve("one"), temporary.resolve("two"));
    lake = Lake.open(temporary.resolve("two/lake"));
    write("two/data/c.parquet", "SELECT 3 AS id", "");
    add("two/data/c.parquet");
    Files.move(temporary.resolve("two"), temporary.resolve("three"));
    lake = Lake.open(temporary.resolve("three/lake"));
    assertThat(rows()).containsExactly("1", "2", "3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "g=1/a|SELECT 'x' AS id||its column id is varchar, and the table's is integer",
        "g=1/a|SELECT CAST(NULL AS INT) AS id||NULL in the NOT NULL column id",
        "g=1/a|SELECT 1 AS other||none of the table's columns",
        "g=1/a|SELECT 1 AS id|, FIELD_IDS {id: 3}|the field id of another table",
        "g=1/a|SELECT 1 AS id, 2 AS g||its column g disagrees with its folder's name",
        "g=1/v=2/a|SELECT 1 AS id||its v is only in a folder's name",
        "g=one/a|SELECT 1 AS id||g=one is no partition of shop.t",
        "a|SELECT 1 AS id||no folder named g=VALUE",
      })
  void oneUnfitFileStopsAll(String path, String query, String options, String cause)
      throws IOException {
    sql("CREATE TABLE shop.t (id int NOT NULL, g int, v int) PARTITIONED BY (g)");
    write("data/g=0/good", "SELECT 1 AS id", "");
    write("data/" + path, query, options == null ? "" : options);
    Map<Path, Integer> before = contents(folder);
    assertThatThrownBy(() -> add("data")).hasMessageContaining(cause);
    assertThat(contents(folder)).isEqualTo(before);
  }

  @Test
  void aSourceMustBeParquetOutsideTheLake() throws IOException {
    Files.writeString(temporary.resolve("a.csv"), "id\n1\n");
    append("SELECT 1 AS id");
    assertThatThrownBy(() -> add("a.csv")).hasMessageContaining("cannot be read as Parquet");
    assertThatThrownBy(() -> add("nowhere")).hasMessageContaining("nowhere");
    assertThatThrownBy(() -> add("lake/shop/t/data")).hasMessageContaining("lies in the lake");
    assertThatThrownBy(() -> add("`orc`.`data`")).hasMessageContaining("Only Parquet");
  }
}
