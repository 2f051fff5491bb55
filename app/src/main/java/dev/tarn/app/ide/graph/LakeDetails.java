package dev.tarn.app.ide.graph;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.TableName;
import dev.tarn.visualizer.graph.Sight;
import dev.tarn.visualizer.history.Captions;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * What the chosen commit of the lake did to each table, or how the tables of two commits differ.
 */
final class LakeDetails extends VBox {
  private static final double LINE = 26;
  private static final int LINES = 3;

  private record Line(TableName table, String words, Runnable open) {}

  private final OpenProject project;
  private final Label title = Parts.label("", "section-title");
  private final ListView<Line> lines = Parts.styled(new ListView<>(), "plain-list");

  LakeDetails(GraphModel model, OpenProject project) {
    this.project = project;
    getStyleClass().add("lake-details");
    setMinHeight(USE_PREF_SIZE);
    lines.setAccessibleText("Tables");
    lines.setFixedCellSize(LINE);
    lines.setPrefHeight(LINES * LINE + 12);
    lines.setCellFactory(_ -> new Cell());
    lines.setPlaceholder(Parts.label("Every table is the same in both.", "muted"));
    getChildren().addAll(title, lines);
    Parts.shownWhen(model.sight().map(_ -> model.chosen().isPresent()), this);
    model.sight().subscribe(this::show);
  }

  private void show(Sight sight) {
    History history = sight.history();
    Optional<Commit> compared = history.commit(sight.compared());
    history
        .commit(sight.chosen())
        .ifPresent(
            chosen -> {
              lines
                  .getItems()
                  .setAll(
                      compared
                          .map(other -> differences(history, other, chosen))
                          .orElseGet(() -> parts(chosen)));
              title.setText(
                  compared.isPresent()
                      ? "TABLES THAT DIFFER BETWEEN THE TWO COMMITS: "
                          + Counts.grouped(lines.getItems().size())
                      : "WHAT THIS COMMIT DID");
            });
  }

  private List<Line> parts(Commit commit) {
    return commit.parts().stream()
        .map(
            part ->
                new Line(
                    part.table(),
                    Captions.withNote(part) + " · snapshot " + part.snapshot().id(),
                    () -> Reveal.snapshot(project, part)))
        .toList();
  }

  private List<Line> differences(History history, Commit from, Commit to) {
    Map<TableName, Long> before = history.tablesAt(from);
    Map<TableName, Long> after = history.tablesAt(to);
    TreeSet<TableName> tables = new TreeSet<>(before.keySet());
    tables.addAll(after.keySet());
    List<Line> differences = new ArrayList<>();
    for (TableName table : tables) {
      Long old = before.get(table);
      Long now = after.get(table);
      if (old != null && now == null) {
        differences.add(line(table, "Only the compared commit has it", old, OptionalLong.empty()));
      } else if (old == null && now != null) {
        differences.add(line(table, "Only the chosen commit has it", now, OptionalLong.empty()));
      } else if (old != null && now != null && !old.equals(now)) {
        differences.add(
            line(table, "Open it to see the rows that differ", now, OptionalLong.of(old)));
      }
    }
    return differences;
  }

  private Line line(TableName table, String words, long chosen, OptionalLong compared) {
    return new Line(table, words, () -> Reveal.snapshots(project, table, chosen, compared));
  }

  private static final class Cell extends ListCell<Line> {
    Cell() {
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Line line, boolean empty) {
      super.updateItem(line, empty);
      if (empty || line == null) {
        setGraphic(null);
        return;
      }
      Hyperlink table = Parts.rigid(new Hyperlink(line.table().toString()));
      table.setMnemonicParsing(false);
      table.setOnAction(_ -> line.open().run());
      setGraphic(Parts.styled(new HBox(table, Parts.label(line.words(), "muted")), "inline"));
    }
  }
}
