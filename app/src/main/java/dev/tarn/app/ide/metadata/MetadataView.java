package dev.tarn.app.ide.metadata;

import dev.tarn.app.ide.contents.ContentsPanel;
import dev.tarn.app.ide.contents.FileContents;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.visualizer.metadata.MetadataScene;
import dev.tarn.visualizer.metadata.Part;
import dev.tarn.visualizer.player.Player;
import dev.tarn.visualizer.player.SceneView;
import dev.tarn.visualizer.scene.Message;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The metadata tree of the snapshot at the playhead. A click shows what a part of it holds. */
public final class MetadataView extends StackPane {
  private final OpenTable table;
  private final ContentsPanel contents;
  private final SceneView view = new SceneView("Metadata tree", Theme.appearance());
  private @Nullable Viewpoint at;
  private @Nullable TableFiles files;
  private String selected = "";
  private String opened = "";

  public MetadataView(OpenTable table, Player player, ContentsPanel contents) {
    this.table = table;
    this.contents = contents;
    setMinSize(0, 0);
    getChildren().add(view);
    view.onClick(
        click -> {
          player.pause();
          choose((Part) click.target());
        });
    view.addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            opened = "";
            contents.close();
            show();
          }
        });
    sceneProperty()
        .subscribe(window -> Optional.ofNullable(window).ifPresent(_ -> player.lead(view)));
    contents
        .shown()
        .subscribe(
            _ -> {
              selected = "";
              show();
            });
    table.viewpoint().subscribe(this::follow);
    table.absence().addListener((_, _, _) -> show());
  }

  @Override
  public void requestFocus() {
    view.requestFocus();
  }

  private void follow(Optional<Viewpoint> next) {
    Viewpoint before = at;
    at = next.orElse(null);
    boolean sameLake = at != null && before != null && at.lake().equals(before.lake());
    if (!sameLake) {

      files = at == null ? null : table.workspace().lake().inspect(at.lake(), table.name());
    }
    show();
  }

  private void choose(Part part) {
    boolean isGroup = part instanceof Part.Files || part instanceof Part.Manifests;
    if (isGroup && opened.equals(part.id())) {
      opened = "";
      contents.close();
    } else if (files != null) {
      opened = isGroup ? part.id() : opened;
      contents.show(new FileContents(table.workspace(), files).of(part));
      selected = part.id();
    }
    show();
  }

  private void show() {
    view.show(
        at == null || files == null
            ? new Message(table.absence().get())
            : new MetadataScene(files, at.line(), selected, opened));
  }
}
