package dev.tarn.plugins.standard.file;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.flow.Feed;
import dev.tarn.plugins.standard.TestProject;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However a file is cut into appends, steps and runs, it gives what read-file gives, once. */
class CutAnywhereTest extends WatchingTest {
  private static final int SEEDS = 2;

  /** Files that were changed then, and a clock that stands, are never still. */
  private static final Instant AHEAD = Instant.parse("2200-01-01T00:00:00Z");

  private static final List<String> TEXTS =
      List.of(
          "ann", "Zoë 😀 of some length", "a,b", "two\nlines", "x\r\n\r\n7,y", "say \"hi\"", "");
  private static final List<String> AMOUNTS = List.of("1.50", "-0.07", "12", "3.141", "1e1", "");

  @ParameterizedTest
  @CsvSource({"csv, utf-8", "csv, utf-16", "jsonl, utf-8"})
  void givesTheSameRowsRejectsAndWatermarks(String format, String encoding) {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed * 7919L + (format + encoding).hashCode());
      String name = "in/%s.%s".formatted(seed, format);
      byte[] bytes = text(random, format.equals("csv")).getBytes(Charset.forName(encoding));
      String settings =
          "path: %s, encoding: %s, types: {amount: 'decimal(9,2)', ts: timestamptz}"
              .formatted(name, encoding);
      String yaml = rejecting(settings + ", event-time: ts, delay: 2s");
      try (FeedRuns cut = new FeedRuns(project, yaml);
          FeedRuns whole = new FeedRuns(project, yaml)) {
        readInParts(cut, name, bytes, random);
        finish(whole, MANY);

        assertThat(cut.rows).as("seed %s", seed).isNotEmpty().isEqualTo(whole.rows);
        assertThat(cut.rejects).as("seed %s", seed).isEqualTo(whole.rejects);
        assertThat(cut.rows.stream().map(row -> row.substring(0, row.lastIndexOf(" at "))))
            .isEqualTo(inBatch(settings, "files"));
        assertThat(cut.rejects).isEqualTo(inBatch(settings, "files.rejects"));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void nearlyPlainValuesMeanWhatTheyDoInABatch(String format) {
    project.write("tarn.yaml", "tarn: 1\nname: test\ntime-zone: Europe/Berlin\n");
    reopen();
    List<String> types =
        List.of(
            "int",
            "double",
            "boolean",
            "date",
            "timestamp",
            "timestamptz",
            "varchar",
            "decimal(20,1)");
    String values =
        """
        0, -0, 007, 1., .5, -, 1.5, 1e3, 2147483648, 1234567890123456789012345678, true, tru, null, nul, "1", " 1", "", "true",
        "é", "a\\tb", "2026-02-28", "2026-02-29", "2026-10-25 02:30:00", "2026-03-29T02:30:00.5", "2026-01-01T24:00:00",
        "1969-12-31T23:59:59.999999Z", "2026-01-01 00:00:00+05:30", "2026-01-01T00:00:00-08", "2026-01-01T00:00:00+0530",
        "2026-01-01T00:00:00.1234567Z", "2026-01-01T00:00:00+19:00", [1]\
        """;
    StringBuilder text = new StringBuilder();
    for (String value : values.split(",\\s", -1)) {
      for (int column = 0; column < types.size(); column++) {
        // Plain rows between the others keep the quick reader trying.
        text.append(only(0, "1", format).repeat(2)).append(only(column, value, format));
      }
    }
    append("a." + format, text.toString());
    String settings =
        IntStream.range(0, types.size())
            .mapToObj(i -> "column%s: '%s'".formatted(i + 1, types.get(i)))
            .collect(
                joining(
                    ", ",
                    "path: a."
                        + format
                        + (format.equals("csv") ? ", header: false" : "")
                        + ", types: {",
                    "}"));
    try (FeedRuns runs = new FeedRuns(project, rejecting(settings))) {
      finish(runs, MANY);

      assertThat(runs.rows.stream().map(row -> row.substring(0, row.lastIndexOf(" at "))))
          .isEqualTo(inBatch(settings, "files"));
      assertThat(runs.rejects).isEqualTo(inBatch(settings, "files.rejects"));
    }
  }

  /** A line with a value in one of eight columns. */
  private static String only(int column, String value, String format) {
    return format.equals("csv")
        ? ",".repeat(column) + value + ",".repeat(7 - column) + "\n"
        : "{\"column%s\":%s}\n".formatted(column + 1, value);
  }

  private void readInParts(FeedRuns runs, String name, byte[] bytes, Random random) {
    int[] written = {0};
    Runnable grow =
        () -> {
          int end = Math.min(bytes.length, written[0] + random.nextInt(bytes.length / 6));
          append(name, Arrays.copyOfRange(bytes, written[0], end), AHEAD);
          written[0] = end;
        };
    while (written[0] < bytes.length) {
      grow.run();
      runs.run(
          true,
          false,
          run -> {
            for (int steps = random.nextInt(8); steps > 0; steps--) {
              run.step(0, 1 + random.nextInt(4));
              if (random.nextBoolean()) {
                run.checkpoint();
              }
              if (random.nextInt(4) == 0) {
                grow.run();
              }
            }
          });
    }
    finish(runs, 1 + random.nextInt(9));
  }

  private static void finish(FeedRuns runs, int most) {
    runs.run(
        false,
        true,
        run -> {
          while (run.step(0, most) != Feed.Supply.SPENT) {
            run.checkpoint();
          }
          run.checkpoint();
        });
  }

  private List<String> inBatch(String settings, String output) {
    String yaml =
        """
        files: {type: read-file, %s}
        bad: {type: write-file, from: files.rejects, path: bad.csv}
        lines: {type: sql, from: %s, query: "SELECT concat_ws('|', *COLUMNS(*)) FROM files"}
        """
            .formatted(settings, output);
    return TestProject.lines(project.preview(yaml, "lines"));
  }

  private static String text(Random random, boolean isCsv) {
    List<String> ends = random.nextBoolean() ? List.of("\n") : List.of("\n", "\r\n", "\r", "\n\n");
    StringBuilder text =
        new StringBuilder(
            isCsv ? "id,note,amount,ts,flag" : row(0, "ann", "1", time(0), "", false));
    for (int id = 1; id < 30; id++) {
      String time = time(random.nextInt(15) == 0 ? 400_000_000 : 3 * id + random.nextInt(9));
      String flag = id < 12 ? "" : pick(random, List.of("true", "false", ""));
      String row = row(id, pick(random, TEXTS), pick(random, AMOUNTS), time, flag, isCsv);
      text.append(pick(random, ends))
          .append(id > 1 && random.nextInt(12) == 0 ? id + ",,,,,{" : row);
    }
    return text + (random.nextBoolean() ? pick(random, ends) : "");
  }

  private static String time(int seconds) {
    return Instant.parse("2026-01-01T00:00:00.25Z").plusSeconds(seconds).toString();
  }

  private static String row(
      int id, String note, String amount, String time, String flag, boolean isCsv) {
    if (isCsv) {
      String cell = note.matches("[^,\"\r\n]*") ? note : '"' + note.replace("\"", "\"\"") + '"';
      return String.join(",", Integer.toString(id), cell, amount, time, flag);
    }
    return "{\"id\":%s,\"note\": %s,\"amount\":%s,\"ts\":\"%s\"%s}"
        .formatted(
            id,
            Value.quoted(note),
            amount.isEmpty() ? "null" : amount,
            time,
            flag.isEmpty() ? "" : ", \"flag\":" + flag);
  }

  private static String pick(Random random, List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
