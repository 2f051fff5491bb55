package dev.tarn.benchmarks.lab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.benchmarks.worker.SqlWorker;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real Spark and Tarn, on one lake. */
final class SparkTest {
  @TempDir static Path folder;
  private static Path project;
  private static Workspace workspace;
  private static Child spark;

  @BeforeAll
  static void start() throws IOException {
    project = Files.createDirectory(folder.resolve("my project"));
    Files.writeString(project.resolve("tarn.yaml"), "tarn: 1\nname: both\n");
    workspace = Workspace.open(Project.open(project), NodeTypes.installed());
    Path built = Path.of("").toAbsolutePath().relativize(Path.of(System.getProperty("tarn.built")));
    spark =
        Peer.SPARK.start(
            Path.of("../spark").resolve(built).toAbsolutePath(),
            project.resolve("lake"),
            folder,
            "-Xmx1g",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Dspark.sql.catalog.tarn.cache-enabled=false");
  }

  @AfterAll
  static void stop() {
    try (Workspace _ = workspace) {
      spark.close();
    }
  }

  /**
   * Each statement goes to two tables, to one through Tarn and to the other through Spark, and the
   * engines swap tables every time. So each builds on the other's files, and checks the other's
   * meaning.
   */
  @ParameterizedTest
  @CsvSource({"2, merge-on-read", "2, copy-on-write", "3, merge-on-read"})
  void theEnginesTakeTurnsOnOneTable(int format, String mode) throws IOException {
    String create =
        """
        CREATE TABLE @ (id int, kind string, amount decimal(9,2), place struct<city: string, zip: int>)
        USING iceberg PARTITIONED BY (bucket(2, id)) TBLPROPERTIES ('format-version' = '#',
          'write.delete.mode' = '%1$s', 'write.update.mode' = '%1$s', 'write.merge.mode' = '%1$s')
        """
            .formatted(mode)
            .replace("#", Integer.toString(format));
    List<String> statements =
        List.of(
            create,
            """
            INSERT INTO @ SELECT CAST(id AS int), CASE WHEN id % 3 > 0 THEN concat('k', id % 3) END,
              CAST(id * 1.25 AS decimal(9,2)), NULL FROM range(0, 12) AS r(id)
            """,
            "DELETE FROM @ WHERE id IN (1, 6)",
            "UPDATE @ SET place.city = 'Zürich', place.zip = id WHERE id > 7",
            "ALTER TABLE @ CREATE TAG early",
            "ALTER TABLE @ RENAME COLUMN place.city TO town",
            "ALTER TABLE @ ALTER COLUMN amount TYPE decimal(18,2)",
            "ALTER TABLE @ ADD PARTITION FIELD kind",
            """
            MERGE INTO @ t USING (SELECT CAST(id AS int) AS id FROM range(9, 14) AS r(id)) s ON t.id = s.id
            WHEN MATCHED AND s.id = 9 THEN DELETE WHEN MATCHED THEN UPDATE SET amount = -1
            WHEN NOT MATCHED THEN INSERT (id, kind, amount, place) VALUES (s.id, 'new', 0.10, NULL)
            """,
            "DELETE FROM @ WHERE id % 5 = 0",
            "CALL system.rewrite_data_files(table => '@', options => map('rewrite-all', 'true'))",
            "UPDATE @ SET kind = 'last' WHERE id % 4 = 0",
            "CALL system.rewrite_manifests('@')",
            "CALL system.expire_snapshots(table => '@', older_than => TIMESTAMP '2999-01-01"
                + " 00:00:00')");
    String name = "turns.%s%s_".formatted(mode.substring(0, 4), format);
    List<String> tables = List.of(name + "a", name + "b");
    for (int turn = 0; turn < statements.size(); turn++) {
      String statement = statements.get(turn);
      String tarns = tables.get(turn % 2);
      String sparks = tables.get(1 - turn % 2);
      tarn(statement.replace("@", tarns));
      spark.ask(statement.replace("@", sparks));
      if (!statement.startsWith("ALTER")) {
        String rows = "SELECT id, kind, amount, place.zip FROM %s ORDER BY id";
        assertThat(spark.ask(rows.formatted(tarns)))
            .as(statement)
            .isEqualTo(tarn(rows.formatted(sparks)));
      }
    }
    for (String table : tables) {
      assertBothRead(
          "SELECT id, kind, amount, place.town FROM " + table + " WHERE id > 6 ORDER BY id",
          "7, k1, 8.75, null; 8, last, 10.00, Zürich; 11, k2, -1.00, Zürich; 12, last, 0.10, null;"
              + " 13, new, 0.10, null");
      assertBothRead(
          "SELECT count(*), count(place.city) FROM " + table + " VERSION AS OF 'early'", "10, 4");
    }
  }

  @Test
  void everyTypeCrossesBothWays() throws IOException {
    String columns =
        """
        (b boolean, i int, l bigint, f float, d double, m decimal(38,10), day date,
         t timestamp_ntz, z timestamp_ltz, s string, x binary, a array<int>, p map<string, int>)
        """;
    String values =
        """
        true, -7, 9007199254740993, 1.5, -2.25, 1234567890123456789012345678.0123456789, DATE '1969-12-31',
        CAST('1969-12-31 23:59:59.999999' AS %s), CAST('2024-03-31 01:30:00+02:00' AS %s), '東京', unhex('00FF'), %s
        """;
    tarn("CREATE TABLE types.tarn " + columns + " PARTITIONED BY (days(t), truncate(1, s))");
    tarn(
        "INSERT INTO types.tarn SELECT "
            + values.formatted("timestamp", "timestamptz", "[1, NULL], MAP {'k': 2}"));
    spark.ask("CREATE TABLE types.spark " + columns + " PARTITIONED BY (days(t), truncate(1, s))");
    spark.ask(
        "INSERT INTO types.spark SELECT "
            + values.formatted("timestamp_ntz", "timestamp_ltz", "array(1, NULL), map('k', 2)"));
    for (String table : List.of("types.tarn", "types.spark")) {
      assertBothRead(
          """
          SELECT b, i, l, f, d, m, CAST(day AS string), CAST(t AS string), hour(z), s, hex(x),
            array_contains(a, 1), p['k']
          FROM %s WHERE s = '東京' AND t < '1970-01-01' AND m > 1 AND l = 9007199254740993
          """
              .formatted(table),
          "true, -7, 9007199254740993, 1.5, -2.25, 1234567890123456789012345678.0123456789,"
              + " 1969-12-31, 1969-12-31 23:59:59.999999, 23, 東京, 00FF, true, 2");
    }
  }

  @Test
  void rowsKeepTheirIdsThroughTarnsUpdatesAndCompaction() throws IOException {
    spark.ask("CREATE TABLE lineage.t (id bigint, v int) TBLPROPERTIES ('format-version' = '3')");
    spark.ask("INSERT INTO lineage.t SELECT id, 0 FROM range(0, 4, 1, 1)");
    tarn("UPDATE lineage.t SET v = 1 WHERE id = 2; DELETE FROM lineage.t WHERE id = 0");
    tarn("CALL rewrite_data_files('lineage.t', options => map('rewrite-all', 'true'))");
    assertThat(
            spark.ask(
                "SELECT id, v, _row_id, _last_updated_sequence_number FROM lineage.t ORDER BY id"))
        .isEqualTo("1, 0, 1, 1; 2, 1, 2, 2; 3, 0, 3, 1");
  }

  private static void assertBothRead(String query, String expected) throws IOException {
    assertThat(tarn(query)).as("Tarn: " + query).isEqualTo(expected);
    assertThat(spark.ask(query)).as("Spark: " + query).isEqualTo(expected);
  }

  private static String tarn(String statements) {
    return SqlWorker.answer(workspace, statements);
  }
}
