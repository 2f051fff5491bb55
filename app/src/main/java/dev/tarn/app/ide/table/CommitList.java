package dev.tarn.app.ide.table;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.visualizer.history.Commit;
import java.util.Optional;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;

/** A table's snapshots, newest first, of which one is chosen. */
final class CommitList extends VBox {
  private final OpenTable table;
  private final ListView<Commit> commits =
      Parts.styled(new ListView<>(), "plain-list", "history-list");
  private boolean following;

  CommitList(OpenTable table) {
    this.table = table;
    commits.setAccessibleText("Snapshots");
    commits.setFixedCellSize(CommitCell.HEIGHT);
    commits.setCellFactory(_ -> new CommitCell(table));
    commits
        .getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, commit) -> {
              if (commit != null && !following) {
                table.choose(commit.snapshot().id());
              }
            });
    getStyleClass().add("history");
    getChildren().addAll(Parts.label("HISTORY", "section-title"), Parts.growing(commits));
    table
        .history()
        .subscribe(history -> follow(() -> commits.getItems().setAll(history.commits())));
    table.chosen().subscribe(_ -> follow(() -> {}));
  }

  @Override
  public void requestFocus() {
    commits.requestFocus();
  }

  private void follow(Runnable change) {
    following = true;
    change.run();
    commits.getItems().stream()
        .filter(commit -> table.chosen().getValue().equals(Optional.of(commit.snapshot())))
        .forEach(commits.getSelectionModel()::select);
    following = false;
  }
}
