package dev.tarn.benchmarks.job;

import static java.util.stream.Collectors.joining;

import dev.tarn.benchmarks.lab.Child;
import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Measure;
import dev.tarn.benchmarks.worker.DuckDbWorker;
import dev.tarn.benchmarks.worker.TarnWorker;
import dev.tarn.engine.data.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Streaming queries over the same CSV files in Tarn and in Flink, each with checkpoints, and each
 * writing its result. Every input is two files, its earlier and its later half, so that Flink can
 * read on two cores.
 */
final class StreamRace {
  private static final int DELAY_SECONDS = 4;

  private final Lab lab;
  private final List<Events> inputs;
  private final Path data;

  /**
   * An input, whose event time is its column {@code ts}.
   *
   * @param columns names and types that both engines read
   * @param query DuckDB's SQL for the events of {@code numbers(n)}, in order
   */
  record Events(String name, String columns, String query) {}

  /**
   * One query.
   *
   * @param columns of the result, as for {@link Events}
   * @param nodes Tarn's, after a node for each input that they name, and ending in one named {@code
   *     result}
   * @param changes whether Flink withdraws rows, which its file sink cannot take; it then hands
   *     them to its client
   */
  record Query(String name, String columns, String nodes, String flink, boolean changes) {}

  record Result(Query query, Measure tarn, Measure flink) {}

  StreamRace(Lab lab, List<Events> inputs, long events) throws IOException {
    this.lab = lab;
    this.inputs = inputs;
    this.data = lab.newFolder();
    try (Child duckDb = lab.worker(DuckDbWorker.class)) {
      for (Events input : inputs) {
        Path folder = Files.createDirectory(data.resolve(input.name()));
        for (int half = 0; half < 2; half++) {
          duckDb.ask(
              "COPY (WITH numbers(n) AS (FROM range(%s, %s)) %s) TO %s (HEADER false, TIMESTAMPFORMAT '%%Y-%%m-%%d %%H:%%M:%%S.%%g')"
                  .formatted(
                      half * events / 2,
                      (half + 1) * events / 2,
                      input.query(),
                      Sql.text(folder.resolve(half + ".csv").toString())));
        }
      }
    }
  }

  List<Result> run(List<Query> queries) throws IOException {
    List<Lab.Outcome> ours = new ArrayList<>();
    try (Child tarn = lab.worker(TarnWorker.class)) {
      for (Query query : queries) {
        ours.add(
            lab.time(
                tarn,
                folder -> project(folder, query),
                folder -> tarn.ask("drain", folder.toString())));
      }
    }
    List<Result> results = new ArrayList<>();
    try (Child flink = lab.flink()) {
      for (Events input : inputs) {
        flink.ask(
            "CREATE TABLE %s (%s, WATERMARK FOR ts AS ts - INTERVAL '%s' SECOND) %s"
                .formatted(
                    input.name(),
                    input.columns(),
                    DELAY_SECONDS,
                    files(data.resolve(input.name()))));
      }
      for (Query query : queries) {
        Lab.Outcome tarn = ours.get(results.size());
        results.add(new Result(query, tarn.measure(), flink(flink, query, tarn.folder())));
      }
    }
    return results;
  }

  private void project(Path folder, Query query) throws IOException {
    StringBuilder nodes = new StringBuilder();
    for (Events input : inputs) {
      if (query.nodes().matches("(?s).*from: (\\[(\\w+, )?)?" + input.name() + "\\b.*")) {
        Path own = Files.createDirectory(folder.resolve(input.name()));
        for (String file : List.of("0.csv", "1.csv")) {
          Files.createLink(own.resolve(file), data.resolve(input.name()).resolve(file));
        }
        nodes.append(
            "%1$s_lines: {type: watch-files, path: %1$s/*.csv, header: false, event-time: column%2$s, delay: %3$ss}\n%1$s: {type: rename, from: %1$s_lines, columns: {%4$s}}\n"
                .formatted(
                    input.name(),
                    names(input.columns()).indexOf("ts") + 1,
                    DELAY_SECONDS,
                    IntStream.range(0, names(input.columns()).size())
                        .mapToObj(i -> "column" + (i + 1) + ": " + names(input.columns()).get(i))
                        .collect(joining(", "))));
      }
    }
    LongStreams.write(folder, "5s", nodes + query.nodes());
  }

  /** Times Flink, and checks its last result against the table in Tarn's project. */
  private Measure flink(Child flink, Query query, Path project) throws IOException {
    List<Double> seconds = new ArrayList<>();
    Path out = project;
    String rows = "";
    for (int round = 0; round <= lab.repeats(); round++) {
      out = lab.newFolder();
      String sink = query.name() + "_" + round;
      flink.ask("CREATE TABLE %s (%s) %s".formatted(sink, query.columns(), files(out)));
      String[] answer =
          flink
              .ask((query.changes() ? "" : "INSERT INTO " + sink + " ") + query.flink())
              .split("\t", -1);
      seconds.add(Long.parseLong(answer[0]) / 1e3);
      rows = answer[answer.length - 1];
    }
    String typed =
        Stream.of(query.columns().split(", ", -1))
            .map(column -> column.split(" ", -1))
            .map(column -> "CAST(%s AS %s)".formatted(column[0], column[1]))
            .collect(joining(", "));
    String theirs =
        query.changes()
            ? "(VALUES (" + rows.replace("; ", "), (") + "))"
            : "read_csv(%s, header = false, all_varchar = true)"
                .formatted(Sql.text(out + "/part-*"));
    String digest = "SELECT count(*), sum(hash(" + typed + ")) FROM ";
    Lab.expect(
        "Tarn's " + query.name(),
        lab.tarn(project, "sql", "--format", "csv", digest + "bench.result")
            .lines()
            .toList()
            .getLast(),
        lab.tarn(
                project,
                "sql",
                "--format",
                "csv",
                digest + theirs + " AS flink(" + String.join(", ", names(query.columns())) + ")")
            .lines()
            .toList()
            .getLast());
    return new Measure(seconds.subList(1, seconds.size()), Measure.Unit.SECONDS, flink.peakBytes());
  }

  private static List<String> names(String columns) {
    return Stream.of(columns.split(", ", -1))
        .map(column -> column.substring(0, column.indexOf(' ')))
        .toList();
  }

  private static String files(Path folder) {
    return "WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = "
        + Sql.text("file://" + folder)
        + ")";
  }
}
