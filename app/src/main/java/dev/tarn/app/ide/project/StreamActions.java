package dev.tarn.app.ide.project;

import static java.util.stream.Collectors.joining;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.prompt.Prompts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.run.StreamControl;
import dev.tarn.engine.run.StreamOptions;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.trace.StreamState;
import dev.tarn.engine.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;

/** What can be done with a pipeline's streams, besides starting and stopping them. */
public record StreamActions(PipelineEditor editor, PipelineRunner runner, Prompts prompts) {
  /** Whether the pipeline has streams, or had when its present run began. */
  public ObservableValue<Boolean> applies() {
    return Bindings.createBooleanBinding(
        () ->
            editor.plan().get().filter(Plan::streams).isPresent() || pace().getValue().isPresent(),
        editor.plan(),
        editor.run());
  }

  /** Empty unless a stream is running. */
  public ObservableValue<Optional<StreamState.Pace>> pace() {
    return editor
        .run()
        .map(
            run ->
                run.filter(state -> state.status() == RunState.Status.RUNNING)
                    .flatMap(RunState::stream)
                    .map(StreamState::pace));
  }

  public void togglePause() {
    StreamControl control = runner.control();
    if (control.isPaused()) {
      control.resume();
    } else {
      control.pause();
    }
  }

  /** Takes one step and pauses, starting the stream if need be. */
  public void step() {
    if (runner.running().get()) {
      runner.control().step();
    } else {
      StreamOptions options = options(true, false, false);
      options.control().step();
      runner.run(false, options);
    }
  }

  /** Takes the rows that there are, makes a checkpoint and ends. */
  public void catchUp() {
    runner.stop(() -> runner.run(false, options(false, false, false)));
  }

  /** Fires every open window and ends. A stream that is not running catches up first. */
  public void drain() {
    if (!runner.running().get()) {
      runner.run(false, options(false, true, false));
    } else if (isScripted()) {
      runner.control().resume();
    } else {
      runner.control().drain();
    }
  }

  /** Asks whether to start over, saying what would become of each table. */
  public void reset() {
    Optional<Plan> plan = editor.plan().get();
    if (plan.isEmpty()) {
      return;
    }

    List<String> lines = new ArrayList<>();
    List<TableName> appended = new ArrayList<>();
    for (PlannedNode node : plan.get().nodes()) {
      if (node.streams() && node.operation() instanceof Operation.WriteTable(TableWrite write)) {
        if (write.mode() == TableWrite.Mode.APPEND && !isScripted()) {
          appended.add(write.table());
          lines.add(
              write.table()
                  + " loses all its rows first, whoever wrote them, so that none doubles.");
        } else {
          lines.add(write.table() + fate(write.mode()));
        }
      } else if (node.streams() && node.operation() instanceof Operation.Write write) {
        lines.add(write.sink().target() + " is written anew.");
      }
    }
    prompts.ask(
        "Start “" + editor.name() + "” over?",
        "Its offsets and state are forgotten, and it reads its sources from their start.\n\n"
            + lines.stream().map(line -> "• " + line + "\n").collect(joining())
            + "\nEach table's history keeps its earlier rows until they expire.",
        Choice.dangerous(
            appended.isEmpty() ? "Start over" : "Empty and start over",
            () -> runner.stop(() -> emptyAndStart(appended))));
  }

  private boolean isScripted() {
    return editor.plan().get().stream()
        .flatMap(plan -> plan.nodes().stream())
        .anyMatch(
            node ->
                node.operation() instanceof Operation.Follow follow && follow.feed().isScript());
  }

  private static String fate(TableWrite.Mode mode) {
    return switch (mode) {
      case OVERWRITE, REPLACE_PARTITIONS -> " is replaced.";
      case UPSERT -> " is replaced if only this stream wrote it, and else upserted again.";
      case APPEND -> " is replaced if only this stream wrote it.";
    };
  }

  private void emptyAndStart(List<TableName> tables) {
    Workspace workspace = editor.workspace();
    editor
        .background()
        .run(
            () -> {
              for (TableName table : tables) {
                if (workspace.lake().view().has(table)) {
                  workspace.sql(
                      "DELETE FROM " + Sql.name(table.namespace()) + "." + Sql.name(table.name()),
                      (_, _) -> {},
                      new Cancellation());
                }
              }
            },
            () -> runner.run(false, options(true, false, true)),
            prompts.failure("The stream was not reset"));
  }

  static StreamOptions options(boolean follow, boolean drain, boolean reset) {
    return new StreamOptions(
        follow, drain, reset, StreamOptions.USUAL_BATCH_ROWS, new StreamControl(), _ -> {});
  }
}
