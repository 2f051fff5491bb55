package dev.tarn.benchmarks.worker;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.run.StreamControl;
import dev.tarn.engine.run.StreamOptions;
import dev.tarn.engine.run.StreamWatcher;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * Runs the stream of a project's pipeline {@code main}. A request is a verb, the project's folder
 * and a number, and the answer is a list of seconds.
 */
public final class StreamWorker {
  private StreamWorker() {}

  static void main() {
    NodeTypes types = NodeTypes.installed();
    Requests.serve(
        words -> {
          try (var workspace = Workspace.open(Project.open(Path.of(words.get(1))), types)) {
            int number = Integer.parseInt(words.get(2));
            List<Double> seconds =
                words.getFirst().equals("steps")
                    ? steps(workspace, number)
                    : delays(workspace, number);
            return seconds.stream().map(String::valueOf).collect(joining(" "));
          }
        });
  }

  /** Runs a stream to its end, and throws unless that went well. */
  static void run(Workspace workspace, StreamOptions options) {
    Project project = workspace.project();
    var request =
        new RunRequest("main", project.read(project.pipeline("main")), Map.of(), false, options);
    RunState state = workspace.run(request, _ -> {}, new Cancellation());
    if (state.status() != RunState.Status.DONE) {
      throw new IllegalStateException(state.describe());
    }
  }

  /** The time between each two steps of so many rows. */
  private static List<Double> steps(Workspace workspace, int rows) {
    List<Long> ends = new ArrayList<>();
    run(
        workspace,
        new StreamOptions(
            false, false, false, rows, new StreamControl(), _ -> ends.add(System.nanoTime())));
    return IntStream.range(1, ends.size())
        .mapToObj(i -> (ends.get(i) - ends.get(i - 1)) / 1e9)
        .toList();
  }

  /** Adds lines to {@code in.csv} one at a time, and gives the time from each to its commit. */
  private static List<Double> delays(Workspace workspace, int lines)
      throws IOException, InterruptedException {
    var commits = new java.util.concurrent.Semaphore(0);
    var control = new StreamControl();
    StreamWatcher watcher =
        new StreamWatcher() {
          @Override
          public void stepped(StepView step) {}

          @Override
          public void checkpointed(long number, List<TableChange> changes) {
            commits.release(changes.size());
          }
        };
    var running =
        CompletableFuture.runAsync(
            () ->
                run(
                    workspace,
                    new StreamOptions(
                        true, false, false, StreamOptions.USUAL_BATCH_ROWS, control, watcher)));
    List<Double> seconds = new ArrayList<>();
    Random pauses = new Random(1);
    long start = 0;
    while (commits.tryAcquire(30, TimeUnit.SECONDS) && seconds.size() < lines) {
      if (start != 0) {
        seconds.add((System.nanoTime() - start) / 1e9);
      }
      Thread.sleep(pauses.nextInt(100));
      start = System.nanoTime();
      Files.writeString(
          workspace.project().folder().resolve("in.csv"),
          seconds.size() + ",1\n",
          StandardOpenOption.APPEND);
    }
    control.stop();
    running.join();
    return seconds;
  }
}
