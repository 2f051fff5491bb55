package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.code.CodeField;
import dev.tarn.app.ide.code.DetailRow;
import dev.tarn.app.ide.code.ProblemLine;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.problem.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The small parts that forms are made of. */
final class Forms {
  private static final int MOST_PROBLEMS = 5;
  private static final int MOST_COLUMNS = 40;

  private Forms() {}

  static Label note(String text) {
    Label note = new Label(text);
    note.getStyleClass().add("note");
    note.setWrapText(true);
    note.setMinHeight(Region.USE_PREF_SIZE);
    return note;
  }

  static Label heading(String text) {
    Label heading = new Label(text);
    heading.getStyleClass().addAll("heading", "strong");
    return heading;
  }

  static VBox section(String title, Node... content) {
    Label label = new Label(title.toUpperCase(Locale.ROOT));
    label.getStyleClass().add("section-title");
    VBox section = new VBox(label);
    section.getStyleClass().add("section");
    section.getChildren().addAll(content);
    return section;
  }

  static Hyperlink link(String icon, String text, Runnable action) {
    Hyperlink link = new Hyperlink(text, Icons.of(icon));
    link.setMnemonicParsing(false);
    link.setOnAction(_ -> action.run());
    return link;
  }

  static Button iconButton(String icon, String label, Runnable action) {
    Button button = new Button("", Icons.of(icon));
    button.getStyleClass().setAll("icon-action", "action-" + icon);
    button.setAccessibleText(label);
    button.setTooltip(new Tooltip(label));
    button.setFocusTraversable(false);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    return button;
  }

  /** Puts a button or a sign inside the right end of a field. */
  static Node withEnd(CodeField field, Region end) {
    field.getStyleClass().add("with-end");
    end.getStyleClass().add("field-end");
    StackPane frame = new StackPane(field, end);
    frame.setAlignment(Pos.TOP_RIGHT);
    return frame;
  }

  /** Shows that a click on the field opens a list. */
  static Node withChevron(CodeField field) {
    StackPane chevron = new StackPane(Icons.of("chevron-down"));
    chevron.setMouseTransparent(true);
    return withEnd(field, chevron);
  }

  static <R> Node rowActions(RowsDraft<R> draft, R row) {
    HBox actions =
        new HBox(
            iconButton("arrow-up", "Move up (Alt+Up)", () -> draft.move(row, -1)),
            iconButton("arrow-down", "Move down (Alt+Down)", () -> draft.move(row, 1)),
            iconButton("x", "Remove", () -> draft.remove(row)));
    actions.getStyleClass().add("row-actions");
    return actions;
  }

  static <R> void moveByKey(KeyEvent key, RowsDraft<R> draft, R row) {
    if (key.isAltDown() && (key.getCode() == KeyCode.UP || key.getCode() == KeyCode.DOWN)) {
      draft.move(row, key.getCode() == KeyCode.UP ? -1 : 1);
      key.consume();
    }
  }

  static Node problems(ObservableValue<List<Problem>> problems) {
    VBox box = new VBox();
    box.getStyleClass().add("problems");
    problems.subscribe(
        found ->
            box.getChildren()
                .setAll(found.stream().limit(MOST_PROBLEMS).map(ProblemLine::new).toList()));
    return box;
  }

  /** Names and types, or {@code ifUnknown} if they are not known. */
  static Node columns(ObservableValue<Optional<List<Column>>> columns, String ifUnknown) {
    VBox box = new VBox();
    box.getStyleClass().add("columns");
    columns.subscribe(
        known -> {
          List<Column> all = known.orElse(List.of());
          box.getChildren()
              .setAll(
                  all.stream()
                      .limit(MOST_COLUMNS)
                      .map(column -> new DetailRow(column.name(), column.type().label()))
                      .toList());
          if (known.isEmpty()) {
            box.getChildren().add(note(ifUnknown));
          } else if (all.size() > MOST_COLUMNS) {
            box.getChildren()
                .add(note("The Columns tab has all " + Counts.of(all.size(), "column") + "."));
          }
        });
    return box;
  }

  static void show(Node node, boolean shown) {
    node.setVisible(shown);
    node.setManaged(shown);
  }

  /** Sets a text, and takes no room if it is empty. */
  static void say(Labeled label, String text) {
    label.setText(text);
    show(label, !text.isEmpty());
  }
}
