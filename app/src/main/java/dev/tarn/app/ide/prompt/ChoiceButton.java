package dev.tarn.app.ide.prompt;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.layout.Parts;
import javafx.scene.control.Button;

/** Makes the button for a choice. */
final class ChoiceButton {
  private ChoiceButton() {}

  static Button of(Choice choice, Runnable action) {
    return switch (choice.weight()) {
      case PLAIN -> Parts.button(choice.label(), action);
      case SUGGESTED -> Parts.button(choice.label(), action, Styles.ACCENT);
      case DANGEROUS -> Parts.button(choice.label(), action, Styles.DANGER, Styles.BUTTON_OUTLINED);
    };
  }
}
