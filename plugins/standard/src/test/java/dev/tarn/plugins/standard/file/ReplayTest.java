package dev.tarn.plugins.standard.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.run.StreamControl;
import dev.tarn.engine.run.StreamOptions;
import dev.tarn.engine.run.StreamWatcher;
import dev.tarn.plugins.standard.TestProject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayTest extends WatchingTest {
  private static final String ONE =
      """
      a: {type: replay, path: a.jsonl, event-time: ts}
      out: {type: write-file, from: a, path: a.csv}
      """;

  /** Writes a script in which {@code @7} stands for that second of 1970. */
  private void script(String name, String lines) {
    project.write(name, lines.replaceAll("@(\\d)", "\"1970-01-01T00:00:0$1Z\"").replace('\'', '"'));
  }

  /** Each step as its second, the rows of {@code a}, and that node's watermark at each place. */
  private List<String> steps(String yaml, int batchRows) {
    List<String> steps = new ArrayList<>();
    StreamWatcher watcher =
        step -> {
          Flow flow = step.flow(PortRef.main("a"));
          String query = "SELECT v FROM (%s) ORDER BY %s".formatted(flow.rows(), Carried.PLACE);
          steps.add(
              "%s %s %s"
                  .formatted(
                      second(step.step().now()),
                      step.session().list(query, row -> row.getString(1)),
                      IntStream.rangeClosed(0, (int) flow.guess())
                          .mapToObj(place -> second(flow.watermarks().before(place)))
                          .toList()));
        };
    StreamOptions options =
        new StreamOptions(false, false, false, batchRows, new StreamControl(), watcher);
    project
        .workspace()
        .run(
            new RunRequest("test", TestProject.document(yaml), Map.of(), false, options),
            _ -> {},
            new Cancellation());
    return steps;
  }

  private static String second(long micros) {
    return micros == Micros.START
        ? "-"
        : micros == Micros.END ? "end" : Long.toString(micros / 1_000_000);
  }

  @Test
  void linesOfOneInstantAreAStepAndTheEndIsAnother() {
    script(
        "a.jsonl",
        """
        {'_at': @5, 'v': 'x', 'ts': @1}
        {'_at': @5, '_watermark': @2}
        {'_at': @5, 'v': 'y', 'ts': @3}

        {'_at': @7}
        {'_at': @8, 'v': 'z', 'ts': @1, '_watermark': @4}
        """);

    assertThat(steps(ONE, MANY))
        .containsExactly("5 [x, y] [-, 2, 2]", "7 [] [2]", "8 [z] [2, 4]", "8 [] [end]");
    assertThat(steps(ONE, 1)).startsWith("5 [x] [-, 2]", "5 [y] [2, 2]", "7 [] [2]");
  }

  @Test
  void withoutEventTimeTheWatermarkReachesAnInstantAfterItsRows() {
    script("a.jsonl", "{'_at': @5, 'v': 'x'}\n{'_at': @5, 'v': 'y'}");

    assertThat(steps(ONE.replace(", event-time: ts", ""), 1))
        .containsExactly("5 [x] [4, 4]", "5 [y] [4, 5]", "5 [] [end]");
  }

  @Test
  void aScriptEndsOnlyAfterAllLinesOfThatInstantInOthers() {
    script("a.jsonl", "{'_at': @5, 'v': 'x', 'ts': @1}");
    script("b.jsonl", "{'_at': @5, 'w': 1}\n{'_at': @5, 'w': 2}");
    String both =
        ONE + "b: {type: replay, path: b.jsonl}\nmore: {type: write-file, from: b, path: b.csv}";

    assertThat(steps(both, 1)).containsExactly("5 [x] [-, -]", "5 [] [-]", "5 [] [end]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'v': 'y', 'ts': @1}                | Every line needs _at
          {'_at': @4}                         | earlier than in the line before
          {'_at': '12:05'}                    | It is not a time
          {'_at': @6, '_watermark': null}     | A _watermark must be a time
          {'_at': @6, 'v': 'y'}               | no event time
          {'_at': @6, 'v': 'y', 'ts': 'noon'} | It is not a time
          {'_at': @6, 'v'                     | not valid JSON
          """)
  void aMistakeNamesItsLine(String line, String cause) {
    script("a.jsonl", "{'_at': @5, 'v': 'x', 'ts': @1}\n" + line);

    assertThat(project.plan(ONE).problems().toString()).contains("a.jsonl, line 2", cause);
  }
}
