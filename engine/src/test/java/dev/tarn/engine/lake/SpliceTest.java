package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.data.Sql;
import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compaction of files that are large enough to be spliced, against the same rows written afresh.
 */
final class SpliceTest extends ScriptFixture {
  /** So many columns make row groups short. Each type comes with and without a dictionary. */
  private static final List<String> VALUES =
      List.of(
          "# % 3 = 0",
          "CAST(# AS INTEGER)",
          "# * 1000003",
          "CAST(# / 7 AS FLOAT)",
          "# / 3",
          "CAST(# AS DECIMAL(9,2))",
          "CAST(# AS DECIMAL(18,3))",
          "CAST(# AS DECIMAL(38,20))",
          "DATE '1970-01-01' + CAST(# AS INTEGER)",
          "make_timestamp(# * 999983)",
          "'é' || #",
          "encode('b' || #)",
          "CAST(md5(CAST(# AS VARCHAR)) AS UUID)");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id % 7 = 3 OR id < 9 OR id > 11990",
        "id BETWEEN 9000 AND 9100",
        "id % 100 > 0 OR id = 0"
      })
  void rowsAndStatisticsAreThoseOfTheRowsThatStay(String deleted) throws IOException {
    StringJoiner columns = new StringJoiner(", ", "SELECT id, ", "");
    int number = 0;
    for (String value : VALUES) {
      for (String source : List.of("(id - 5000)", "(id % 100 - 50)")) {
        String plain = value.replace("#", source);
        columns.add(plain + " AS c" + number++);
        columns.add("CASE WHEN hash(id) % 4 > 0 THEN " + plain + " END AS c" + number++);
        columns.add("CASE WHEN id % 100 = 3 THEN " + plain + " END AS c" + number++);
      }
    }
    sql(
        "CREATE TABLE a.t AS %1$s FROM range(12000) r(id); INSERT INTO a.t %1$s FROM range(-40, 0) r(id)"
            .formatted(columns));
    // From a table, so that DuckDB knows which columns have no NULL and writes them as required.
    sql("CREATE TABLE a.more AS %s FROM range(12000, 17000) r(id)".formatted(columns));
    sql(
        "INSERT INTO a.t FROM a.more; DELETE FROM a.t WHERE id BETWEEN -5 AND 11999 AND (%s)"
            .formatted(deleted));
    sql(
        "CREATE TABLE a.fresh AS FROM a.t; CALL rewrite_data_files('a.t', options =>"
            + " map('rewrite-all', 'true'))");

    String file = sql("SELECT file_path FROM a.t.files").getFirst();
    assertThat(
            sql(
                "SELECT count(DISTINCT row_group_id) FROM parquet_metadata(%s)"
                    .formatted(Sql.text(file))))
        .as("a row group for each file that was spliced")
        .containsExactly("3");
    String digest = "SELECT hash(t) FROM %s AS t";
    assertThat(sql(digest.formatted("a.t"))).isEqualTo(sql(digest.formatted("a.fresh")));
    String statistics =
        "SELECT record_count, list_sort(map_entries(null_value_counts)),"
            + " list_sort(map_entries(nan_value_counts)), list_sort(map_entries(lower_bounds)),"
            + " list_sort(map_entries(upper_bounds)) FROM %s.files";
    assertThat(sql(statistics.formatted("a.t"))).isEqualTo(sql(statistics.formatted("a.fresh")));
    try (IcebergReader reader = IcebergReader.open(folder)) {
      assertThat(reader.rows("a.t")).isEqualTo(reader.rows("a.fresh"));
    }
  }

  @Test
  void columnsThatAreRequiredInEveryFileStaySo() {
    sql("CREATE TABLE a.rows AS SELECT id, 'n' || id % 9 AS name FROM range(40000) r(id)");
    sql(
        "CREATE TABLE a.t AS FROM a.rows; INSERT INTO a.t FROM a.rows; DELETE FROM a.t WHERE id % 9"
            + " = 0");
    sql("CALL rewrite_data_files('a.t', options => map('rewrite-all', 'true'))");
    String file = Sql.text(sql("SELECT file_path FROM a.t.files").getFirst());
    assertThat(sql("SELECT DISTINCT repetition_type FROM parquet_schema(" + file + ")"))
        .containsExactly("REQUIRED");
    assertThat(
            sql(
                "SELECT DISTINCT row_group_num_rows, stats_min_value FROM parquet_metadata("
                    + file
                    + ") ORDER BY 2"))
        .containsExactly("35555|1", "35555|n1");
    assertThat(sql("SELECT count(*), count(*) FILTER (name = 'n' || id % 9) FROM a.t"))
        .containsExactly("71110|71110");
  }

  @Test
  void aFileWithANaNIsRewrittenWithItsCount() {
    sql(
        "CREATE TABLE a.t AS SELECT id, CASE WHEN id < 2 THEN CAST('NaN' AS DOUBLE) ELSE id END AS"
            + " x FROM range(40000) r(id)");
    sql(
        "DELETE FROM a.t WHERE id = 1; CALL rewrite_data_files('a.t', options => map('rewrite-all',"
            + " 'true'))");
    assertThat(sql("SELECT nan_value_counts[2], upper_bounds[2] FROM a.t.files"))
        .containsExactly("1|null");
    assertThat(sql("SELECT id FROM a.t WHERE x > 39999")).containsExactly("0");
  }
}
