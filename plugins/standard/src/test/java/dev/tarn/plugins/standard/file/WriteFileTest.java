package dev.tarn.plugins.standard.file;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteFileTest extends FileTest {
  private static String write(String query, String path) {
    return """
    seed: {type: read-file, path: seed.csv}
    rows:
      type: sql
      from: seed
      query: |
    %s
    out: {type: write-file, from: rows, path: '%s'}
    """
        .formatted(query.indent(4), path);
  }

  @BeforeEach
  void seed() {
    project.write("seed.csv", "n\n9007199254740993\n2\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "json", "jsonl", "parquet", "csv.gz", "jsonl.zst"})
  void whatItWritesReadsBackTheSame(String ending) {
    String pipeline =
        write(
            """
            SELECT * FROM (VALUES
              (' a,"b"' || chr(10) || chr(9), 1::BIGINT, 0.10::DECIMAL(18,2), 'nan'::DOUBLE, true,
               DATE '2026-01-02', TIMESTAMP '2026-01-02 03:04:05.6', TIMESTAMPTZ '2026-01-02 03:04:05Z'),
              ('', -2, NULL, 0.1::DOUBLE + 0.2, false, NULL, NULL, NULL),
              (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
            ) t("a, ""b""\", n, price, x, ok, day, "at", instant)
            """,
            "new/folder/a." + ending);
    project.run(pipeline);
    assertThat(table(read("new/folder/a." + ending))).isEqualTo(table(pipeline));
  }

  @Test
  void wideSumsStayExactInParquet() {
    project.run(write("SELECT sum(n) AS total, [sum(n)] AS nested FROM seed", "a.parquet"));
    assertThat(table(read("a.parquet"))).endsWith("9007199254740995|[9007199254740995]");
  }

  @Test
  void aFailedRunLeavesTheOldFileAndNothingElse() {
    project.write("out/a.csv", "old");
    project.failure(write("SELECT CAST(n AS INT) AS n FROM seed", "out/a.csv"));
    assertThat(project.path("out/a.csv")).hasContent("old");
    assertThat(project.path("out").toFile().list()).containsExactly("a.csv");
  }

  @Test
  void aFileCanReplaceItsOwnInput() {
    project.run(write("SELECT n + 1 AS n FROM seed", "seed.csv"));
    assertThat(project.path("seed.csv")).hasContent("n\n9007199254740994\n3\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lake/a.csv",
        "LAKE/a.csv",
        "out/../.tarn/a.csv",
        ".git/a.csv",
        "pipelines/a.csv",
        "tarn.yaml"
      })
  void refusesTheProjectsOwnFiles(String path) {
    assertThat(problems(write("FROM seed", path))).contains("belongs to the project itself");
  }

  @Test
  void refusesAFolder() {
    project.write("a.csv/inside", "");
    assertThat(problems(write("FROM seed", "a.csv"))).contains("is a folder");
  }
}
