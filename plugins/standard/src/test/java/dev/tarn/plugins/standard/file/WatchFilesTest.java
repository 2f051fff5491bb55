package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.run.StreamControl;
import dev.tarn.engine.run.StreamOptions;
import dev.tarn.engine.trace.RunState;
import dev.tarn.plugins.standard.TestProject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class WatchFilesTest extends WatchingTest {
  private static final String CSV = watching("path: in/*.csv");

  @Test
  void takesNewFilesAndNewLinesOnce() {
    append("in/a.csv", "id,name\n1,ann\n");
    run(CSV);
    run(CSV);
    append("in/a.csv", "2,\"b\nob\"\n");
    append("in/b.csv", "name,id\ncy,3\n");
    reopen();
    run(CSV);

    assertThat(rows()).containsExactly("1|ann", "2|b\nob", "3|cy");
  }

  @Test
  void aLastLineThatWasTakenMayEndButNotGrow() {
    append("in/a.csv", "id,name\n1,ann");
    run(CSV);
    append("in/a.csv", "\r\n2,bo");
    run(CSV);
    append("in/a.csv", "b\n");

    assertThat(failure(CSV)).contains("in/a.csv, line 3 has grown", "--reset");
    assertThat(rows()).containsExactly("1|ann", "2|bo");
  }

  @Test
  void aRunWaitsForALastLineUntilItsFileIsStill() {
    Instant written = Instant.now().minusMillis(1500);
    append("in/a.csv", "id,name\n1,ann\n2,bo".getBytes(UTF_8), written);
    run(CSV);

    assertThat(Instant.now()).isAfter(written.plusSeconds(2));
    assertThat(rows()).containsExactly("1|ann", "2|bo");
  }

  @Test
  void aQuoteThatWasRejectedAsOpenMayNotBeClosedLater() {
    String yaml = rejecting("path: in/*.csv");
    append("in/a.csv", "id,name\n1,ann\n2,\"bo\n");
    run(yaml);
    append("in/a.csv", "3,cy\n");
    run(yaml);
    append("in/a.csv", "4,di\"\n");

    assertThat(failure(yaml)).contains("in/a.csv, line 3 has grown");
    assertThat(rows()).containsExactly("1|ann", "3|cy");
  }

  @Test
  void aFileMayBeTouchedButNotRewrittenOrTruncated() {
    String text = "id,name\n" + "1,ann\n".repeat(60_000);
    append("in/a.csv", text);
    run(CSV);
    project.write("in/a.csv", text);
    run(CSV);

    project.write("in/a.csv", new StringBuilder(text).replace(180_008, 180_009, "2") + "3,cy\n");
    assertThat(failure(CSV)).contains("in/a.csv was rewritten");
    project.write("in/a.csv", "id,name\n");
    assertThat(failure(CSV)).contains("in/a.csv was truncated");
    assertThat(project.sql("SELECT count(*) FROM t.rows")).containsExactly("60000");
  }

  @Test
  void filesMayBeDeletedAndTheirNamesUsedAgain() throws IOException {
    append("in/a.csv", "id,name\n1,ann\n");
    run(CSV);
    Files.delete(project.path("in/a.csv"));
    reopen();
    run(CSV);
    append("in/a.csv", "id,name\n1,ann\n");
    run(CSV);
    Files.delete(project.path("in/a.csv"));
    run(CSV);
    append("in/a.csv", "id,name\n2,bo\n");
    run(CSV);

    assertThat(rows()).containsExactly("1|ann", "2|bo");
  }

  @Test
  void aMalformedLineStopsTheRunUntilItIsMended() {
    append("in/a.csv", "id,name\n1,ann\n");
    run(CSV);
    append("in/a.csv", "\n2,bo,b\n");
    assertThat(failure(CSV)).contains("in/a.csv, line 4", "3 cells", "rejects");

    project.write("in/a.csv", "id,name\n1,ann\n\n2,bob\n");
    run(CSV);
    assertThat(rows()).containsExactly("1|ann", "2|bob");
  }

  @Test
  void rowsWithoutAnEventTimeAreRejected() {
    append(
        "in/a.jsonl",
        """
        {"id": 1, "ts": "2026-01-01T01:00:00+01:00"}
        {"id": "two", "ts": "soon"}
        {"id": 3}
        {"id": 4, "ts"
        """);
    run(rejecting("path: in/*.jsonl, event-time: TS"), 1);

    assertThat(project.sql("SELECT id + 1, epoch(ts)::BIGINT FROM t.rows"))
        .containsExactly("2|1767225600");
    assertThat(project.sql("SELECT line, \"column\", value FROM t.bad ORDER BY 1"))
        .containsExactly("2|ts|soon", "3|ts|null", "4|null|null");
  }

  @Test
  void anEventTimeMustBeAColumnOfTimes() {
    append("in/a.csv", "id,ts\n1,2026-01-01\n");

    assertThat(project.plan(watching("path: in/*.csv, event-time: tz")).problems().toString())
        .contains("There is no column tz");
    assertThat(project.plan(watching("path: in/*.csv, event-time: id")).problems().toString())
        .contains("Column id is of type bigint");
  }

  @Test
  void startsBeforeTheFirstFileIfTypesNameTheColumns() {
    assertThat(project.plan(CSV).problems().toString()).contains("No file matches in/*.csv yet");
    String yaml = watching("path: in/*.csv, types: {id: int}, event-time: ts");
    run(yaml);
    append("in/a.csv", "ts,id,name\n2026-01-01 00:00:00Z,1,ann\n");
    run(yaml);

    assertThat(project.sql("SELECT id, name, year(ts) FROM t.rows")).containsExactly("1|ann|2026");
  }

  @Test
  void beforeTheFirstFileARunDoesNothingOrWaitsForIt() {
    assertThat(run(CSV).notes().toString()).contains("No file matches in/*.csv yet");

    StreamControl control = new StreamControl();
    StreamOptions options =
        new StreamOptions(
            true,
            false,
            false,
            MANY,
            control,
            step -> {
              if (!step.flow(PortRef.main("files")).isEmpty()) {
                control.stop();
              }
            });
    RunState state =
        project
            .workspace()
            .run(
                new RunRequest("test", TestProject.document(CSV), Map.of(), false, options),
                now -> {
                  if (!now.notes().isEmpty() && Files.notExists(project.path("in/a.csv"))) {
                    project.write("in/a.csv", "id,name\n1,ann\n");
                  }
                },
                new Cancellation());

    assertThat(state.status()).as(state.describe()).isEqualTo(RunState.Status.DONE);
    assertThat(rows()).containsExactly("1|ann");
  }

  @Test
  void typesWidenAsRowsNeedAndStayWide() throws IOException {
    String yaml =
        """
        files: {type: watch-files, path: in/*.jsonl}
        shown: {type: derive, from: files, set: {kind: typeof(v)}}
        kept: {type: sql, from: shown, query: "SELECT v::VARCHAR AS v, kind FROM shown"}
        rows: {type: write-table, from: kept, table: t.rows, mode: append}
        """;
    append("in/a.jsonl", "{\"v\":1}\n".repeat(20_000) + "{\"v\":2.25,\"w\":[1]}\n");
    run(yaml);
    Files.delete(project.path("in/a.jsonl"));
    try (Stream<Path> hints = Files.list(project.path(".tarn/watched"))) {
      Files.writeString(hints.findFirst().orElseThrow(), "{");
    }
    append("in/b.jsonl", "{\"v\":3}\n");
    reopen();
    run(yaml);

    assertThat(project.sql("SELECT DISTINCT * FROM t.rows ORDER BY 1"))
        .containsExactly("1.00|DECIMAL(18,2)", "2.25|DECIMAL(18,2)", "3.00|DECIMAL(18,2)");
    assertThat(project.sql("SELECT count(*) FROM t.rows")).containsExactly("20002");
  }

  @Test
  void newColumnsAfterCheckpointsRepeatNeitherRowsNorAReset() {
    for (int file = 0; file < 27; file++) {
      String extra = file < 20 || file == 26 ? "" : ",\"c%s\":true".formatted(file);
      append("in/%02d.jsonl".formatted(file), "{\"id\":%s%s}\n".formatted(file, extra));
    }
    String yaml = "tarn: 1\ncheckpoint: step\nnodes:\n" + watching("path: in/*.jsonl").indent(2);
    RunState state = project.stream(yaml, false, true, 20);

    assertThat(state.status()).as(state.describe()).isEqualTo(RunState.Status.DONE);
    assertThat(project.sql("SELECT count(*), count(DISTINCT id), count(c25) FROM t.rows"))
        .containsExactly("27|27|1");
    assertThat(state.changes()).singleElement().matches(change -> change.rows() == 27);
  }

  @Test
  void aCompressedFileIsReadOnceItIsWhole() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream text = new GZIPOutputStream(packed)) {
      text.write("id,name\n2,bo\n3,cy\n".getBytes(UTF_8));
    }
    byte[] bytes = packed.toByteArray();
    String yaml = watching("path: in/*");
    append("in/a.csv", "id,name\n1,ann\n");

    readsOnlyWhole(yaml, "in/b.csv.gz", bytes, bytes.length - 3);
  }

  @Test
  void aZstdFileIsReadOnceItIsWhole() throws IOException {
    append("in/a.csv", "id,name\n1,ann\n");
    byte[] bytes = written("x.csv.zst");

    readsOnlyWhole(watching("path: in/*"), "in/b.csv.zst", bytes, bytes.length - 3);
  }

  @Test
  void aJsonDocumentIsReadOnceItIsWhole() {
    append("in/a.json", "{\"id\": 1, \"name\": \"ann\"}");
    byte[] bytes = "[{\"id\": 2, \"name\": \"bo\"}, {\"id\": 3, \"name\": \"cy\"}]".getBytes(UTF_8);

    readsOnlyWhole(watching("path: in/*.json"), "in/b.json", bytes, 35);
  }

  @Test
  void aParquetFileIsReadOnceItIsWhole() throws IOException {
    byte[] bytes = written("x.parquet");
    write("SELECT 1::SMALLINT AS id, 'ann' AS name", "in/a.parquet");

    readsOnlyWhole(watching("path: in/*.parquet"), "in/b.parquet", bytes, 100);
  }

  @Test
  void parquetRowsWithoutAnEventTimeAreRejected() {
    write(
        "FROM (VALUES (1, DATE '2026-01-01'), (2, NULL), (3, DATE '2026-01-02')) AS t(id, day)",
        "in/a.parquet");
    assertThat(failure(watching("path: in/*, event-time: day"))).contains("in/a.parquet, line 2");

    run(rejecting("path: in/*, event-time: day"), 2);
    assertThat(rows()).containsExactly("1|2026-01-01", "3|2026-01-02");
    assertThat(project.sql("SELECT line, text FROM t.bad"))
        .containsExactly("2|{\"id\":2,\"day\":null}");
  }

  private void readsOnlyWhole(String yaml, String name, byte[] bytes, int cut) {
    Instant earlier = Instant.now().minusSeconds(60);
    append(name, Arrays.copyOf(bytes, cut), earlier);
    run(yaml);
    assertThat(rows()).containsExactly("1|ann");
    assertThat(project.stream(yaml, true, false, MANY).describe()).contains(name + " is cut off");

    append(name, Arrays.copyOfRange(bytes, cut, bytes.length), earlier);
    run(yaml, 1);
    run(yaml);
    assertThat(rows()).containsExactly("1|ann", "2|bo", "3|cy");
  }

  private byte[] written(String name) throws IOException {
    write("FROM (VALUES (2, 'bo'), (3, 'cy')) AS t(id, name)", name);
    return Files.readAllBytes(project.path(name));
  }

  private void write(String query, String name) {
    project.run(
        "q: {type: sql, query: \"%s\"}\nout: {type: write-file, from: q, path: %s}"
            .formatted(query, name));
  }

  @Test
  void manyFilesAreRememberedAcrossRuns() {
    for (int round = 0; round < 4; round++) {
      for (int file = 0; file < 25; file++) {
        append("in/%s-%s.csv".formatted(round, file), "id,name\n" + (25 * round + file) + ",x\n");
      }
      append("in/0-0.csv", "0,x\n");
      run(CSV);
    }
    run(CSV);

    assertThat(project.sql("SELECT count(*), sum(id)::INT FROM t.rows"))
        .containsExactly("104|4950");
  }
}
