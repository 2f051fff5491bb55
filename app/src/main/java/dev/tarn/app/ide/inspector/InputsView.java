package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.code.CodeField;
import dev.tarn.app.ide.code.DetailRow;
import dev.tarn.app.ide.code.NameCompleter;
import dev.tarn.app.ide.code.Suggestion;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A node's inputs, which can be connected, reordered and removed without the canvas. */
final class InputsView extends VBox {
  private record Line(PortRef from, String detail) {}

  private final NodeFormModel model;
  private final NodeSpec.Inputs allowed;
  private final VBox lines = new VBox();
  private final CodeField search;
  private final Node connect;
  private final ObjectProperty<List<Problem>> problems = new SimpleObjectProperty<>(List.of());
  private List<Line> shown = List.of();

  InputsView(NodeFormModel model, NodeSpec.Inputs allowed) {
    this.model = model;
    this.allowed = allowed;
    search =
        CodeField.plain(
            new NameCompleter(
                () ->
                    model.connectable().stream()
                        .map(output -> Suggestion.of(output.toString(), ""))
                        .toList(),
                Map::of,
                true));
    search.setId("connect-input");
    search.setAccessibleText("Connect an input");
    search.setPrompt("Connect a node");
    search.onAccept(_ -> connect());
    search.onEnter(this::connect);
    connect = Forms.withChevron(search);
    Label label = new Label(allowed.most() > 1 ? "Inputs" : "Input");
    label.getStyleClass().addAll("setting-label", "strong");
    lines.getStyleClass().add("inputs");
    getStyleClass().add("setting");
    getChildren().addAll(label, lines, new VBox(connect, Forms.problems(problems)));
  }

  void focus() {
    search.focus(Optional.empty());
  }

  void refresh() {
    List<Line> now =
        model.node().stream()
            .flatMap(node -> node.from().stream())
            .map(
                from ->
                    new Line(
                        from,
                        model.columns(from).map(all -> Counts.of(all.size(), "column")).orElse("")))
            .toList();
    if (!now.equals(shown)) {
      shown = now;
      lines.getChildren().setAll(IntStream.range(0, now.size()).mapToObj(this::line).toList());
    }
    problems.set(model.problems("from"::equals));
    Forms.show(lines, !now.isEmpty());
    Forms.show(connect, now.size() < allowed.most());
    Forms.show(this, !now.isEmpty() || allowed.most() > 0);
  }

  private void connect() {
    String typed = search.text().strip();
    if (!typed.isEmpty()) {
      search.setText("");
      model.connect(PortRef.parse(typed));
    }
  }

  private Node line(int index) {
    PortRef from = shown.get(index).from();
    DetailRow name = new DetailRow(from.toString(), shown.get(index).detail());
    HBox.setHgrow(name, Priority.ALWAYS);
    HBox line = new HBox(Icons.of("log-in"), name);
    if (shown.size() > 1) {
      Button up = Forms.iconButton("arrow-up", "Move up", () -> model.moveInputUp(index));
      up.setVisible(index > 0);
      line.getChildren().add(up);
    }
    line.getChildren().add(Forms.iconButton("x", "Disconnect", () -> model.disconnect(from)));
    line.getStyleClass().add("input");
    return line;
  }
}
