package dev.tarn.app.ide.files;

import dev.tarn.app.ide.contents.ContentsPanel;
import dev.tarn.app.ide.contents.FileContents;
import dev.tarn.app.ide.contents.FilesPicture;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.files.ExpiryPreview;
import dev.tarn.visualizer.files.FileHistory;
import dev.tarn.visualizer.files.FileMap;
import dev.tarn.visualizer.files.Spot;
import dev.tarn.visualizer.metadata.Part;
import dev.tarn.visualizer.player.Player;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Target;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The files of the snapshot at the playhead. A click opens a group, or shows what a file holds. */
public final class FileMapView extends FilesPicture {
  private final ToggleButton expiring =
      Parts.styled(new ToggleButton("Preview expiry"), "page-toggle");
  private final Deque<Spot.Region> opened = new ArrayDeque<>();
  private Cancellation planning = new Cancellation();
  private Optional<ExpiryPreview> expiry = Optional.empty();
  private @Nullable FileHistory history;

  public FileMapView(OpenTable table, Player player, ContentsPanel contents) {
    super("File map", table, player, contents);
    expiring.setTooltip(
        new Tooltip(
            "Show what expiring the snapshots before this one would free. Nothing is deleted."));
    expiring.selectedProperty().addListener((_, _, _) -> replan());
    StackPane.setAlignment(expiring, Pos.TOP_RIGHT);
    StackPane.setMargin(expiring, new Insets(4, 12, 0, 0));
    getChildren().addAll(view(), expiring);
    table.chosen().addListener((_, _, _) -> replan());
    table.onClose(() -> planning.cancel());
    start();
  }

  /** Turns the preview of an expiry on or off. */
  public void toggleExpiry() {
    expiring.fire();
  }

  @Override
  protected Scene scene(Viewpoint at, TableFiles files, String selected) {
    if (history == null || !history.files().equals(files) || !history.line().equals(at.line())) {
      history = new FileHistory(files, at.line());
      expiry = preview();
    }
    return new FileMap(history, expiry, Optional.ofNullable(opened.peek()), selected);
  }

  @Override
  protected void choose(Target target, FileContents files) {
    switch (target) {
      case Spot.Region region -> open(region);
      case Spot.Group group ->
          group
              .region()
              .filter(region -> !region.equals(opened.peek()))
              .ifPresentOrElse(
                  this::open,
                  () ->
                      showContents(
                          FileContents.ofFiles(
                              Counts.of(group.files().size(), "file"), group::files),
                          group.id()));
      case Spot.Back _ -> leave();
      case Spot.Retired _ -> toggleExpiry();
      default -> showPart((Part) target, files);
    }
  }

  @Override
  protected void leave() {
    opened.poll();
  }

  private void open(Spot.Region region) {
    opened.push(region);
  }

  /** Stops the plan for a snapshot that is no longer shown. */
  private void replan() {
    if (expiry.isPresent() || expiring.isSelected()) {
      expiry = preview();
      show();
    }
  }

  private Optional<ExpiryPreview> preview() {
    planning.cancel();
    Cancellation mine = new Cancellation();
    planning = mine;
    Workspace main = table().workspace().on(TableVersion.MAIN);
    return Optional.of(new ExpiryPreview(table().name(), request -> main.plan(request, mine)))
        .filter(_ -> expiring.isSelected());
  }
}
