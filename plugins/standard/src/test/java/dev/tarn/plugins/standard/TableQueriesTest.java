package dev.tarn.plugins.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.query.Script;
import dev.tarn.engine.trace.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reading tables from SQL and from nodes: time travel, names and pruning. */
final class TableQueriesTest {
  private TestProject project;
  private long first;

  @BeforeEach
  void twoSnapshots(@TempDir Path folder) {
    project = new TestProject(folder);
    first = write("shop.orders", "SELECT 1 AS id", "").changes().getFirst().snapshot();
    write("shop.orders", "SELECT 2 AS id, 'x' AS version", "");
  }

  @AfterEach
  void close() {
    project.close();
  }

  private RunState write(String table, String query, String more) {
    return project.run(
        "in:\n  type: sql\n  query: >\n    "
            + query
            + "\nout: {type: write-table, from: in, table: "
            + table
            + more
            + "}");
  }

  @Test
  void everySpellingOfTimeTravel() {
    String time = project.sql("SELECT min(committed_at) FROM shop.orders.snapshots").getFirst();
    for (String clause :
        List.of(
            "VERSION AS OF " + first,
            "version as of '" + first + "'",
            "/* é /* ( */ */ FOR SYSTEM_VERSION AS OF " + first,
            "VERSION AS OF (SELECT snapshot_id FROM shop.orders.snapshots WHERE parent_id IS NULL)",
            "TIMESTAMP AS OF '" + time + "'",
            "FOR SYSTEM_TIME AS OF TIMESTAMPTZ '"
                + time
                + "' - INTERVAL 1 HOUR + INTERVAL '1 hour'")) {
      assertThat(project.sql("SELECT '😀', o.* FROM shop.orders " + clause + " o"))
          .as(clause)
          .containsExactly("😀|1");
    }
    assertThat(project.sql("SELECT count(*) FROM shop.orders TIMESTAMP AS OF current_timestamp"))
        .containsExactly("2");
    assertThat(project.sql("SELECT count(*) FROM shop.orders TIMESTAMP AS OF 4102444800"))
        .containsExactly("2");
    assertThat(project.sql("SELECT count(*) FROM shop.orders VERSION AS OF 'main'"))
        .containsExactly("2");
    assertThat(
            project.sql(
                "SELECT id FROM shop.orders EXCEPT FROM Shop.\"Orders\" VERSION AS OF " + first))
        .containsExactly("2");
  }

  @Test
  void nodesTravelToo() {
    String time = project.sql("SELECT min(committed_at) FROM shop.orders.snapshots").getFirst();
    String yaml =
        """
        tarn: 1
        params: {v: %s}
        nodes:
          a: {type: read-table, table: shop.orders, version: "${v}"}
          b: {type: read-table, table: shop.orders, at: "%s"}
          c: {type: sql, query: FROM shop.orders VERSION AS OF $v}
        """
            .formatted(first, time);
    for (String node : List.of("a", "b", "c")) {
      assertThat(TestProject.lines(project.preview(yaml, node))).containsExactly("1");
    }
    assertThat(project.plan(yaml).sql(PortRef.main("c")).orElseThrow())
        .contains("shop.orders")
        .doesNotContain("parquet");
  }

  @Test
  void aTableThatAnotherPipelineWillWriteCanBeCheckedButNotRead() {
    project.write(
        "pipelines/load.yaml",
        TestProject.document(
                "in: {type: sql, query: SELECT 1 AS n}\n"
                    + "out: {type: write-table, from: in, table: a.later}")
            .text());
    String yaml =
        """
        in: {type: read-table, table: a.later}
        some: {type: filter, from: in, where: n > 0}
        out: {type: write-table, from: some, table: a.t}
        """;
    String advice = "a.later does not exist yet. Run the pipeline load first, which writes it.";
    assertThat(project.plan(yaml).problems())
        .containsExactly(Problem.warning(Place.of("in"), advice));
    assertThat(project.plan(yaml.replace("n > 0", "m > 0")).isRunnable()).isFalse();
    assertThat(project.failure(yaml)).isEqualTo(new RunState.Failure(Optional.of("in"), advice));
    assertThat(project.failure(yaml.replace("a.t}", "a.t, mode: overwrite}")).node())
        .contains("in");
    assertThatThrownBy(() -> project.preview(yaml, "some")).hasMessageContaining(advice);
  }

  @Test
  void onlyRealSyntaxCounts() {
    assertThat(
            project.sql(
                "SELECT 'a; shop.x VERSION AS OF 1', $q$;($q$, version AS v FROM shop.orders WHERE"
                    + " shop.orders.id = 2 -- ; nope"))
        .containsExactly("a; shop.x VERSION AS OF 1|;(|x");
    assertThat(project.sql("SHOW TABLES")).containsExactly("shop|orders");
    assertThat(project.sql("DESCRIBE shop.orders VERSION AS OF " + first))
        .singleElement()
        .asString()
        .startsWith("id|INTEGER");
    assertThat(project.sql("SELECT id, id FROM shop.orders ORDER BY 1 DESC"))
        .containsExactly("2|2", "1|1");
  }

  @Test
  void theConsoleReadsTheProjectsFiles() {
    project.write("data/a.csv", "n\n5\n");
    assertThat(project.sql("FROM 'data/a.csv'")).containsExactly("5");
  }

  @Test
  void theConsolesPathsStartAtTheProjectWhateverItsName() {
    try (TestProject odd = new TestProject(project.path("a, [b]"))) {
      odd.write("data/a.csv", "n\n5\n");
      // The tests' working folder has a file of this name too.
      odd.write("pom.xml", "mine");
      assertThat(odd.sql("SELECT a.n + b.n FROM 'data/a.csv', \"data/a.csv\" AS b"))
          .containsExactly("10");
      assertThat(odd.sql("FROM read_csv(['data/a.csv', 'data/*.csv'], header = true)"))
          .containsExactly("5", "5");
      assertThat(odd.sql("SELECT content FROM read_text('pom.xml')")).containsExactly("mine");
    }
  }

  @Test
  void aMistakeIsMarkedWhereItWasTyped() {
    Map.of(
            "SELECT 1;\nSELECT * FROM shop.orders VERSION AS OF 'main' WHERE nope", "nope",
            "SELECT 1; FROM shop.ordres", "shop.ordres",
            "FROM orders", "orders",
            "FROM shop.orders o VERSION AS OF 1", "VERSION AS OF 1",
            "FROM shop.orders TIMESTAMP AS OF 'soon'", "'soon'",
            "SELECT 1; VACUUM shop.orders", "VACUUM shop.orders")
        .forEach(
            (script, marked) ->
                assertThatThrownBy(() -> project.sql(script))
                    .as(script)
                    .isInstanceOfSatisfying(
                        Script.Failure.class,
                        failure -> assertThat(failure.span().of(script)).isEqualTo(marked)));
  }

  @Test
  void aFilterAfterATableOpensOnlyTheFilesItNeeds() throws IOException {
    write(
        "a.days",
        "SELECT DATE '2026-03-01' + CAST(n % 3 AS INT) AS day, n FROM range(9) AS t(n)",
        ", partition-by: day");
    Path other =
        Path.of(
            project
                .sql(
                    "SELECT filename FROM read_parquet('lake/a/days/**/*.parquet', filename = true,"
                        + " hive_partitioning = false) WHERE n = 0")
                .getFirst());
    Files.delete(other);
    RunState state =
        project.run(
            """
            in: {type: read-table, table: a.days}
            one: {type: filter, from: in, where: day = '2026-03-02'}
            out: {type: write-table, from: one, table: a.one}
            """);
    assertThat(state.nodes().get("in").rows()).containsEntry("", 9L);
    assertThat(project.sql("SELECT n FROM a.one")).containsExactly("1", "4", "7");
    assertThat(
            project.sql(
                "SELECT count(*) FROM a.days d JOIN shop.orders ON id = n WHERE d.day > DATE"
                    + " '2026-03-01'"))
        .containsExactly("2");
    assertThatThrownBy(() -> project.sql("SELECT sum(n) FROM a.days"))
        .hasMessageContaining(other.getFileName().toString());
  }

  /** The oracle is the same query over a subquery, through which Tarn prunes nothing. */
  @Test
  void pruningNeverChangesAnAnswer() {
    write(
        "a.p",
        "SELECT n, nullif(n % 4, 3) AS g, ['05', '5', '50', NULL][1 + n // 6] AS s, CAST(['nan',"
            + " '-0.0', '1.5', NULL, '9'][1 + n % 5] AS DOUBLE) AS d, CAST(n / 4 AS DECIMAL(5, 2))"
            + " AS m, TIMESTAMP '1969-12-31 06:00' + n * INTERVAL 2 HOUR AS ts FROM range(24) AS"
            + " t(n)",
        ", partition-by: [g, day(ts), \"bucket(3, n)\"]");
    Map<String, List<String>> constants =
        Map.of(
            "g", List.of("1", "2", "1.5", "'2'", "2e0", "NULL", "-1"),
            "s", List.of("'5'", "'05'", "'6'"),
            "CAST(s AS INT)", List.of("5"),
            "d", List.of("0", "1.5", "'nan'", "2e0"),
            "m", List.of("1.25", "1.255", "3", "'1.255'"),
            "n", List.of("7", "7.0", "99999999999999999999"),
            "ts",
                List.of(
                    "'1970-01-01'",
                    "DATE '1970-01-01'",
                    "TIMESTAMP '1970-01-01 04:00'",
                    "TIMESTAMPTZ '1970-01-01 04:00+02'"));
    Random random = new Random(11);
    List<String> froms =
        List.of(
            "%s p",
            "%s p",
            "%s p JOIN (SELECT 1 AS k) ON k = g",
            "(SELECT 1 AS k) LEFT JOIN %s p ON k = g",
            "%s p FULL JOIN (SELECT 3 AS g) USING (g)");
    for (int round = 0; round < 150; round++) {
      String query =
          "SELECT n FROM "
              + pick(froms, random)
              + " WHERE "
              + condition(constants, random, 2).replace("%", "%%")
              + " ORDER BY n";
      assertThat(project.sql(query.formatted("a.p")))
          .as(query)
          .isEqualTo(project.sql(query.formatted("(FROM a.p)")));
    }
  }

  private static String condition(Map<String, List<String>> constants, Random random, int depth) {
    String column = pick(List.copyOf(new TreeSet<>(constants.keySet())), random);
    Supplier<String> value = () -> pick(constants.get(column), random);
    String operator = pick(List.of(" = ", " <> ", " < ", " <= ", " > ", " >= "), random);
    return switch (random.nextInt(depth == 0 ? 6 : 11)) {
      case 0 -> column + operator + value.get();
      case 1 -> value.get() + operator + column;
      case 2 -> column + pick(List.of(" IS NULL", " IS NOT NULL"), random);
      case 3 ->
          column
              + pick(List.of(" IN (", " NOT IN ("), random)
              + value.get()
              + ", "
              + value.get()
              + ")";
      case 4 -> column + " BETWEEN " + value.get() + " AND " + value.get();
      case 5 -> pick(List.of("s LIKE '5%'", "s LIKE '_5'", "starts_with(s, '0')", "s = 5"), random);
      case 6, 7 -> "NOT (" + condition(constants, random, depth - 1) + ")";
      default ->
          "("
              + condition(constants, random, depth - 1)
              + pick(List.of(" AND ", " OR "), random)
              + condition(constants, random, depth - 1)
              + ")";
    };
  }

  private static String pick(List<String> options, Random random) {
    return options.get(random.nextInt(options.size()));
  }
}
