package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Cancellation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs beyond the sample, which DuckDB reads directly until something surprises it. */
class LargeInputTest extends FileTest {
  private static final String HEADER = "n,price,at,day,note,rare,\n";
  private static final String CSV =
      HEADER
          + many(i -> i + "," + i % 90 + ".25,2026-01-02 03:04:05,1/" + (1 + i % 28) + "/2026,x,,");
  private static final String JSON =
      many(
          i ->
              "{\"n\": "
                  + i
                  + ", \"price\": 0.25, \"day\": \"2026-01-02\", \"in\": {\"tags\": [\"a\"]}}");

  /** The last row as it is written. With rejects connected no row goes through DuckDB's reader. */
  private String lastRow(String name, String text, String... settings) throws IOException {
    project.write(name, text);
    project.run(read(name, settings) + TO_FILE);
    List<String> direct = lines("out/rows.jsonl");
    project.run(read(name, settings) + TO_FILE + REJECTS);
    assertThat(direct).hasSize(11_001).isEqualTo(lines("out/rows.jsonl"));
    return direct.getLast();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `-1,-0.5,2024-02-29T01:02:03.5,2026-01-02,"a,""b",,` | "price":-0.50,"at":"2024-02-29T01:02:03.5"
          007,1,,,x,,                         | "n":"007"
          +7,1,,,x,,                          | "n":"+7"
          1e2,1,,,x,,                         | "n":"1e2"
          0.75,1,,,x,,                        | "n":0.75
          89014103211118510720,1,,,x,,        | "n":89014103211118510720
          1,0.255,,,x,,                       | "price":0.255
          1,1,2026-01-02 10:00 PM,,x,,        | "at":"2026-01-02T22:00:00"
          1,1,2026-01-02 10:00+02,,x,,        | "at":"2026-01-02 10:00+02"
          1,1,,13/1/2026,x,,                  | "day":"13/1/2026"
          1,1,,1/2/2026 3:04,x,,              | "day":"2026-01-02T03:04:00"
          `1,1,,, x ,,`                       | "note":"x"
          `1,1,,," x ",,`                     | "note":" x "
          1,1,,,x,5,                          | "rare":5
          1,1,,,x,,more                       | "column7":"more"
          """)
  void aLateCellLosesNothing(String row, String expected) throws IOException {
    assertThat(lastRow("a.csv", CSV + ",,,,,,\n\n" + row + "\n")).contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"n": 1, "price": 1234567890123456.78}  | "price":1234567890123456.78
          {"price": 1, "n": 2}                    | "n":2,"price":1.00
          {"n": 1, "late": true}                  | "late":true
          {"in": {"late": 0.10}}                  | "in":{"tags":null,"late":0.10}
          {"n": 9223372036854775808}              | "n":9223372036854775808
          {"n": "007"}                            | "n":"007"
          {"price": 0.255}                        | "price":0.255
          {"day": "2026-02-30"}                   | "day":"2026-02-30"
          {"in": [1.10]}                          | "in":[1.10]
          """)
  void aLateJsonValueLosesNothing(String row, String expected) throws IOException {
    assertThat(lastRow("a.jsonl", JSON + row)).contains(expected);
  }

  @Test
  void aLateLineEndOfAnotherKindIsALineEnd() throws IOException {
    assertThat(lastRow("a.csv", CSV + "1,1,,,y,,\r\n")).contains("\"note\":\"y\"");
  }

  @Test
  void aLateDaySettlesAmbiguousDates() throws IOException {
    assertThat(
            lastRow(
                "a.csv",
                "a;b;c\n" + many(_ -> "01/02/2026;1,5;NA") + "13/02/2026;1.000;2",
                "missing: NA"))
        .isEqualTo("{\"a\":\"2026-02-13\",\"b\":1000.0,\"c\":2}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,2",
        "1,1,,,x,,,extra",
        "1,1,,,\"open,,",
        "1,1,,,\"a\"b,,",
        "# comment",
        "1,1.005,,,x,,"
      })
  void aLateBadRowStopsEvenAQueryThatOnlyCounts(String row) {
    project.write("a.csv", CSV + row + "\n1,1,,,x,,\n");
    String count =
        """
        total: {type: aggregate, from: rows, compute: {n: count(*)}}
        out: {type: write-file, from: total, path: out.csv}
        """;
    assertThat(project.failure(read("a.csv", "types: {price: 'decimal(9,2)'}") + count).message())
        .contains("a.csv, line 11002");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"n\": 1,}",
        "{\"n\": 1, \"n\": 2}",
        "{\"n\": 1",
        "null",
        "{\"n\": 1} {\"n\": 2}"
      })
  void aLateBadJsonLineStopsTheRun(String row) {
    project.write("a.jsonl", JSON + row + "\n");
    assertThat(project.failure(read("a.jsonl") + TO_FILE).message())
        .contains("a.jsonl, line 11001");
  }

  @ParameterizedTest
  @CsvSource({"csv", "jsonl"})
  void plainFilesNeedNoSecondLook(String ending) {
    project.write("a." + ending, ending.equals("csv") ? CSV : JSON);
    Path path = project.path("a." + ending);
    TextInput input =
        new TextInput(
            List.of(InputFile.of(path, "a." + ending)),
            FileFormat.valueOf(ending.toUpperCase(Locale.ROOT)),
            UTF_8,
            new CsvLayout.Overrides(
                Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty()),
            Optional.empty(),
            Optional.empty(),
            Map.of(),
            List.of());
    Findings findings = Survey.sample(input, new Cancellation());
    assertThat(findings.whole()).isFalse();
    assertThat(findings.direct()).isTrue();
    Optional<String> query =
        ending.equals("csv")
            ? DirectCsv.query(input, findings, "error('stop')", Optional.empty())
            : DirectJson.query(input, findings, "error('stop')");
    try (Database database = Database.open(ZoneOffset.UTC, folder, Optional.empty());
        Session session = database.session(new Cancellation())) {
      assertThat(session.describe(query.orElseThrow())).isEqualTo(findings.columns());
      assertThat(session.list(query.orElseThrow(), row -> row.getLong(1)))
          .hasSize(11_000)
          .endsWith(10_999L);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", REJECTS})
  void aPreviewDoesNotReachTheEnd(String rejects) {
    // The last byte is not UTF-8, which would stop any reading that came to it.
    project.write(
        "a.csv",
        ("a,b,c\n" + "1,2,some words to fill the row\n".repeat(2_500_000) + "1,2,\u00FF")
            .getBytes(StandardCharsets.ISO_8859_1));
    Rows rows =
        project
            .workspace()
            .preview(
                project.plan(read("a.csv") + rejects),
                PortRef.parse("rows"),
                RowRequest.first(10),
                new Cancellation());
    assertThat(rows.values()).hasSize(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[rows, names]", "[names, rows]"})
  void aJoinsPreviewDoesNotReachTheEndOfItsLargerInput(String inputs) {
    project.write(
        "a.csv",
        ("a,b\n" + "1,2\n".repeat(20_000_000) + "1,\u00FF").getBytes(StandardCharsets.ISO_8859_1));
    project.write("names.csv", "id,first,last,town\n" + many(n -> n + ",Ann,Lee,Oslo"));
    String yaml =
        read("a.csv")
            + "names: {type: read-file, path: names.csv}\npairs: {type: join, match: a = id, from: "
            + inputs
            + "}";
    Rows rows =
        project
            .workspace()
            .preview(
                project.plan(yaml),
                PortRef.main("pairs"),
                RowRequest.first(10),
                new Cancellation());
    assertThat(rows.values()).hasSize(10);
  }
}
