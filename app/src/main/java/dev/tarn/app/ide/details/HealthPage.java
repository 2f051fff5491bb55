package dev.tarn.app.ide.details;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.prompt.Notice;
import dev.tarn.app.ide.prompt.NoticeBar;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.TableHealth;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** How well a table's files are kept, the action that would help most, and all the others. */
public final class HealthPage extends Page<TableHealth> {
  private final ObjectProperty<Optional<Notice>> advice =
      new SimpleObjectProperty<>(Optional.empty());
  private final HBox tiles = Parts.styled(new HBox(), "health-tiles");

  public HealthPage(OpenTable open, OpenProject project) {
    super(open, project, (workspace, _) -> workspace.lake().view().health(open.name()));
    GridPane actions = Parts.styled(new GridPane(), "health-actions");
    offer(
        actions,
        TableAction.COMPACT,
        "Merges small files, applies deletes, and can sort or z-order the rows.");
    offer(
        actions,
        TableAction.REWRITE_DELETES,
        "Merges position delete files, and drops those that no longer apply.");
    offer(
        actions,
        TableAction.REWRITE_MANIFESTS,
        "Lists the files in fewer manifests, so that queries are planned sooner.");
    offer(
        actions,
        TableAction.EXPIRE,
        "Forgets old snapshots, and deletes the files that only they used.");
    offer(
        actions,
        TableAction.REMOVE_ORPHANS,
        "Deletes files that no snapshot refers to, such as those of a killed run.");
    offer(actions, TableAction.RENAME, "Gives it another name. Its files stay where they are.");
    offer(actions, TableAction.DROP, "Takes it out of the lake, with its history. Its files stay.");
    VBox page =
        new VBox(
            new NoticeBar(advice),
            tiles,
            Parts.label("MAINTENANCE · EACH SHOWS ITS PLAN FIRST", "section-title"),
            actions);
    ScrollPane scroll = Parts.growing(new ScrollPane(Parts.styled(page, "health")));
    scroll.setFitToWidth(true);
    content.getChildren().add(scroll);
    follow(this::show);
  }

  private void offer(GridPane actions, TableAction action, String meaning) {
    Button button = button(action.title(), action);
    button.setMaxWidth(Double.MAX_VALUE);
    actions.addRow(actions.getRowCount(), button, Parts.paragraph(meaning, "muted"));
  }

  private void show(TableHealth health) {
    advice.set(
        Optional.of(
            health
                .advice()
                .map(this::notice)
                .orElse(
                    new Notice(
                        Notice.Tone.SUCCESS,
                        "This table needs no maintenance.",
                        List.of(),
                        Optional.empty()))));
    long files = health.dataFiles().files();
    tiles
        .getChildren()
        .setAll(
            tile("Data files", Counts.grouped(files), Counts.bytes(health.dataFiles().bytes())),
            tile("Small files", Counts.grouped(health.smallFiles()), "that could be merged"),
            tile(
                "Deleted rows",
                percent(health.deleteRatio()),
                Counts.grouped(health.deletedRows())
                    + " of "
                    + Counts.grouped(health.storedRows())),
            tile(
                "Delete files",
                Counts.grouped(health.deleteFiles().files()),
                Counts.bytes(health.deleteFiles().bytes())),
            tile(
                "Snapshots",
                Counts.grouped(health.snapshots()),
                Counts.grouped(health.expirable()) + " past retention"),
            tile("Manifests", Counts.grouped(health.manifests()), "in this snapshot"));
  }

  private Notice notice(TableHealth.Advice best) {
    Choice act =
        Choice.suggested(
            best.title() + "…",
            () -> project.propose(MaintenanceRequests.advised(project.lake().workspace(), best)));
    return new Notice(Notice.Tone.WARNING, best.reason(), List.of(act), Optional.empty());
  }

  private static String percent(double share) {
    return share > 0 && share < 0.01 ? "<1%" : Math.round(share * 100) + "%";
  }

  private static Node tile(String name, String value, String note) {
    VBox tile =
        new VBox(
            Parts.label(name, "muted", "fine"),
            Parts.label(value, "strong", "health-value"),
            Parts.label(note, "muted", "fine"));
    tile.setPrefWidth(0);
    tile.setAccessibleText(name + ": " + value + ", " + note);
    return Parts.growing(Parts.styled(tile, "health-tile"));
  }
}
