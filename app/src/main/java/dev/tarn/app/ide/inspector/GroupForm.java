package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.PortRef;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** What shows for an edge or for several nodes: ways to get to each, and to remove them. */
final class GroupForm implements Form {
  private static final int MOST_NODES = 40;

  private final PipelineEditor editor;
  private final Selection selection;
  private final VBox view = new VBox();
  private final Button remove = new Button("", Icons.of("trash-2"));
  private final ObjectProperty<Optional<List<Column>>> columns =
      new SimpleObjectProperty<>(Optional.empty());

  GroupForm(PipelineEditor editor) {
    this.editor = editor;
    selection = editor.selection().get();
    remove.setId("remove-selection");
    remove.getStyleClass().add("small");
    switch (selection) {
      case Selection.Edge(PortRef from, String to) -> {
        remove.setText("Disconnect");
        remove.setOnAction(
            _ -> editor.edit(pipeline -> editor.wiring().disconnect(pipeline, from, to)));
        view.getChildren()
            .addAll(
                heading(from + " → " + to, "Drop a node on this edge to put it between the two."),
                new VBox(link(from.node()), link(to)),
                remove,
                Forms.section(
                    "Columns",
                    Forms.columns(columns, "They show once " + from.node() + " is complete.")));
      }
      case Selection.Nodes(Set<String> names) -> {
        remove.setText("Delete " + Counts.of(names.size(), "node"));
        remove.setOnAction(_ -> editor.edit(pipeline -> editor.wiring().remove(pipeline, names)));
        view.getChildren()
            .addAll(
                heading(
                    Counts.of(names.size(), "node"),
                    "Drag, copy or delete them together. Choose one to edit it."),
                new VBox(
                    editor.pipeline().nodes().stream()
                        .map(PipelineNode::name)
                        .filter(names::contains)
                        .limit(MOST_NODES)
                        .map(this::link)
                        .toArray(Node[]::new)),
                remove);
      }
    }
  }

  @Override
  public Region view() {
    return view;
  }

  @Override
  public boolean isCurrent() {
    return editor.selection().get().equals(selection);
  }

  @Override
  public void refresh() {
    if (selection instanceof Selection.Edge edge) {
      columns.set(editor.plan().get().flatMap(plan -> plan.columns(edge.from())));
    }
  }

  @Override
  public void focusFirstField() {
    view.lookup(".hyperlink").requestFocus();
  }

  private static Node heading(String title, String advice) {
    Label note = Forms.note(advice);
    note.getStyleClass().add("description");
    return new VBox(Forms.heading(title), note);
  }

  private Node link(String node) {
    String icon =
        editor
            .pipeline()
            .node(node)
            .flatMap(found -> editor.workspace().nodeTypes().find(found.type()))
            .map(type -> type.spec().icon())
            .orElse("help-circle");
    return Forms.link(icon, node, () -> editor.selection().set(Selection.of(node)));
  }
}
