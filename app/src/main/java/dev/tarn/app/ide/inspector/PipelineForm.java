package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.code.CodeField;
import dev.tarn.app.ide.code.Completer;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** What shows while nothing is selected: the pipeline's state and its parameters. */
final class PipelineForm implements Form {
  private static final List<String> TIPS =
      List.of(
          "Drop a data file on the canvas to read it.",
          "Drag from a node's port into empty space to add the next step.",
          "Select a node or an edge to see its rows.",
          "Ctrl+Space in a field lists what can go there.");

  private final PipelineEditor editor;
  private final DraftBinding<MapDraft> params;
  private final ValueEditor paramsEditor;
  private final CheckpointField checkpoint;
  private final Label summary = Forms.note("");
  private final ObjectProperty<List<Problem>> problems = new SimpleObjectProperty<>(List.of());
  private final VBox view;

  PipelineForm(PipelineEditor editor) {
    this.editor = editor;
    params = ParameterSlot.bind(editor);
    checkpoint = new CheckpointField(editor);
    paramsEditor =
        RowsEditor.ofMap(
            params.draft(),
            key -> new TextEditor(key, CodeField.plain(Completer.NOTHING), "name"),
            value ->
                new TextEditor(
                    (TextDraft) value, CodeField.plain(Completer.NOTHING), "default value"));
    paramsEditor.name("params", "Parameters");
    summary.setId("pipeline-summary");
    summary.getStyleClass().add("description");
    view =
        new VBox(
            new VBox(Forms.heading(editor.name()), summary, Forms.problems(problems)),
            checkpoint.view(),
            Forms.section(
                "Parameters",
                Forms.note(
                    "Values that a run can change. Write $name in SQL and ${name} in other"
                        + " settings."),
                paramsEditor.view()),
            Forms.section("Tips", TIPS.stream().map(Forms::note).toArray(Node[]::new)));
  }

  @Override
  public Region view() {
    return view;
  }

  @Override
  public boolean isCurrent() {
    return editor.selection().get().equals(Selection.none());
  }

  @Override
  public void refresh() {
    params.follow();
    checkpoint.refresh();
    List<Problem> found = editor.plan().get().map(Plan::problems).orElse(List.of());
    String state = found.isEmpty() ? "no problems" : Counts.of(found.size(), "problem");
    summary.setText(
        Counts.of(editor.pipeline().nodes().size(), "node")
            + " · "
            + (editor.plan().get().isPresent() ? state : "checking…"));
    problems.set(
        found.stream().filter(problem -> problem.place() instanceof Place.InFile).toList());
  }

  @Override
  public void focusFirstField() {
    paramsEditor.focus(List.of(), Optional.empty());
  }
}
