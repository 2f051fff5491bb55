package dev.tarn.app.cli;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.plan.InvalidPipeline;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Json;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a pipeline of {@code read-file} and {@code write-topic} that is in no file. */
@Command(
    name = "produce",
    description = "Add the rows of a file, or of standard input, to a topic: all, or none.",
    sortOptions = false,
    footer = {
      "",
      "Examples:",
      "  tarn topic produce topics.orders orders.csv --key customer_id --partitions 4",
      "  echo '{\"customer_id\": 7, \"_tombstone\": true}' | tarn topic produce topics.orders"
    })
final class ProduceCommand extends TopicCommand.OfTopic {
  private static final int MOST_AT_ONCE = 64;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE",
      description = "Any file that read-file takes. By default, or as -, standard input.")
  private String file = "-";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "csv, jsonl and so on. By default by the file's ending, or jsonl.")
  private @Nullable String format;

  @Option(
      names = "--key",
      paramLabel = "COLUMN",
      split = ",",
      description = "For a new topic, the columns that choose a row's partition.")
  private @Nullable List<String> key;

  @Option(names = "--partitions", paramLabel = "N", description = "For a new topic. By default, 1.")
  private @Nullable Integer partitions;

  @Option(names = "--retention", paramLabel = "AGE", description = "How long rows are kept: 7d.")
  private @Nullable String retention;

  @Option(names = "--retention-size", paramLabel = "SIZE", description = "How much is kept: 500MB.")
  private @Nullable String retentionSize;

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    if (!file.equals("-")) {
      return produce(cli().folder().resolve(file), workspace, terminal, cancellation);
    }
    try {
      Path folder = Files.createTempDirectory("tarn-");
      Path input = folder.resolve("standard-input.jsonl");
      try {
        if (Files.copy(terminal.in(), input) == 0) {
          terminal.err().println("Standard input is empty, so nothing was added.");
          return Cli.DONE;
        }
        return produce(input, workspace, terminal, cancellation);
      } finally {
        Files.deleteIfExists(input);
        Files.delete(folder);
      }
    } catch (IOException e) {
      throw TarnException.cannot("keep standard input", e);
    }
  }

  private int produce(Path input, Workspace workspace, Terminal terminal, Cancellation stop) {
    Map<String, @Nullable Object> read = new LinkedHashMap<>();
    read.put("type", "read-file");
    read.put("path", input.toString());
    read.put("format", format);
    Map<String, @Nullable Object> write = new LinkedHashMap<>();
    write.put("type", "write-topic");
    write.put("from", "rows");
    write.put("topic", topic().toString());
    write.put("key", key);
    write.put("partitions", partitions);
    write.put("retention", retention);
    write.put("retention-size", retentionSize);
    Stream.of(read, write).forEach(settings -> settings.values().removeIf(Objects::isNull));
    PipelineDocument pipeline =
        PipelineDocument.parse(
            "tarn: 1\nnodes:\n  rows: %s\n  topic: %s\n"
                .formatted(Json.text(read), Json.text(write)));
    RunState state = runInFreeSlot(pipeline, workspace, stop);
    if (state.status() != RunState.Status.DONE) {
      throw TarnException.failed(
          state.failure().map(RunState.Failure::message).orElseGet(state::describe));
    }
    terminal.out().println(state.describe());
    return Cli.DONE;
  }

  /** One run of a name goes at a time, so producers that run together take different names. */
  private static RunState runInFreeSlot(
      PipelineDocument pipeline, Workspace workspace, Cancellation stop) {
    for (int slot = 1; ; slot++) {
      String name = "topic-produce" + (slot == 1 ? "" : "-" + slot);
      try {
        return workspace.run(new RunRequest(name, pipeline, Map.of(), true), _ -> {}, stop);
      } catch (InvalidPipeline e) {
        throw TarnException.invalid(
            e.problems().stream()
                .filter(Problem::isError)
                .map(Problem::message)
                .collect(joining(" ")));
      } catch (TarnException taken) {
        if (slot == MOST_AT_ONCE || stop.isCancelled()) {
          throw taken;
        }
      }
    }
  }
}
