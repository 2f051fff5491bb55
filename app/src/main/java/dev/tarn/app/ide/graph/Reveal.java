package dev.tarn.app.ide.graph;

import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.engine.table.TableName;
import dev.tarn.visualizer.history.Commit;
import java.util.Optional;
import java.util.OptionalLong;
import javafx.application.Platform;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;

/** Opens a table's tab at a snapshot. */
final class Reveal {
  private Reveal() {}

  static void snapshot(OpenProject project, Commit.Part part) {
    snapshots(project, part.table(), part.snapshot().id(), OptionalLong.empty());
  }

  static void snapshots(OpenProject project, TableName name, long chosen, OptionalLong compared) {
    project.tabs().openTable(name);
    if (project.tabs().active().get().orElse(null) instanceof OpenTable table) {
      onceRead(
          table,
          () -> {
            table.choose(chosen);
            compared.ifPresentOrElse(table::compare, table::stopComparing);
          });
    }
  }

  private static void onceRead(OpenTable table, Runnable action) {
    if (table.viewpoint().get().isPresent()) {
      action.run();
      return;
    }
    table
        .viewpoint()
        .addListener(
            new ChangeListener<Optional<Viewpoint>>() {
              @Override
              public void changed(
                  ObservableValue<? extends Optional<Viewpoint>> value,
                  Optional<Viewpoint> before,
                  Optional<Viewpoint> now) {
                value.removeListener(this);
                // After the other listeners, which are yet to hear of the first reading.
                Platform.runLater(action);
              }
            });
  }
}
