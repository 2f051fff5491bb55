package dev.tarn.app.ide.project;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.prompt.Notice;
import dev.tarn.app.ide.task.Background;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.plan.InvalidPipeline;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.run.StreamControl;
import dev.tarn.engine.run.StreamOptions;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** Runs one open pipeline, and says how the run ended. */
public final class PipelineRunner {
  private static final int MOST_TABLES_OFFERED = 2;

  /** What a runner asks of the project around it. */
  interface Owner {
    void openTable(TableName table);

    /** Shows the report of the run that was staged on a branch. */
    void openReport(String branch);

    /** Looks for what a run has changed. */
    void refresh();
  }

  private final PipelineEditor editor;
  private final PipelineFile file;
  private final Owner owner;
  private final ReadOnlyBooleanWrapper running = new ReadOnlyBooleanWrapper();
  private final ReadOnlyObjectWrapper<Optional<Notice>> notice =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final List<Runnable> afterEnd = new ArrayList<>();
  private Cancellation cancellation = new Cancellation();
  private StreamControl control = new StreamControl();
  private Runnable showProblems = () -> {};
  private Consumer<Place> showPlace = _ -> {};
  private boolean failed;

  PipelineRunner(PipelineEditor editor, PipelineFile file, Owner owner) {
    this.editor = editor;
    this.file = file;
    this.owner = owner;
    editor
        .document()
        .addListener(
            (_, before, now) -> {
              // A failure's message stays, since the user needs it while mending the cause.
              if (!failed && !now.pipeline().sameLogic(before.pipeline())) {
                dismiss();
              }
            });
    showLastRun();
  }

  public ReadOnlyBooleanProperty running() {
    return running.getReadOnlyProperty();
  }

  /** How the latest run ended, or why it could not begin. */
  public ReadOnlyObjectProperty<Optional<Notice>> notice() {
    return notice.getReadOnlyProperty();
  }

  /** Says how to show the problems that stop a run, and the node at which one failed. */
  public void setGuides(Runnable showProblems, Consumer<Place> showPlace) {
    this.showProblems = showProblems;
    this.showPlace = showPlace;
  }

  /** Saves and runs, following any streams; {@code again} appends even what was appended before. */
  public void run(boolean again) {
    run(again, StreamActions.options(true, false, false));
  }

  void run(boolean again, StreamOptions options) {
    file.save(() -> start(again, options));
  }

  /** That of the latest run. */
  StreamControl control() {
    return control;
  }

  /**
   * Ends a stream with a checkpoint. A batch, or a stream that is stopping already, is cancelled.
   */
  public void stop(Runnable ended) {
    if (running.get()
        && editor.run().get().flatMap(RunState::stream).isPresent()
        && !control.isStopping()) {
      afterEnd.add(ended);
      control.stop();
    } else {
      cancel(ended);
    }
  }

  /** Abandons the run; {@code ended} runs once nothing is running. */
  public void cancel(Runnable ended) {
    if (running.get()) {
      afterEnd.add(ended);
      cancellation.cancel();
    } else {
      ended.run();
    }
  }

  private void start(boolean again, StreamOptions options) {
    if (running.get()) {
      return;
    }
    PipelineDocument document = editor.document().get();
    RunRequest request = new RunRequest(editor.name(), document, Map.of(), again, options);
    control = options.control();
    Cancellation mine = new Cancellation();
    cancellation = mine;
    dismiss();
    editor.run().set(Optional.empty());
    running.set(true);
    Background background = editor.background();
    Workspace workspace = editor.workspace();
    background.start(
        () -> workspace.run(request, state -> background.onUi(() -> progress(mine, state)), mine),
        state -> {
          editor.run().set(Optional.of(state).filter(_ -> describes(document)));
          announce(state);
          end();
        },
        refusal -> {
          editor.run().set(Optional.empty());
          announce(refusal);
          end();
        });
  }

  private void progress(Cancellation run, RunState state) {
    if (running.get() && run.equals(cancellation)) {
      editor.run().set(Optional.of(state));
    }
  }

  private boolean describes(PipelineDocument document) {
    return editor.pipeline().sameLogic(document.pipeline());
  }

  private void end() {
    running.set(false);
    owner.refresh();
    List<Runnable> waiting = List.copyOf(afterEnd);
    afterEnd.clear();
    waiting.forEach(Runnable::run);
  }

  private void announce(RunState state) {
    List<Choice> choices = new ArrayList<>();
    state
        .audit()
        .ifPresent(
            report ->
                choices.add(
                    Choice.plain("Open the report", () -> owner.openReport(report.branch()))));
    if (state.failure().isPresent() || state.status() == RunState.Status.REFUSED) {
      announceFailure(state, choices);
      return;
    }
    state.changes().stream()
        .map(TableChange::table)
        .distinct()
        .limit(MOST_TABLES_OFFERED)
        .forEach(table -> choices.add(Choice.plain("Open " + table, () -> owner.openTable(table))));
    boolean skipped = state.skippedAnAppend();
    boolean done = state.status() != RunState.Status.CANCELLED;
    List<RuleResult> rules = state.audit().map(AuditReport::results).orElse(List.of());
    boolean warned = RuleResult.worst(rules) == RuleResult.Verdict.WARNED;
    if (done && skipped) {
      choices.add(Choice.plain("Run again anyway", () -> run(true)));
    }
    if (done && !state.warnings().isEmpty()) {
      choices.add(Choice.plain(Counts.of(state.warnings().size(), "warning"), showProblems));
    }
    show(
        warned ? Notice.Tone.WARNING : done && !skipped ? Notice.Tone.SUCCESS : Notice.Tone.INFO,
        Stream.concat(
                Stream.of(
                    (rules.isEmpty() ? "" : RuleResult.tally(rules) + ". ") + state.describe()),
                state.notes().stream())
            .collect(Collectors.joining("\n")),
        choices);
  }

  private void announceFailure(RunState state, List<Choice> choices) {
    Optional<Runnable> reveal =
        state
            .failure()
            .flatMap(RunState.Failure::node)
            .map(node -> () -> showPlace.accept(Place.of(node)));
    reveal.ifPresent(action -> choices.add(Choice.plain("Show the node", action)));
    StringBuilder text = new StringBuilder(state.describe());
    if (!state.changes().isEmpty() && state.stream().isPresent()) {
      text.append('\n').append(state.remains());
    }
    state
        .audit()
        .filter(report -> report.state().isOpen() && !report.canBePublished())
        .ifPresent(report -> text.append('\n').append(report.streamRemedy()));
    show(Notice.Tone.ERROR, text.toString(), choices);
    failed = true;
    reveal.ifPresent(Runnable::run);
  }

  private void announce(TarnException refusal) {
    if (refusal instanceof InvalidPipeline) {
      show(Notice.Tone.ERROR, "The pipeline cannot run until its problems are mended.", List.of());
      editor.replan();
      showProblems.run();
    } else {
      boolean cancelled = refusal.kind() == TarnException.Kind.CANCELLED;
      show(cancelled ? Notice.Tone.INFO : Notice.Tone.ERROR, refusal.getMessage(), List.of());
    }
  }

  private void show(Notice.Tone tone, String text, List<Choice> choices) {
    notice.set(Optional.of(new Notice(tone, text, choices, Optional.of(this::dismiss))));
  }

  private void dismiss() {
    failed = false;
    notice.set(Optional.empty());
  }

  private void showLastRun() {
    if (file.unsaved().get()) {
      return;
    }
    PipelineDocument opened = editor.document().get();
    Cancellation beforeAnyRun = cancellation;
    editor
        .background()
        .start(
            () ->
                editor
                    .workspace()
                    .lastRun(editor.name())
                    .filter(
                        run ->
                            Stamp.of(file.path())
                                .filter(stamp -> stamp.isNoNewerThan(run.started()))
                                .isPresent()),
            run -> {
              if (beforeAnyRun.equals(cancellation) && describes(opened)) {
                editor.run().set(run);
              }
            },
            failure -> editor.tell(failure.getMessage()));
  }
}
