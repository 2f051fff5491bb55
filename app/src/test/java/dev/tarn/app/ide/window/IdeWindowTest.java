package dev.tarn.app.ide.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.project.Project;
import dev.tarn.engine.project.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import org.junit.jupiter.api.Test;

final class IdeWindowTest extends IdeFixture {
  private final Sample sample = Sample.all().getFirst();

  @Test
  void aSampleOpensAndItsUnsavedWorkIsGuarded() throws IOException {
    clickOn(sample.title());
    see("Create");
    push(KeyCode.ENTER);
    see("No problems");
    Path file = home.resolve("Tarn", sample.name(), "pipelines", sample.pipeline() + ".yaml");
    String original = Files.readString(file);

    push(KeyCode.SHORTCUT, KeyCode.A).push(KeyCode.SHORTCUT, KeyCode.DIGIT1).push(KeyCode.DELETE);
    assertThat(ask(() -> lookup(".unsaved-mark").query().isVisible()))
        .as("Delete in the side bar deleted nodes")
        .isFalse();

    search("delete the selection");
    push(KeyCode.SHORTCUT, KeyCode.W);
    see("Don't save");
    push(KeyCode.SHORTCUT, KeyCode.S).push(KeyCode.ESCAPE);
    assertThat(file).as("a shortcut acted behind a dialog").hasContent(original);

    Files.writeString(file, original + "# theirs\n");
    see("Keep mine", "Load the file", "Keep both");
    clickOn("Load the file");
    search("close the project");
    seeIn(".recent-project", sample.name());
    assertThat(file).hasContent(original + "# theirs\n");
  }

  @Test
  void aDialogKeepsTheKeyboardAndSaysWhyItRefuses() {
    Project.create(home.resolve("Tarn/taken"));
    push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.N);
    see("Create");

    write("taken").type(KeyCode.TAB, 4).push(KeyCode.ENTER);
    await(
        "the refusal",
        () -> texts(".dialog-card").stream().anyMatch(text -> text.contains("a project already")));
    push(KeyCode.ESCAPE);

    assertThat(ask(() -> texts(".dialog-card"))).isEmpty();
  }

  @Test
  void theInterfaceGrowsAndStillFillsTheWindow() {
    search("larger");
    search("larger");

    await("the larger bar", () -> boundsOf(".top-bar").getHeight() == 44 * 1.5);
    assertThat(ask(() -> boundsOf(".status-bar").getMaxY())).isEqualTo(720);
    assertThat(ask(() -> boundsOf(".top-bar").getMaxX())).isBetween(1280.0, 1282.0);
  }

  @Test
  void aPanelIsResizedByItsEdgeAndHiddenByAKey() {
    push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.N);
    see("Create");
    push(KeyCode.ENTER);
    see("No problems");

    drag(new Point2D(232, 400)).dropTo(300, 400);
    await("the wider side bar", () -> boundsOf(".side-bar").getWidth() == 300);
    push(KeyCode.SHORTCUT, KeyCode.B);

    await("the canvas to take its room", () -> boundsOf("#canvas").getMinX() == 0);
    assertThat(services.preferences().sideBar().size().getValue()).isEqualTo(300);
  }

  @Test
  void noTwoMenuItemsShareTheirKeys() {
    List<KeyCombination> keys =
        ask(
            () ->
                lookup(".menu-bar").queryAs(MenuBar.class).getMenus().stream()
                    .flatMap(menu -> menu.getItems().stream())
                    .map(MenuItem::getAccelerator)
                    .filter(Objects::nonNull)
                    .toList());

    assertThat(keys).isNotEmpty().doesNotHaveDuplicates();
  }

  private Bounds boundsOf(String selector) {
    Node node = lookup(selector).query();
    return node.localToScene(node.getLayoutBounds());
  }
}
