package dev.tarn.app.ide.prompt;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.layout.Parts;
import java.io.File;
import java.util.List;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;

/** Shows prompts as dialogs inside the window. */
public final class Dialogs {
  private final Prompts prompts;
  private final Overlay overlay = new Overlay();

  public Dialogs(Prompts prompts) {
    this.prompts = prompts;
    prompts
        .current()
        .addListener((_, _, prompt) -> prompt.ifPresentOrElse(this::show, overlay::hide));
  }

  /** The layer to put over the window's content. */
  public Overlay layer() {
    return overlay;
  }

  private void show(Prompt prompt) {
    VBox card =
        Parts.styled(
            new VBox(
                Parts.paragraph(prompt.title(), "strong", "dialog-title"),
                Parts.paragraph(prompt.message(), "muted")),
            "dialog-card");
    card.setAccessibleRole(AccessibleRole.DIALOG);
    card.setAccessibleText(prompt.title());
    HBox buttons = Parts.styled(new HBox(), "dialog-buttons");
    Node focus =
        switch (prompt) {
          case Prompt.Question question -> addChoices(question, buttons);
          case TextPrompt text -> addField(text, card, buttons);
          case PlanPrompt plan -> addPlan(plan, card, buttons);
        };
    card.getChildren().add(buttons);
    overlay
        .getStyleClass()
        .setAll(
            prompt instanceof PlanPrompt ? List.of("overlay", "plan-overlay") : List.of("overlay"));
    overlay.show(card, focus, prompts::dismiss);
    if (prompt instanceof TextPrompt && focus instanceof TextField field) {
      // The last part of a path is the part that people change.
      field.selectRange(field.getText().lastIndexOf(File.separatorChar) + 1, field.getLength());
    }
  }

  private Node addChoices(Prompt.Question question, HBox buttons) {
    Node focus = Parts.button(question.choices().isEmpty() ? "OK" : "Go back", prompts::dismiss);
    buttons.getChildren().add(focus);
    for (Choice choice : question.choices()) {
      Button button = ChoiceButton.of(choice, () -> prompts.choose(choice));
      buttons.getChildren().add(button);
      if (choice.weight() == Choice.Weight.SUGGESTED) {
        focus = button;
      }
    }
    return focus;
  }

  private Node addPlan(PlanPrompt prompt, VBox card, HBox buttons) {
    PlanView view = new PlanView(prompt, buttons, prompts::dismiss);
    Parts.styled(card, "plan-card").getChildren().add(view);
    return view.firstFocus();
  }

  private Node addField(TextPrompt prompt, VBox card, HBox buttons) {
    TextField field = Parts.growing(new TextField());
    field.setAccessibleText(prompt.kind() == TextPrompt.Kind.FOLDER ? "Location" : "Name");
    field.textProperty().bindBidirectional(prompt.text());
    field.setOnAction(_ -> prompts.submit(prompt));
    HBox row = Parts.styled(new HBox(field), "dialog-field");
    if (prompt.kind() == TextPrompt.Kind.FOLDER) {
      row.getChildren().add(Parts.button("Browse…", () -> browse(prompt)));
    }
    Label error = Parts.shownWhen(prompt.error().isNotEmpty(), Parts.paragraph("", Styles.DANGER));
    error.textProperty().bind(prompt.error());
    card.getChildren().addAll(row, error);
    Button submit = Parts.button(prompt.verb(), () -> prompts.submit(prompt), Styles.ACCENT);
    submit.opacityProperty().bind(prompt.busy().map(busy -> busy ? 0.6 : 1));
    buttons.getChildren().addAll(Parts.button("Cancel", prompts::dismiss), submit);
    return field;
  }

  private void browse(TextPrompt prompt) {
    DirectoryChooser chooser = new DirectoryChooser();
    chooser.setTitle("Choose where to put the project's folder");
    File parent = chooser.showDialog(overlay.getScene().getWindow());
    if (parent != null) {
      prompt.text().set(new File(parent, new File(prompt.text().get()).getName()).getPath());
    }
  }
}
