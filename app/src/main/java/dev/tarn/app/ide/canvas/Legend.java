package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.plan.Plan;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.shape.HLineTo;
import javafx.scene.shape.MoveTo;

/** Names the kinds of edge that a pipeline with streams has. */
final class Legend extends HBox {
  private static final double SAMPLE_LENGTH = 28;

  Legend(PipelineEditor editor) {
    setId("edge-legend");
    setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    editor
        .plan()
        .map(plan -> plan.filter(Plan::streams).map(Legend::kinds).orElse(List.of()))
        .subscribe(
            kinds -> {
              getChildren().setAll(kinds.stream().map(Legend::entry).toList());
              setVisible(!kinds.isEmpty());
            });
  }

  private static List<EdgeKind> kinds(Plan plan) {
    return plan.document().pipeline().nodes().stream()
        .flatMap(node -> node.from().stream())
        .flatMap(output -> plan.kind(output).stream())
        .distinct()
        .sorted()
        .toList();
  }

  private static Label entry(EdgeKind kind) {
    LinkView sample = new LinkView();
    sample.getElements().setAll(new MoveTo(0, 0), new HLineTo(SAMPLE_LENGTH));
    sample.show(kind);
    Label entry = new Label(Looks.cssName(kind).replace("-panes", " panes"), sample);
    entry.setTooltip(
        Looks.tooltip(
            switch (kind) {
              case BOUNDED -> "All its rows come at once.";
              case APPEND_ONLY -> "Rows keep coming, and none is ever withdrawn.";
              case CHANGING -> "Rows keep coming, and can be withdrawn or replaced.";
              case ACCUMULATING_PANES -> "Each result replaces the earlier ones of its window.";
              case DISCARDING_PANES -> "Each result adds to the earlier ones of its window.";
            }));
    return entry;
  }
}
