package dev.tarn.app.ide.inspector;

import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A list or a map, whose rows can be added, removed and moved. */
final class RowsEditor<R> implements ValueEditor {
  /** Each row costs text areas, so a long list shows this many more at a time. */
  private static final int PAGE = 20;

  /** A row's editors. A list's rows have no key. */
  private record RowView(Node view, Optional<ValueEditor> key, ValueEditor value) {}

  private final RowsDraft<R> draft;
  private final Function<R, RowView> rowViews;
  private final Map<R, RowView> shown = new HashMap<>();
  private final VBox rows = new VBox();
  private final Hyperlink add = Forms.link("plus", "Add", this::add);
  private final Hyperlink more = Forms.link("chevrons-down", "", this::showMore);
  private final VBox view;
  private int most = PAGE;
  private String id = "";
  private String label = "";

  private RowsEditor(RowsDraft<R> draft, Function<R, RowView> rowViews) {
    this.draft = draft;
    this.rowViews = rowViews;
    rows.getStyleClass().add("rows");
    view = new VBox(rows, Forms.problems(draft.problems()), new HBox(12, add, more));
    draft.rows().subscribe(this::showRows);
    showRows();
  }

  static ValueEditor ofList(ListDraft draft, Function<ValueDraft, ValueEditor> items) {
    return new RowsEditor<>(
        draft,
        row -> {
          ValueEditor item = items.apply(row);
          return new RowView(withActions(draft, row, item.view()), Optional.empty(), item);
        });
  }

  /** A list whose items are too large for a line, and place the row's actions themselves. */
  static ValueEditor ofCards(ListDraft draft, BiFunction<ValueDraft, Node, ValueEditor> cards) {
    return new RowsEditor<>(
        draft,
        row -> {
          ValueEditor card = cards.apply(row, Forms.rowActions(draft, row));
          return new RowView(card.view(), Optional.empty(), card);
        });
  }

  static ValueEditor ofMap(
      MapDraft draft,
      Function<TextDraft, ValueEditor> keys,
      Function<ValueDraft, ValueEditor> values) {
    return new RowsEditor<>(
        draft,
        row -> {
          ValueEditor key = keys.apply(row.key);
          ValueEditor value = values.apply(row.value);
          Label note = Forms.note("");
          note.getStyleClass().add("nudge");
          row.note.subscribe(text -> Forms.say(note, text));
          VBox box = new VBox(withActions(draft, row, key.view()), value.view(), note);
          box.getStyleClass().add("entry");
          box.focusWithinProperty().subscribe(draft::settle);
          key.view().focusWithinProperty().subscribe(draft::settle);
          return new RowView(box, Optional.of(key), value);
        });
  }

  @Override
  public Node view() {
    return view;
  }

  @Override
  public void focus(List<String> path, Optional<Span> span) {
    R named = path.isEmpty() ? null : draft.written().get(path.getFirst());
    if (named != null) {
      reach(named).value().focus(path.subList(1, path.size()), span);
    } else if (draft.rows().get().isEmpty()) {
      add.requestFocus();
    } else {
      focusStart(draft.rows().get().getFirst());
    }
  }

  @Override
  public void name(String id, String label) {
    this.id = id;
    this.label = label;
    view.setId(id);
    add.setId(id + "-add");
    add.setAccessibleText("Add to " + label);
    showRows();
  }

  @Override
  public void refresh() {
    shown.values().forEach(row -> row.value().refresh());
  }

  private void add() {
    focusStart(draft.add());
  }

  private void showMore() {
    most += PAGE;
    showRows();
  }

  private void focusStart(R row) {
    RowView found = reach(row);
    found.key().orElse(found.value()).focus(List.of(), Optional.empty());
  }

  private RowView reach(R row) {
    most = Math.max(most, draft.rows().get().indexOf(row) + 1);
    showRows();
    return shown.computeIfAbsent(row, this::create);
  }

  private RowView create(R row) {
    RowView created = rowViews.apply(row);
    created.view().addEventFilter(KeyEvent.KEY_PRESSED, key -> Forms.moveByKey(key, draft, row));
    return created;
  }

  private void showRows() {
    List<R> all = draft.rows().get();
    List<R> visible = all.subList(0, Math.min(most, all.size()));
    shown.keySet().retainAll(visible);
    List<Node> views = new ArrayList<>();
    for (R row : visible) {
      RowView one = shown.computeIfAbsent(row, this::create);
      String rowId = id + "-" + views.size();
      String rowLabel = label + ", row " + (views.size() + 1);
      one.key().ifPresent(key -> key.name(rowId + "-key", rowLabel + ", name"));
      one.value().name(rowId, rowLabel);
      views.add(one.view());
    }
    if (!views.equals(rows.getChildren())) {
      rows.getChildren().setAll(views);
    }
    Forms.say(more, all.size() > most ? "Show " + (all.size() - most) + " more" : "");
  }

  private static <R> Node withActions(RowsDraft<R> draft, R row, Node field) {
    HBox line = new HBox(field, Forms.rowActions(draft, row));
    HBox.setHgrow(field, Priority.ALWAYS);
    line.getStyleClass().add("row");
    return line;
  }
}
