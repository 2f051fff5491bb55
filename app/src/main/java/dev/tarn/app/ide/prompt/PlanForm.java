package dev.tarn.app.ide.prompt;

import dev.tarn.app.ide.layout.Parts;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** The fields of a {@link PlanPrompt}, each beside its label. */
final class PlanForm extends VBox {
  private final PlanPrompt prompt;
  private final List<Node> fields = new ArrayList<>();

  PlanForm(PlanPrompt prompt) {
    this.prompt = prompt;
    getStyleClass().add("plan-form");
    disableProperty().bind(prompt.activity().map(Optional::isPresent));
    prompt.request().entries().forEach(entry -> getChildren().add(row(entry)));
  }

  /** The first field that must still be filled, or else the first of all. */
  Optional<Node> firstField() {
    List<Entry> entries = prompt.request().entries();
    return IntStream.range(0, entries.size())
        .filter(i -> entries.get(i).required() && entries.get(i).proposal().isEmpty())
        .filter(i -> getChildren().get(i).isVisible())
        .mapToObj(fields::get)
        .findFirst()
        .or(() -> fields.stream().findFirst());
  }

  private Node row(Entry entry) {
    StringProperty text = prompt.text(entry.label());
    Region field =
        switch (entry.kind()) {
          case TEXT, FILE, NEW_FILE, FOLDER -> line(entry, text);
          case CHOICE -> choice(entry, text);
          case SWITCH -> box(entry, text);
        };
    fields.add(field);
    if (!prompt.request().dangerous()) {
      field.addEventFilter(KeyEvent.KEY_PRESSED, key -> confirmOnEnter(field, key));
    }
    field.setAccessibleText(entry.label());
    field.setMaxWidth(Double.MAX_VALUE);
    Label label =
        Parts.rigid(
            Parts.label(entry.kind() == Entry.Kind.SWITCH ? "" : entry.label(), "plan-label"));
    HBox row = Parts.styled(new HBox(label, Parts.growing(field)), "inline");
    if (Set.of(Entry.Kind.FILE, Entry.Kind.NEW_FILE, Entry.Kind.FOLDER).contains(entry.kind())) {
      row.getChildren().add(Parts.button("Browse…", () -> browse(entry, text)));
    } else if (entry.kind() == Entry.Kind.TEXT && !entry.options().isEmpty()) {
      row.getChildren().add(suggestions(entry, text));
    }
    return Parts.shownWhen(prompt.answers().map(entry.wanted()::test), row);
  }

  private void confirmOnEnter(Node field, KeyEvent key) {
    if (key.getCode() == KeyCode.ENTER
        && !(field instanceof ComboBox<?> list && list.isShowing())) {
      key.consume();
      prompt.confirm();
    }
  }

  private static TextField line(Entry entry, StringProperty text) {
    TextField field = new TextField();
    field.setPromptText(entry.hint());
    field.textProperty().bindBidirectional(text);
    return field;
  }

  private static Region choice(Entry entry, StringProperty text) {
    ComboBox<String> choice = new ComboBox<>(FXCollections.observableList(entry.options()));
    choice.valueProperty().bindBidirectional(text);
    return choice;
  }

  private static Region box(Entry entry, StringProperty text) {
    CheckBox box = new CheckBox(entry.label());
    box.setSelected(Boolean.parseBoolean(text.get()));
    box.selectedProperty().addListener((_, _, on) -> text.set(on.toString()));
    return box;
  }

  private static Node suggestions(Entry entry, StringProperty text) {
    MenuButton button = Parts.rigid(Parts.styled(new MenuButton(), "plan-suggestions"));
    button.setAccessibleText("Suggestions for " + entry.label());
    for (String option : entry.options()) {
      MenuItem item = new MenuItem(option);
      item.setMnemonicParsing(false);
      item.setOnAction(_ -> text.set(option));
      button.getItems().add(item);
    }
    return button;
  }

  private void browse(Entry entry, StringProperty text) {
    Window window = getScene().getWindow();
    File chosen =
        switch (entry.kind()) {
          case FOLDER -> new DirectoryChooser().showDialog(window);
          case NEW_FILE -> new FileChooser().showSaveDialog(window);
          default -> new FileChooser().showOpenDialog(window);
        };
    if (chosen != null) {
      text.set(chosen.getPath());
    }
  }
}
