package dev.tarn.app.ide.metadata;

import dev.tarn.app.ide.contents.ContentsPanel;
import dev.tarn.app.ide.contents.FileContents;
import dev.tarn.app.ide.contents.FilesPicture;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.visualizer.metadata.MetadataScene;
import dev.tarn.visualizer.metadata.Part;
import dev.tarn.visualizer.player.Player;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Target;

/** The metadata tree of the snapshot at the playhead. A click shows what a part of it holds. */
public final class MetadataView extends FilesPicture {
  private String opened = "";

  public MetadataView(OpenTable table, Player player, ContentsPanel contents) {
    super("Metadata tree", table, player, contents);
    getChildren().add(view());
    start();
  }

  @Override
  protected Scene scene(Viewpoint at, TableFiles files, String selected) {
    return new MetadataScene(files, at.line(), selected, opened);
  }

  @Override
  protected void choose(Target target, FileContents files) {
    Part part = (Part) target;
    boolean isGroup = part instanceof Part.Files || part instanceof Part.Manifests;
    if (isGroup && opened.equals(part.id())) {
      opened = "";
      closeContents();
    } else {
      opened = isGroup ? part.id() : opened;
      showPart(part, files);
    }
  }

  @Override
  protected void leave() {
    opened = "";
  }
}
