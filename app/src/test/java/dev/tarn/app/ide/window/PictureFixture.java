package dev.tarn.app.ide.window;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.player.SceneView;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Shape;
import java.nio.file.Path;
import java.util.Optional;

/** A window with a table's tab, whose picture can be clicked by its words. */
abstract class PictureFixture extends IdeFixture {
  static final String PANEL = ".contents-panel";

  private SceneView picture() {
    return lookup(".pictures .scene-view").query();
  }

  Optional<Shape> saying(String words) {
    return picture().frame().getValue().shapes().stream()
        .filter(it -> it.words().equals(words))
        .findFirst();
  }

  void click(String words) {
    await(words, () -> picture().isAtRest() && saying(words).isPresent());
    clickOn(
        ask(
            () -> {
              Point point = picture().toView(saying(words).orElseThrow().bounds().centre());
              return picture().localToScreen(point.x(), point.y());
            }));
  }

  /** Opens shop.t in a new project in which a script has run, and gives the project's folder. */
  Path openTable(String script) {
    Path folder = home.resolve("shop");
    try (Workspace workspace = Workspace.open(Project.create(folder), NodeTypes.installed())) {
      workspace.sql(script, (result, _) -> result.discard(), new Cancellation());
    }
    onUi(() -> window.open(folder));
    see("shop.t");
    clickOn("shop.t");
    return folder;
  }
}
