package dev.tarn.app.ide.editor;

import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.edit.Wiring;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.workspace.Workspace;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;

/** One open pipeline: its text, history, selection, plan and run. Use it from the UI thread. */
public final class PipelineEditor {
  private static final Duration TYPING_PAUSE = Duration.ofMillis(120);

  private final Background background;
  private final Wiring wiring;
  private final String name;
  private final Consumer<String> messages;
  private final Latest planning;
  private final EditHistory history = new EditHistory();
  private final ReadOnlyObjectWrapper<PipelineDocument> document;
  private final ReadOnlyObjectWrapper<Optional<Plan>> plan =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final ObjectProperty<Selection> selection = new SimpleObjectProperty<>(Selection.none());
  private final ObjectProperty<Optional<RunState>> run =
      new SimpleObjectProperty<>(Optional.empty());

  private volatile Workspace workspace;

  /** {@code messages} shows the user a sentence, such as why an edit was refused. */
  public PipelineEditor(
      Workspace workspace,
      Background background,
      String name,
      PipelineDocument document,
      Consumer<String> messages) {
    this.workspace = workspace;
    this.background = background;
    this.wiring = new Wiring(workspace.nodeTypes());
    this.name = name;
    this.messages = messages;
    this.planning = new Latest(background);
    this.document = new ReadOnlyObjectWrapper<>(document);
    replan();
  }

  public Workspace workspace() {
    return workspace;
  }

  public Background background() {
    return background;
  }

  public Wiring wiring() {
    return wiring;
  }

  public String name() {
    return name;
  }

  public ReadOnlyObjectProperty<PipelineDocument> document() {
    return document.getReadOnlyProperty();
  }

  public Pipeline pipeline() {
    return document.get().pipeline();
  }

  /**
   * The newest plan. It can be a moment behind the text, and moving nodes does not renew it, so ask
   * {@link #document} for lines and positions.
   */
  public ReadOnlyObjectProperty<Optional<Plan>> plan() {
    return plan.getReadOnlyProperty();
  }

  public ObjectProperty<Selection> selection() {
    return selection;
  }

  /** The run that is going, else the last one while it still describes this pipeline. */
  public ObjectProperty<Optional<RunState>> run() {
    return run;
  }

  public EditHistory history() {
    return history;
  }

  public void tell(String message) {
    messages.accept(message);
  }

  /** Makes one step that can be undone. If it is refused, the user is told why. */
  public boolean edit(UnaryOperator<Pipeline> change) {
    return apply("", text -> text.with(change.apply(text.pipeline())));
  }

  /** As {@link #edit}, but changes in a row to the same {@code field} are undone together. */
  public boolean type(String field, UnaryOperator<Pipeline> change) {
    return apply(field, text -> text.with(change.apply(text.pipeline())));
  }

  public boolean rename(String node, String to) {
    boolean renamed =
        apply("", text -> text.with(wiring.rename(text.pipeline(), node, to), Map.of(node, to)));
    if (renamed) {
      selection.set(Selection.of(to));
    }
    return renamed;
  }

  /** Replaces the whole text, as typed in {@code field}; an empty field is a step of its own. */
  public void replaceText(String field, String text) {
    record(field, PipelineDocument.parse(text));
  }

  public void undo() {
    history.undo(step()).ifPresent(this::restore);
  }

  public void redo() {
    history.redo(step()).ifPresent(this::restore);
  }

  /** Plans, previews and runs on another lake branch from now on. */
  public void checkOut(String branch) {
    workspace = workspace.on(branch);
    plan.set(Optional.empty());
    run.set(run.get().filter(state -> state.status() == RunState.Status.RUNNING));
    replan();
  }

  /** Plans again, as is needed when a data file or a table has changed. */
  public void replan() {
    replan(Duration.ZERO);
  }

  public void close() {
    planning.cancel();
  }

  private boolean apply(String field, UnaryOperator<PipelineDocument> change) {
    if (!document.get().isEditable()) {
      tell("The pipeline's text has an error. Mend it in the YAML view first.");
      return false;
    }
    try {
      record(field, change.apply(document.get()));
      return true;
    } catch (TarnException e) {
      tell(e.getMessage());
      return false;
    }
  }

  private void record(String field, PipelineDocument next) {
    if (!next.text().equals(document.get().text())) {
      history.record(field, step());
      show(next, field.isEmpty() ? Duration.ZERO : TYPING_PAUSE);
    }
  }

  private EditHistory.Step step() {
    return new EditHistory.Step(document.get().text(), selection.get());
  }

  private void restore(EditHistory.Step step) {
    show(PipelineDocument.parse(step.text()), Duration.ZERO);
    Selection then = step.selection().within(pipeline());
    if (!then.equals(Selection.none()) && !then.equals(selection.get())) {
      selection.set(then);
    }
  }

  private void show(PipelineDocument next, Duration pause) {
    PipelineDocument before = document.get();
    document.set(next);
    selection.set(selection.get().within(next.pipeline()));
    if (!next.pipeline().sameLogic(before.pipeline())
        || !next.problems().equals(before.problems())) {
      run.set(run.get().filter(state -> state.status() == RunState.Status.RUNNING));
      replan(pause);
    }
  }

  private void replan(Duration pause) {
    PipelineDocument text = document.get();
    planning.start(
        pause,
        cancellation -> workspace.plan(text, Map.of(), cancellation),
        planned -> plan.set(Optional.of(planned)),
        failure -> tell(failure.getMessage()));
  }
}
