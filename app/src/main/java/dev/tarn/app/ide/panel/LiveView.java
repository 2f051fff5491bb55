package dev.tarn.app.ide.panel;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.grid.RowsView;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.trace.StreamState;
import dev.tarn.engine.travel.TracedRows;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;

/** The rows that pass an output as a stream runs, or the table that they come to. */
final class LiveView extends BorderPane {
  private final PipelineEditor editor;
  private final RowsView grid;
  private final CheckBox asTable = new CheckBox("As a table");
  private final StringProperty status = new SimpleStringProperty("");
  private Optional<PortRef> output = Optional.empty();
  private Optional<StreamState.Tail> shown = Optional.empty();

  LiveView(PipelineEditor editor) {
    this.editor = editor;
    grid = new RowsView(editor.background());
    grid.keepOrder();
    grid.colour(LiveRows.PANE, List.of("early", "on-time", "late"));
    asTable.setId("live-as-table");
    asTable.setTooltip(new Tooltip("Show the rows that stand, in place of their changes"));
    asTable.managedProperty().bind(asTable.visibleProperty());
    asTable.selectedProperty().subscribe(() -> watch(output));
    setId("live-rows");
    setMinSize(0, 0);
    setCenter(grid);
    editor.run().subscribe(this::refresh);
  }

  ObservableValue<String> status() {
    return status;
  }

  /** The switch between changes and table, which shows only where there is a table. */
  Node tableSwitch() {
    return Parts.rigid(asTable);
  }

  /** Follows an output, or none while it is out of sight. */
  void watch(Optional<PortRef> next) {
    output = next;
    shown = Optional.empty();
    refresh();
  }

  private void refresh() {
    Optional<StreamState> stream = editor.run().get().flatMap(RunState::stream);
    Optional<StreamState.Tail> tail =
        output.flatMap(port -> stream.map(state -> state.outputs().get(port.toString())));
    if (tail.isEmpty()) {
      status.set("");
      asTable.setVisible(false);
      grid.clear(
          stream.isEmpty()
              ? "Start the stream, or take one step of it, to see its rows pass here."
              : "No stream passes here on its way to a table or a file. The Rows tab has a"
                  + " preview.");
    } else if (!tail.equals(shown)) {
      show(new LiveRows(tail.get(), stream.orElseThrow().zone()));
    }
    shown = tail;
  }

  private void show(LiveRows rows) {
    asTable.setVisible(rows.hasTable());
    if (rows.hasTable() && asTable.isSelected()) {
      TracedRows standing = rows.table();
      status.set(Counts.of(standing.rows().size(), "row") + " now");
      fill(standing, "No row stands.");
    } else {
      status.set(rows.describe());
      if (asTable.isSelected()
          || shown.filter(old -> old.rows().equals(rows.tail().rows())).isEmpty()) {
        fill(rows.changes(), "No row has been seen here yet.");
      }
    }
  }

  private void fill(TracedRows rows, String ifEmpty) {
    grid.follow((_, _) -> rows, _ -> Optional.of(rows), ifEmpty);
  }
}
