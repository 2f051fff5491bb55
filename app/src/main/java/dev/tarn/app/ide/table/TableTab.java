package dev.tarn.app.ide.table;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.grid.RowsView;
import dev.tarn.app.ide.layout.Dock;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.prompt.Prompts;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A table's snapshots, beside the rows, schema and summary of the one picked. */
public final class TableTab extends StackPane {
  private final OpenTable table;
  private final Prompts prompts;
  private final ListView<Commit> commits =
      Parts.styled(new ListView<>(), "plain-list", "history-list");
  private final Label caption = Parts.label("", "strong", "snapshot-caption");
  private final Label identity = Parts.label("", "muted", "fine");
  private final Label age = Parts.rigid(Parts.label("", "ref"));
  private final RowsView rows;
  private final FactList schema = new FactList("Schema");
  private final FactList summary = new FactList("Summary");
  private boolean following;

  public TableTab(OpenTable table, Services services) {
    this.table = table;
    this.prompts = services.prompts();
    this.rows = new RowsView(services.background());
    getStyleClass().add("table-tab");
    getStylesheets().add(Theme.resource(TableTab.class, "table.css"));
    getChildren().add(new Dock(details(), history(), Side.LEFT, services.preferences().history()));
    table.history().subscribe(this::show);
    table.shown().subscribe(this::show);
    table
        .columns()
        .subscribe(
            columns ->
                schema
                    .getItems()
                    .setAll(
                        columns.stream()
                            .map(column -> Map.entry(column.name(), column.type().label()))
                            .toList()));
  }

  public void copyQuery() {
    Parts.copyToClipboard(table.query());
    prompts.tell("Copied " + table.query());
  }

  @Override
  public void requestFocus() {
    commits.requestFocus();
  }

  private Node history() {
    commits.setAccessibleText("Snapshots");
    commits.setFixedCellSize(CommitCell.HEIGHT);
    commits.setCellFactory(_ -> new CommitCell(table));
    commits.setPlaceholder(
        Parts.label("Each run that writes this table adds a snapshot.", "muted"));
    commits
        .getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, commit) -> {
              if (commit != null && !following) {
                table.pick(commit);
              }
            });
    return Parts.styled(
        new VBox(Parts.label("HISTORY", "section-title"), Parts.growing(commits)), "history");
  }

  private Node details() {
    Button copy = Parts.button("Copy query", this::copyQuery, Styles.SMALL);
    copy.setGraphic(Icons.of("copy"));
    copy.setTooltip(new Tooltip("Copy the SQL that reads this snapshot"));
    VBox words =
        Parts.growing(new VBox(4, Parts.styled(new HBox(caption, age), "inline"), identity));
    words.setMinWidth(0);
    HBox header = Parts.styled(new HBox(words, copy), "inline", "snapshot-header");

    ToggleGroup pages = new ToggleGroup();
    HBox strip = Parts.styled(new HBox(), "tab-strip");
    StackPane body = Parts.growing(new StackPane());
    body.setMinSize(0, 0);
    for (Map.Entry<String, Region> page :
        List.of(
            Map.<String, Region>entry("Rows", rows),
            Map.<String, Region>entry("Schema", schema),
            Map.<String, Region>entry("Summary", summary))) {
      ToggleButton option = Parts.option(page.getKey(), pages);
      strip.getChildren().add(option);
      body.getChildren().add(Parts.shownWhen(option.selectedProperty(), page.getValue()));
    }
    pages.getToggles().getFirst().setSelected(true);
    Label status =
        Parts.shownWhen(rows.visibleProperty(), Parts.label("", "muted", "fine", "rows-status"));
    status.textProperty().bind(rows.status());
    strip.getChildren().addAll(Parts.spacer(), status);
    return new VBox(header, strip, body);
  }

  private void show(History history) {
    following = true;
    commits.getItems().setAll(history.commits());
    following = false;
    markPicked();
  }

  private void show(OpenTable.Shown shown) {
    // Emptied first, so that no row of one snapshot is ever seen under another's caption.
    rows.clear(shown instanceof OpenTable.Shown.Nothing(String reason) ? reason : "");
    Optional<SnapshotInfo> snapshot = Optional.empty();
    caption.setText(table.title());
    if (shown instanceof OpenTable.Shown.Version version) {
      snapshot = version.snapshot();
      caption.setText(version.caption());
      rows.show(table.rows(version));
    }
    identity.setText(
        snapshot.map(picked -> SnapshotText.identity(picked, table.zone())).orElse(""));
    summary.getItems().setAll(snapshot.map(SnapshotText::facts).orElse(List.of()));
    markPicked();
  }

  private void markPicked() {
    Optional<Commit> picked = table.picked();
    following = true;
    picked.ifPresent(commits.getSelectionModel()::select);
    following = false;
    boolean current = picked.filter(commit -> table.isCurrent(commit.snapshot())).isPresent();
    age.setVisible(picked.isPresent());
    age.setText(current ? "current" : "not current");
    age.getStyleClass().setAll("label", "ref", current ? "lane-0" : "ref-tag");
  }
}
