package dev.tarn.app.ide.panel;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** Decides which output the bottom panel shows, and what is known about it. */
final class PanelModel {
  /** What there is to show of the selection. */
  sealed interface Subject {}

  /** Nothing, and what to do about it. */
  record Hint(String text) implements Subject {}

  /** The plan has yet to catch up with the text. */
  record Pending(PortRef output) implements Subject {}

  /**
   * An output whose columns are known.
   *
   * @param standIn empty if this is the selection's own output. Else the selection is unfinished,
   *     this is its input, and the text says so.
   */
  record Ready(Plan plan, PortRef output, List<Column> columns, String standIn)
      implements Subject {}

  /** A problem with where it is, such as "paid · line 12". */
  record Listed(Problem problem, String where) {}

  private final PipelineEditor editor;
  private final ReadOnlyObjectWrapper<Subject> subject = new ReadOnlyObjectWrapper<>(new Hint(""));
  private final ReadOnlyObjectWrapper<List<PortRef>> ports = new ReadOnlyObjectWrapper<>(List.of());
  private final ReadOnlyObjectWrapper<Optional<PortRef>> port =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final ReadOnlyObjectWrapper<List<Listed>> problems =
      new ReadOnlyObjectWrapper<>(List.of());

  PanelModel(PipelineEditor editor) {
    this.editor = editor;
    editor.selection().subscribe(this::refresh);
    editor.document().subscribe(this::refresh);
    editor.plan().subscribe(this::refresh);
    refresh();
  }

  ReadOnlyObjectProperty<Subject> subject() {
    return subject.getReadOnlyProperty();
  }

  /** The selection's outputs. */
  ReadOnlyObjectProperty<List<PortRef>> ports() {
    return ports.getReadOnlyProperty();
  }

  /** The one of them that is chosen. */
  ReadOnlyObjectProperty<Optional<PortRef>> port() {
    return port.getReadOnlyProperty();
  }

  ReadOnlyObjectProperty<List<Listed>> problems() {
    return problems.getReadOnlyProperty();
  }

  void choose(PortRef output) {
    port.set(Optional.of(output));
    refresh();
  }

  private void refresh() {
    Optional<PortRef> before = port.get();
    ports.set(outputs());
    port.set(before.filter(ports.get()::contains).or(() -> ports.get().stream().findFirst()));
    Optional<Plan> current =
        editor.plan().get().filter(plan -> plan.document().pipeline().sameLogic(editor.pipeline()));
    if (port.get().isEmpty()) {
      subject.set(new Hint(advice()));
    } else if (current.isPresent()) {
      subject.set(describe(current.get(), port.get().orElseThrow()));
    } else if (!port.get().equals(before)) {
      subject.set(new Pending(port.get().orElseThrow()));
    }
    current.ifPresent(plan -> problems.set(plan.problems().stream().map(this::list).toList()));
  }

  private List<PortRef> outputs() {
    Selection selection = editor.selection().get();
    if (selection instanceof Selection.Edge edge) {
      return List.of(edge.from());
    }
    return selection.node().flatMap(editor.pipeline()::node).map(this::outputs).orElse(List.of());
  }

  private List<PortRef> outputs(PipelineNode node) {
    List<String> names = editor.wiring().outputs(editor.pipeline(), node);
    return names.isEmpty()
        ? List.of(PortRef.main(node.name()))
        : names.stream().map(name -> new PortRef(node.name(), name)).toList();
  }

  private String advice() {
    if (!editor.document().get().isEditable()) {
      return "The pipeline's text has an error. The Problems tab says where.";
    } else if (editor.pipeline().nodes().isEmpty()) {
      return "Drop a data file on the canvas, or add a source, to see its rows here.";
    }
    return editor.selection().get().nodes().isEmpty()
        ? "Select a node or an edge to see what flows through it."
        : "Select a single node to see what flows through it.";
  }

  private Subject describe(Plan plan, PortRef output) {
    Optional<List<Column>> columns = plan.columns(output);
    if (columns.isPresent()) {
      return new Ready(plan, output, columns.get(), "");
    }
    String node = output.node();
    List<PortRef> from = editor.pipeline().node(node).map(PipelineNode::from).orElse(List.of());
    Optional<List<Column>> input = from.stream().findFirst().flatMap(plan::columns);
    if (input.isPresent() && !(editor.selection().get() instanceof Selection.Edge)) {
      return new Ready(
          plan,
          from.getFirst(),
          input.get(),
          node
              + " is not ready, so this is its input, "
              + from.getFirst()
              + ". "
              + obstacle(plan, node));
    }
    return new Hint(node + " is not ready.\n" + obstacle(plan, node));
  }

  private static String obstacle(Plan plan, String node) {
    return plan.problemsBehind(node).stream()
        .filter(Problem::isError)
        .findFirst()
        .map(
            problem ->
                problem.place() instanceof Place.InNode place && !place.node().equals(node)
                    ? "In " + place.node() + ": " + problem.message()
                    : problem.message())
        .orElse("The Problems tab says why.");
  }

  private Listed list(Problem problem) {
    String node = problem.place() instanceof Place.InNode place ? place.node() + " · " : "";
    return new Listed(problem, node + "line " + editor.document().get().line(problem.place()));
  }
}
