package dev.tarn.app.ide.inspector;

import dev.tarn.engine.problem.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** A button for each of a few words, and a text field for anything else, such as a parameter. */
final class OptionsEditor implements ValueEditor {
  private static final PseudoClass IMPLIED = PseudoClass.getPseudoClass("implied");
  private static final Map<String, String> SPOKEN = Map.of("true", "yes", "false", "no");

  private final TextDraft draft;
  private final String fallback;
  private final TextEditor text;
  private final Map<String, ToggleButton> buttons = new LinkedHashMap<>();
  private final ToggleButton other = new ToggleButton("$");
  private final FlowPane row = new FlowPane();
  private final Node problems;
  private final VBox view;

  OptionsEditor(TextDraft draft, List<String> options, String fallback, TextEditor text) {
    this.draft = draft;
    this.fallback = fallback;
    this.text = text;
    for (String option : options) {
      ToggleButton button = new ToggleButton(spoken(option));
      button.setOnAction(_ -> choose(option));
      buttons.put(option, button);
    }
    other.setTooltip(new Tooltip("Take the value from a parameter"));
    other.getStyleClass().add("other");
    other.setOnAction(_ -> toggleText());
    row.getStyleClass().add("options");
    row.getChildren().addAll(buttons.values());
    row.getChildren().add(other);
    problems = Forms.problems(draft.problems());
    problems.managedProperty().bind(problems.visibleProperty());
    view = new VBox(row, text.view(), problems);
    VBox.setMargin(text.view(), new Insets(6, 0, 0, 0));
    draft.text().subscribe(_ -> show(text.view().isFocusWithin()));
  }

  static String spoken(String option) {
    return SPOKEN.getOrDefault(option, option);
  }

  @Override
  public Node view() {
    return view;
  }

  @Override
  public void focus(List<String> path, Optional<Span> span) {
    if (other.isSelected()) {
      text.focus(path, span);
    } else {
      buttons.getOrDefault(draft.text().get(), buttons.values().iterator().next()).requestFocus();
    }
  }

  @Override
  public void name(String id, String label) {
    row.setId(id);
    text.name(id + "-text", label);
    other.setId(id + "-parameter");
    other.setAccessibleText(label + " from a parameter");
    buttons.forEach(
        (option, button) -> {
          button.setId(id + "-" + option);
          button.setAccessibleText(label + ": " + button.getText());
        });
  }

  private void choose(String option) {
    draft.choose(option);
    show(false);
  }

  private void toggleText() {
    if (other.isSelected()) {
      show(true);
      text.focus(List.of(), Optional.of(new Span(0, draft.text().get().length())));
    } else {
      choose(buttons.containsKey(draft.text().get()) ? draft.text().get() : "");
    }
  }

  private void show(boolean typing) {
    String value = draft.text().get().toLowerCase(Locale.ROOT);
    boolean asText = typing || !(value.isEmpty() || buttons.containsKey(value));
    buttons.forEach(
        (option, button) -> {
          button.setSelected(option.equals(value));
          button.pseudoClassStateChanged(IMPLIED, value.isEmpty() && option.equals(fallback));
        });
    other.setSelected(asText);
    Forms.show(text.view(), asText);
    problems.setVisible(!asText);
  }
}
