package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.grid.Commits;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.table.RowKey;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.Property;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

/** Every change of one row, along the whole slider. Those after the chosen snapshot are faded. */
final class KeyHistoryPage extends GridPage {
  private static final String HOW =
      "Double-click a row under Rows or Changes to see every commit that changed it.";

  private final OpenTable table;
  private final KeyMenu keys;
  private final Latest keying;
  private final Commits commits;
  private final HBox fields = Parts.styled(new HBox(), "inline");
  private final Runnable changed;
  private Map<String, Optional<String>> row = Map.of();
  private Optional<Question> asked = Optional.empty();

  /** All that the answer depends on, which the place of the slider is not. */
  private record Question(Viewpoint end, List<String> picked, Map<String, Optional<String>> row) {}

  private record Keyed(RowKey key, List<Column> columns) {}

  /** Runs {@code changed} when it wants to be shown again. */
  KeyHistoryPage(
      OpenTable table, Property<List<String>> picked, Background background, Runnable changed) {
    super("Key history", background);
    this.table = table;
    this.changed = changed;
    keys = new KeyMenu(picked);
    keying = new Latest(background);
    commits = new LineCommits("Commit", table);
    fields.setMinWidth(0);
    rows.keepOrder();
  }

  /** Turns to the row with these values. */
  void setRow(Map<String, Optional<String>> values) {
    row = values;
  }

  @Override
  void show(Moment moment) {
    rows.setCommits(Optional.of(commits));
    Question question = new Question(moment.at().atEnd(), moment.picked(), row);
    if (!asked.equals(Optional.of(question))) {
      asked = Optional.of(question);
      Moment end = Moment.of(table, question.end(), moment.picked());
      rows.clear("");
      keying.start(
          Duration.ZERO,
          _ -> new Keyed(end.key(), end.columns()),
          keyed -> ask(end, keyed),
          failure -> rows.clear(failure.getMessage()));
    }
  }

  @Override
  void clear(String reason) {
    asked = Optional.empty();
    keying.cancel();
    super.clear(reason);
  }

  @Override
  List<Node> tools() {
    return List.of(fields, keys);
  }

  private void ask(Moment end, Keyed keyed) {
    RowKey key = keyed.key();
    keys.show(key, keyed.columns());
    List<String> typed = key.origin() == RowKey.Origin.ROW_IDS ? List.of() : key.columns();
    showFields(typed);
    Map<String, Optional<String>> wanted = new LinkedHashMap<>(row);
    wanted.keySet().retainAll(typed.isEmpty() ? Column.names(keyed.columns()) : typed);
    if (wanted.isEmpty()) {
      rows.clear(typed.isEmpty() ? HOW : HOW + " Or type its key above.");
      return;
    }
    rows.follow(
        (request, cancellation) ->
            end.travel().history(end.at().version(), key, wanted, request.limit(), cancellation),
        "No snapshot on the slider has had such a row.");
  }

  /** Keeps the fields that are there, since one may have the focus. */
  private void showFields(List<String> names) {
    if (!names.equals(fields.getUserData())) {
      fields.setUserData(names);
      fields.getChildren().clear();
      names.forEach(
          name ->
              fields.getChildren().addAll(Parts.label(name + " =", "mono", "muted"), field(name)));
    }
    for (Node node : fields.getChildren()) {
      if (node instanceof TextField field) {
        Optional<String> value = row.getOrDefault(field.getAccessibleText(), Optional.of(""));
        field.setText(value.orElse(""));
        field.setPromptText(value.isEmpty() ? "null" : "value, Enter");
      }
    }
  }

  private TextField field(String name) {
    TextField field = Parts.styled(new TextField(), "key-field", "mono");
    field.setAccessibleText(name);
    field.setOnAction(
        _ -> {
          Map<String, Optional<String>> values = new LinkedHashMap<>();
          for (Node node : fields.getChildren()) {
            if (node instanceof TextField given && !given.getText().isEmpty()) {
              values.put(given.getAccessibleText(), Optional.of(given.getText()));
            }
          }
          row = values;
          changed.run();
        });
    return field;
  }
}
