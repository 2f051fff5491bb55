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
import javafx.geometry.Orientation;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;

/** The rows that pass an output as a stream runs, and beside them the table that they come to. */
final class LiveView extends SplitPane {
  private static final double SHARE_OF_CHANGES = 0.56;

  private final PipelineEditor editor;
  private final RowsView changes;
  private final RowsView table;
  private final BorderPane tablePane;
  private final StringProperty status = new SimpleStringProperty("");
  private final StringProperty tableTitle = new SimpleStringProperty("");
  private Optional<PortRef> output = Optional.empty();
  private Optional<StreamState.Tail> shown = Optional.empty();

  LiveView(PipelineEditor editor) {
    this.editor = editor;
    changes = new RowsView(editor.background());
    changes.setId("live-changes");
    changes.keepOrder();
    changes.colour(LiveRows.PANE, List.of("early", "on-time", "late"));
    table = new RowsView(editor.background());
    table.setId("live-table");
    table.keepOrder();
    var title = Parts.label("", "live-title");
    title.textProperty().bind(tableTitle);
    tablePane = new BorderPane(table, null, null, title, null);
    tablePane.setMinSize(0, 0);
    setOrientation(Orientation.HORIZONTAL);
    setMinSize(0, 0);
    getItems().add(changes);
    editor.run().subscribe(this::refresh);
  }

  ObservableValue<String> status() {
    return status;
  }

  /** Follows an output, or none while it is out of sight. */
  void watch(Optional<PortRef> next) {
    output = next;
    refresh();
  }

  private void refresh() {
    Optional<StreamState> stream = editor.run().get().flatMap(RunState::stream);
    Optional<StreamState.Tail> tail =
        output.flatMap(port -> stream.map(state -> state.outputs().get(port.toString())));
    if (tail.isEmpty()) {
      shown = tail;
      status.set("");
      getItems().remove(tablePane);
      changes.clear(
          stream.isEmpty()
              ? "Start the stream, or take one step of it, to see its rows pass here."
              : "No stream passes here on its way to a table or a file. The Rows tab has a"
                  + " preview.");
    } else if (!tail.equals(shown)) {
      LiveRows rows = new LiveRows(tail.get(), stream.orElseThrow().zone());
      status.set(rows.describe());
      if (shown.filter(old -> hasSameRows(old, tail.get())).isEmpty()) {
        show(rows);
      }
      shown = tail;
    }
  }

  private static boolean hasSameRows(StreamState.Tail one, StreamState.Tail other) {
    return one.rows().equals(other.rows())
        && one.columns().equals(other.columns())
        && one.isWhole() == other.isWhole();
  }

  private void show(LiveRows rows) {
    fill(changes, rows.changes(), "No row has been seen here yet.");
    if (!rows.hasTable()) {
      getItems().remove(tablePane);
      return;
    }
    TracedRows standing = rows.table();
    fill(table, standing, "No row stands.");
    tableTitle.set("As a table now: " + Counts.of(standing.rows().size(), "row"));
    if (!getItems().contains(tablePane)) {
      getItems().add(tablePane);
      setDividerPositions(SHARE_OF_CHANGES);
    }
  }

  private static void fill(RowsView view, TracedRows rows, String ifEmpty) {
    view.follow((_, _) -> rows, _ -> Optional.of(rows), ifEmpty);
  }
}
