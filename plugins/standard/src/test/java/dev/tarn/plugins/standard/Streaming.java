package dev.tarn.plugins.standard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.run.StreamControl;
import dev.tarn.engine.run.StreamOptions;
import dev.tarn.engine.run.StreamWatcher;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.workspace.Workspace;
import java.util.Map;
import java.util.function.Predicate;

/** Runs a project's streams under names of their own, and lets a test act between steps. */
public record Streaming(Workspace workspace) {
  public static final int ALL = StreamOptions.USUAL_BATCH_ROWS;

  /** Runs however that ends. */
  public RunState attempt(String name, String yaml, StreamOptions options) {
    return workspace.run(
        new RunRequest(name, TestProject.document(yaml), Map.of(), false, options),
        _ -> {},
        new Cancellation());
  }

  /** Takes the rows that there are, which must succeed. */
  public RunState run(String name, String yaml, int batchRows, StreamWatcher watcher) {
    return done(attempt(name, yaml, options(false, batchRows, new StreamControl(), watcher)));
  }

  public RunState run(String name, String yaml) {
    return run(name, yaml, ALL, _ -> {});
  }

  /** Follows until {@code isOver} says so after a step. */
  public RunState follow(String name, String yaml, Predicate<StreamWatcher.StepView> isOver) {
    StreamControl control = new StreamControl();
    StreamWatcher watcher =
        step -> {
          if (isOver.test(step)) {
            control.stop();
          }
        };
    return done(attempt(name, yaml, options(true, ALL, control, watcher)));
  }

  /** The message of a run that must fail. */
  public String failure(String name, String yaml) {
    RunState state = attempt(name, yaml, StreamOptions.usual());
    assertThat(state.status()).as(state.describe()).isEqualTo(RunState.Status.FAILED);
    return state.failure().orElseThrow().message();
  }

  public static StreamOptions options(
      boolean follows, int batchRows, StreamControl control, StreamWatcher watcher) {
    return new StreamOptions(follows, false, false, batchRows, control, watcher);
  }

  /** How many rows a node gave in a step. */
  public static long rows(StreamWatcher.StepView step, String node) {
    return step.session()
        .number("SELECT count(*) FROM (" + step.flow(PortRef.main(node)).rows() + ")");
  }

  private static RunState done(RunState state) {
    assertThat(state.status())
        .as("%s %s", state.describe(), state.failure())
        .isEqualTo(RunState.Status.DONE);
    return state;
  }
}
