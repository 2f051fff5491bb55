package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.code.CodeField;
import dev.tarn.app.ide.code.DetailRow;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Some of an input's columns in an order of the user's choosing, and a search for more. */
final class ColumnsEditor implements ValueEditor {
  private static final double ROW_HEIGHT = 26;
  private static final int ROWS_IN_SIGHT = 10;

  private final ListDraft draft;
  private final Supplier<List<Column>> available;
  private final ListView<ValueDraft> chosen = new ListView<>();
  private final CodeField search;
  private final Hyperlink addAll = Forms.link("plus", "", this::addAll);
  private final ObjectProperty<List<Problem>> problems = new SimpleObjectProperty<>(List.of());
  private final VBox view;
  private List<Column> known = List.of();

  ColumnsEditor(ListDraft draft, Vocabulary vocabulary, Supplier<List<Column>> available) {
    this.draft = draft;
    this.available = available;
    search = CodeField.plain(vocabulary.columns(this::remaining));
    search.setPrompt("Add a column");
    search.onAccept(_ -> addTyped());
    search.onEnter(this::addTyped);
    search.onLeave(this::addIfKnown);
    chosen.getStyleClass().add("chosen-columns");
    chosen.setFixedCellSize(ROW_HEIGHT);
    chosen.setCellFactory(_ -> new ChosenCell());
    chosen.addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
    VBox.setMargin(chosen, new Insets(0, 0, 6, 0));
    view = new VBox(chosen, Forms.withChevron(search), Forms.problems(problems), addAll);
    draft.rows().subscribe(this::showRows);
    showRows();
  }

  @Override
  public Node view() {
    return view;
  }

  @Override
  public void focus(List<String> path, Optional<Span> span) {
    ValueDraft row = path.isEmpty() ? null : draft.written().get(path.getFirst());
    if (row == null) {
      search.focus(Optional.empty());
    } else {
      chosen.requestFocus();
      chosen.getSelectionModel().select(row);
      chosen.scrollTo(row);
    }
  }

  @Override
  public void name(String id, String label) {
    search.setId(id);
    search.setAccessibleText("Add a column to " + label);
    chosen.setId(id + "-chosen");
    chosen.setAccessibleText(label);
    addAll.setId(id + "-all");
  }

  @Override
  public void refresh() {
    List<Problem> found =
        Stream.concat(Stream.of(draft), draft.rows().get().stream())
            .flatMap(one -> one.problems().get().stream())
            .toList();
    if (!known.equals(available.get()) || !found.equals(problems.get())) {
      known = available.get();
      problems.set(found);
      chosen.refresh();
    }
    int left = remaining().size();
    Forms.say(
        addAll,
        left < 2 ? "" : (draft.rows().get().isEmpty() ? "Add all " : "Add the other ") + left);
  }

  private void showRows() {
    List<ValueDraft> rows = draft.rows().get();
    ValueDraft selected = chosen.getSelectionModel().getSelectedItem();
    chosen.getItems().setAll(rows);
    chosen
        .getSelectionModel()
        .select(rows.isEmpty() || selected == null ? -1 : rows.indexOf(selected));
    chosen.setPrefHeight(Math.min(rows.size(), ROWS_IN_SIGHT) * ROW_HEIGHT + 6);
    chosen.setMinHeight(Region.USE_PREF_SIZE);
    Forms.show(chosen, !rows.isEmpty());
    refresh();
  }

  private List<Column> remaining() {
    Set<String> taken =
        draft.rows().get().stream()
            .map(row -> Sql.fold(text(row).get()))
            .collect(Collectors.toSet());
    return available.get().stream()
        .filter(column -> !taken.contains(Sql.fold(column.name())))
        .toList();
  }

  private void addTyped() {
    String typed = search.text();
    if (!typed.isBlank()) {
      search.setText("");
      draft.addAll(List.of(Column.find(available.get(), typed).map(Column::name).orElse(typed)));
      chosen.scrollTo(chosen.getItems().size() - 1);
    }
  }

  private void addIfKnown() {
    if (Column.find(remaining(), search.text()).isPresent()) {
      addTyped();
    }
  }

  private void addAll() {
    draft.addAll(Column.names(remaining()));
  }

  private void keyPressed(KeyEvent key) {
    int index = chosen.getSelectionModel().getSelectedIndex();
    if (index < 0) {
      return;
    }
    ValueDraft row = chosen.getItems().get(index);
    if (key.getCode() == KeyCode.DELETE || key.getCode() == KeyCode.BACK_SPACE) {
      draft.remove(row);
      chosen.getSelectionModel().select(Math.min(index, chosen.getItems().size() - 1));
      key.consume();
    } else {
      Forms.moveByKey(key, draft, row);
    }
  }

  private static ReadOnlyStringProperty text(ValueDraft row) {
    return ((TextDraft) row).text();
  }

  private final class ChosenCell extends ListCell<ValueDraft> {
    ChosenCell() {
      setPrefWidth(0);
      graphicProperty().bind(itemProperty().flatMap(row -> text(row).map(name -> line(row, name))));
    }

    private Node line(ValueDraft row, String name) {
      boolean wrong = !row.problems().get().isEmpty();
      String type = Column.find(known, name).map(column -> column.type().label()).orElse("");
      DetailRow column = new DetailRow(name, wrong && type.isEmpty() ? "not found" : type);
      column.pseudoClassStateChanged(PseudoClass.getPseudoClass("error"), wrong);
      HBox line = new HBox(column, Forms.rowActions(draft, row));
      HBox.setHgrow(column, Priority.ALWAYS);
      line.getStyleClass().add("row");
      return line;
    }
  }
}
