package dev.tarn.app.ide.theme;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.testing.WindowTest;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;

final class ThemeTest extends WindowTest {
  @Test
  void usesTheBundledFonts() {
    VBox box = show(300, 200, () -> new VBox(label("plain"), label("strong"), label("mono")));

    assertThat(box.getChildren())
        .extracting(label -> ((Label) label).getFont().getName())
        .containsExactly("Inter Regular", "Inter Semi Bold", "JetBrains Mono Regular");
  }

  @Test
  void switchesColoursWhileTheUserTypes() {
    VBox box = show(300, 200, () -> new VBox(label("plain"), new TextField()));
    Label label = (Label) box.getChildren().getFirst();
    TextField field = (TextField) box.getChildren().getLast();

    clickOn(field).write("ab").push(KeyCode.BACK_SPACE);
    onUi(() -> Theme.mode().set(Theme.Mode.DARK));
    await("light text", () -> ((Color) label.getTextFill()).getBrightness() > 0.7);
    onUi(() -> Theme.mode().set(Theme.Mode.LIGHT));
    await("dark text", () -> ((Color) label.getTextFill()).getBrightness() < 0.3);

    assertThat(ask(() -> field.getText())).isEqualTo("a");
  }

  @Test
  void anUnknownIconIsABox() {
    assertThat(ask(() -> Icons.of("git-merge").getIconLiteral())).isEqualTo("fth-git-merge");
    assertThat(ask(() -> Icons.of("no-such").getIconLiteral())).isEqualTo("fth-box");
  }

  private static Label label(String styleClass) {
    Label label = new Label(styleClass);
    label.getStyleClass().add(styleClass);
    return label;
  }
}
