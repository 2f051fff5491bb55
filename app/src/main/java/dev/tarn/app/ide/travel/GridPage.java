package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.grid.RowsView;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.task.Background;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;

/** A page whose contents are rows. */
abstract class GridPage extends Page {
  final RowsView rows;
  final ReadAhead ahead;
  final Label status = Parts.label("", "muted", "fine", "page-status");

  GridPage(String title, Background background) {
    super(title);
    rows = Parts.growing(new RowsView(background));
    ahead = new ReadAhead(rows, background);
    getChildren().add(rows);
  }

  @Override
  void clear(String reason) {
    ahead.clear();
    rows.clear(reason);
  }

  @Override
  List<Node> tools() {
    return List.of(status);
  }
}
