package dev.tarn.app.ide.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class LakeWindowTest extends IdeFixture {
  private Path folder;

  @BeforeEach
  void openAProjectWithATable() {
    folder = home.resolve("shop");
    try (Workspace workspace = Workspace.open(Project.create(folder), NodeTypes.installed())) {
      workspace.sql(
          "CREATE TABLE shop.orders AS SELECT 1 AS id, 'tea' AS item;"
              + "INSERT INTO shop.orders VALUES (2, 'jam');".repeat(5),
          (_, _) -> {},
          new Cancellation());
    }
    onUi(() -> window.open(folder));
    see("shop.orders");
  }

  @Test
  void aQueryIsCompletedCheckedAndRun() {
    openConsole();
    write("SELECT upper(itm) FROM shop.ord");
    // The names are read in the background, so the first lists may come too soon.
    await(
        "a suggestion",
        () -> {
          lookup("#sql-text")
              .query()
              .fireEvent(
                  new KeyEvent(
                      KeyEvent.KEY_PRESSED, "", "", KeyCode.SPACE, false, true, false, false));
          return lookup(".suggestion").tryQuery().isPresent();
        });
    push(KeyCode.ENTER);
    seeIn(".code-error", "itm");

    push(KeyCode.HOME);
    IntStream.range(0, "SELECT upper(it".length()).forEach(_ -> push(KeyCode.RIGHT));
    write("e").push(KeyCode.SHORTCUT, KeyCode.ENTER);

    see("TEA", "JAM");
    assertThat(ask(() -> texts(".code-error"))).isEmpty();
  }

  @Test
  void aBranchIsMadeWrittenAndMergedFromTheKeyboard() {
    search("new branch");
    see("New branch of the lake");
    write("dev").push(KeyCode.ENTER);
    seeIn(".branch-picker:off-main", "dev");
    assertThat(ask(stage::getTitle)).isEqualTo("shop [dev] – Tarn");

    openConsole();
    write("DELETE FROM shop.orders WHERE id = 2;").push(KeyCode.F5);
    await(
        "the outcome",
        () ->
            texts(".statement-list").stream().anyMatch(text -> text.startsWith("Deleted 5 rows")));

    search("merge");
    seeIn(".plan-facts", "shop.orders");
    clickOn(".dialog-buttons .accent");
    seeIn(".branch-picker", "lake", "main");
    await("the focus", () -> lookup("#sql-text").query().isFocused());
    write("SELECT count(*) * 1000 FROM shop.orders;").push(KeyCode.F5);
    see("1000");
  }

  @Test
  void healthRecommendsACompactionAndFollowsIt() {
    clickOn("shop.orders");
    see("Health");
    clickOn("Health");
    seeIn(".health > .notice", "Compact…");
    clickOn(".health > .notice .accent");
    seeIn(".plan-facts", "Replaces");
    clickOn(".dialog-buttons .accent");

    see("This table needs no maintenance.");
  }

  private void openConsole() {
    push(KeyCode.SHORTCUT, KeyCode.L);
    await("the console", () -> lookup("#sql-text").tryQuery().filter(Node::isFocused).isPresent());
  }
}
