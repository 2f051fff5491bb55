package dev.tarn.app.ide.contents;

import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.visualizer.metadata.Part;
import dev.tarn.visualizer.player.Player;
import dev.tarn.visualizer.player.SceneView;
import dev.tarn.visualizer.scene.Message;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Target;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/**
 * A picture of a table's files that follows the playhead, and shows what is clicked in the contents
 * panel. Escape closes that.
 */
public abstract class FilesPicture extends StackPane {
  private final OpenTable table;
  private final Player player;
  private final ContentsPanel contents;
  private final SceneView view;
  private @Nullable Viewpoint at;
  private @Nullable TableFiles files;
  private String selected = "";

  protected FilesPicture(String name, OpenTable table, Player player, ContentsPanel contents) {
    this.table = table;
    this.player = player;
    this.contents = contents;
    view = new SceneView(name, Theme.appearance());
  }

  /** {@code selected} is the id of the shape whose contents are shown, or empty. */
  protected abstract Scene scene(Viewpoint at, TableFiles files, String selected);

  /** Answers a click. The scene is made anew afterwards. */
  protected abstract void choose(Target target, FileContents files);

  /** Closes what a click has opened within the picture. */
  protected void leave() {}

  /** Begins to follow the table. It is the last thing that a constructor does. */
  protected final void start() {
    setMinSize(0, 0);
    view.onClick(click -> clicked(click.target()));
    view.addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            leave();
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

  public final SceneView view() {
    return view;
  }

  protected final OpenTable table() {
    return table;
  }

  @Override
  public void requestFocus() {
    view.requestFocus();
  }

  protected final void showContents(Contents held, String shape) {
    contents.show(held);
    selected = shape;
  }

  protected final void showPart(Part part, FileContents held) {
    showContents(held.of(part), part.id());
  }

  protected final void closeContents() {
    contents.close();
  }

  protected final void show() {
    view.show(
        at == null || files == null
            ? new Message(table.absence().get())
            : scene(at, files, selected));
  }

  private void clicked(Target target) {
    player.pause();
    if (files != null) {
      choose(target, new FileContents(table.workspace(), files));
    }
    show();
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
}
