package dev.tarn.app.ide.testing;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.app.ide.task.Background;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.text.Text;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** The base of window tests of one view over a {@link ShopProject} pipeline. */
public abstract class ShopWindowTest extends WindowTest {
  protected static ShopProject shop;
  protected PipelineEditor editor;

  @BeforeAll
  static void openProject(@TempDir Path folder) {
    shop = new ShopProject(folder);
  }

  @AfterAll
  static void closeProject() {
    shop.close();
  }

  @AfterEach
  final void closeEditor() {
    onUi(editor::close);
  }

  protected final <T extends Parent> T show(
      String text, int width, int height, Function<PipelineEditor, T> view) {
    editor = ask(() -> shop.open(text, Background.threads()));
    BorderPane root = show(width, height, BorderPane::new);
    T shown = ask(() -> view.apply(editor));
    onUi(() -> root.setCenter(shown));
    awaitPlan();
    return shown;
  }

  protected final void awaitPlan() {
    await(
        "the plan",
        () ->
            editor
                .plan()
                .get()
                .filter(plan -> plan.document().pipeline().sameLogic(editor.pipeline()))
                .isPresent());
  }

  protected final void select(String node) {
    onUi(() -> editor.selection().set(Selection.of(node)));
    awaitPlan();
  }

  protected final String text() {
    return ask(() -> editor.document().get().text());
  }

  /** The texts of the labels that a selector finds in sight. Call it on the UI thread. */
  protected final List<String> labels(String selector) {
    return lookup(selector).queryAllAs(Label.class).stream()
        .filter(
            label ->
                Stream.<Node>iterate(label, Objects::nonNull, Node::getParent)
                    .allMatch(Node::isVisible))
        .sorted(
            Comparator.<Label>comparingDouble(label -> label.localToScene(0, 0).getY())
                .thenComparingDouble(label -> label.localToScene(0, 0).getX()))
        .map(Label::getText)
        .toList();
  }

  /** The underlined pieces of code. Call it on the UI thread. */
  protected final List<String> underlined() {
    return lookup(".code-error").queryAllAs(Text.class).stream().map(Text::getText).toList();
  }
}
