package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.grid.Commits;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.task.Background;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.travel.TracedRows;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;

/** The rows of the chosen snapshot, and if asked, the commit that last changed each. */
final class RowsPage extends GridPage {
  private final ToggleButton newestFirst =
      toggle("Newest first", "Start with the rows of the latest commit's files");
  private final ToggleButton blame = toggle("Blame", "Show the commit that last changed each row");
  private final Commits commits;

  private record Listing(boolean newestFirst, boolean blames) implements ReadAhead.Reader {
    @Override
    public TracedRows read(Moment moment, RowRequest request, Cancellation cancellation) {
      TableVersion version = moment.at().version();
      return blames
          ? moment.travel().blame(version, request, newestFirst, cancellation)
          : TracedRows.of(moment.travel().rows(version, request, newestFirst, cancellation));
    }
  }

  /** Runs {@code changed} when it wants to be shown again. */
  RowsPage(OpenTable table, Background background, Runnable changed) {
    super("Rows", background);
    commits = new LineCommits("Last changed by", table);
    status.textProperty().bind(rows.status());
    newestFirst.setSelected(true);
    newestFirst.selectedProperty().subscribe(changed);
    blame.selectedProperty().subscribe(changed);
  }

  BooleanProperty blame() {
    return blame.selectedProperty();
  }

  @Override
  void show(Moment moment) {
    rows.setCommits(Optional.of(commits).filter(_ -> blame.isSelected()));
    ahead.show(
        moment,
        new Listing(newestFirst.isSelected(), blame.isSelected()),
        moment.at().chosen().isEmpty() ? NO_SNAPSHOT : NO_ROWS);
  }

  @Override
  List<Node> tools() {
    return List.of(status, newestFirst, blame);
  }

  private static ToggleButton toggle(String title, String help) {
    ToggleButton toggle = Parts.rigid(Parts.styled(new ToggleButton(title), "page-toggle"));
    toggle.setTooltip(new Tooltip(help));
    return toggle;
  }
}
