package dev.tarn.app.ide.window;

import dev.tarn.app.ide.preferences.UserFolders;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.prompt.Prompt;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.testing.WindowTest;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.project.Sample;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The whole IDE in its smallest window, for a user whose home is a temporary folder. */
abstract class IdeFixture extends WindowTest {
  @TempDir Path home;
  Stage stage;
  IdeWindow window;
  Services services;

  @BeforeEach
  final void start() {
    services =
        Services.load(
            Background.threads(),
            new UserFolders(home.resolve("config"), home),
            NodeTypes.installed());
    stage =
        show(
            empty -> {
              services.preferences().motion().setValue(false);
              window = new IdeWindow(empty, services, Sample.all());
              empty.setWidth(1280);
              empty.setHeight(720);
            });
  }

  /** Quits as a user would, so that nothing is still writing when the folder is deleted. */
  @AfterEach
  final void quit() {
    onUi(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
    await(
        "the window to close",
        () -> {
          if (services.prompts().current().get().orElse(null) instanceof Prompt.Question question) {
            services.prompts().choose(question.choices().getFirst());
          }
          return !stage.isShowing();
        });
  }

  /** Waits until each text can be read somewhere in the window. */
  final void see(String... texts) {
    seeIn(".root", texts);
  }

  final void seeIn(String selector, String... texts) {
    try {
      await(List.of(texts) + " in " + selector, () -> texts(selector).containsAll(List.of(texts)));
    } catch (AssertionError e) {
      throw new AssertionError("The window shows " + ask(() -> texts(".root")), e);
    }
  }

  /** The texts that can be read in the nodes that match. Call it on the UI thread. */
  final List<String> texts(String selector) {
    return stage.getScene().getRoot().lookupAll(selector).stream()
        .filter(IdeFixture::isShown)
        .flatMap(IdeFixture::textsIn)
        .toList();
  }

  /** Runs something from the command palette. */
  final void search(String words) {
    push(KeyCode.SHORTCUT, KeyCode.K).write(words).push(KeyCode.ENTER);
  }

  private static Stream<String> textsIn(Node node) {
    if (!node.isVisible()) {
      return Stream.empty();
    }
    return switch (node) {
      case Text text -> Stream.of(text.getText());
      case Parent parent -> parent.getChildrenUnmodifiable().stream().flatMap(IdeFixture::textsIn);
      default -> Stream.empty();
    };
  }

  private static boolean isShown(Node node) {
    return node == null || (node.isVisible() && isShown(node.getParent()));
  }
}
