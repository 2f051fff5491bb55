package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pipelines over files large enough for the fast reader. */
final class PlainInputTest extends FileTest {
  private static final int ROWS = 90_000;
  private static final String TO_TABLE = "out: {type: write-table, from: rows, table: a.t}\n";
  private static final String FILLER = "é, \"\"so\"\"\n" + "x".repeat(160);

  private void write(String lastRow, java.nio.charset.Charset encoding) throws IOException {
    project.write(
        "a.csv",
        IntStream.range(0, ROWS)
            .mapToObj(n -> n + "," + n + ".5," + (n % 2 == 0) + ",\"" + FILLER + "\"\n")
            .collect(joining("", "id,price,even,note\n", "")));
    Files.writeString(project.path("a.csv"), lastRow, encoding, StandardOpenOption.APPEND);
  }

  @Test
  void rowsKeepTheirValuesAndOrder() throws IOException {
    write("", UTF_8);
    project.run(read("a.csv") + TO_TABLE + REJECTS);
    assertThat(
            project.sql(
                "SELECT count(*), any_value(note), count(DISTINCT note) FROM (SELECT *,"
                    + " row_number() OVER () - 1 AS n FROM a.t) WHERE id = n AND price = n + 0.5"
                    + " AND even = (n % 2 = 0)"))
        .containsExactly(ROWS + "|" + FILLER.replace("\"\"", "\"") + "|1");
    assertThat(lines("out/bad.jsonl")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "007,0.125,true,z;007|0.125|true|z",
        "8,1,maybe,z;8|1.0|maybe|z",
        "8, 1 ,true,z;8|1.0|true|z"
      })
  void aLateSurpriseLosesNothing(String row, String expected) throws IOException {
    write(row, UTF_8);
    project.run(read("a.csv") + TO_TABLE);
    assertThat(project.sql("FROM a.t OFFSET " + ROWS)).containsExactly(expected);
  }

  @Test
  void aLateBadRowIsNamedOrRejected() throws IOException {
    write("8,1,true", UTF_8);
    assertThat(project.failure(read("a.csv") + TO_TABLE).message())
        .contains("a.csv, line " + (2 * ROWS + 2));
    write("8,1,true,z,z", UTF_8);
    project.run(read("a.csv") + TO_TABLE + REJECTS);
    assertThat(project.sql("SELECT count(*) FROM a.t")).containsExactly(String.valueOf(ROWS));
    assertThat(lines("out/bad.jsonl")).hasSize(1);
  }

  @Test
  void aLateByteOfAnotherEncodingStopsTheRun() throws IOException {
    write("8,1,true,café", java.nio.charset.StandardCharsets.ISO_8859_1);
    assertThat(project.failure(read("a.csv") + TO_TABLE).message()).contains("encoding");
  }
}
