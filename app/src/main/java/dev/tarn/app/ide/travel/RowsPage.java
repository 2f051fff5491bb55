package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.grid.RowsView;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.app.ide.task.Background;

/** The rows of the chosen snapshot. */
final class RowsPage extends Page {
  private final OpenTable table;
  private final RowsView rows;

  RowsPage(OpenTable table, Background background) {
    super("Rows");
    this.table = table;
    rows = Parts.growing(new RowsView(background));
    getChildren().add(rows);
  }

  @Override
  void show(Viewpoint at) {
    rows.show(
        (request, cancellation) ->
            table.workspace().rows(table.name(), at.version(), request, cancellation));
  }

  @Override
  void clear(String reason) {
    rows.clear(reason);
  }
}
