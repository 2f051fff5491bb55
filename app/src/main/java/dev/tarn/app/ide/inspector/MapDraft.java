package dev.tarn.app.ide.inspector;

import dev.tarn.engine.pipeline.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/**
 * A map. While a row's name is empty, taken or refused, the file keeps the row under its former
 * name, so that typing a name never overwrites or drops an entry.
 */
final class MapDraft extends RowsDraft<MapDraft.Row> {
  private final Supplier<ValueDraft> values;
  private final UnaryOperator<String> refusal;

  /** One entry. */
  static final class Row {
    final TextDraft key;
    final ValueDraft value;

    /** Why the row is not in the file as it is shown; empty if it is, or if it is blank. */
    final StringProperty note = new SimpleStringProperty("");

    private String settledKey = "";

    private Row(TextDraft key, ValueDraft value) {
      this.key = key;
      this.value = value;
    }
  }

  /** {@code refusal} says why a name will not do, or gives empty text. */
  MapDraft(
      Supplier<ValueDraft> values,
      UnaryOperator<String> refusal,
      boolean keepsOneRow,
      Listener listener) {
    super(keepsOneRow, listener);
    this.values = values;
    this.refusal = refusal;
    load(Optional.empty());
  }

  /** Makes the names as they stand the ones to fall back on. */
  void settle() {
    written().forEach((key, row) -> row.settledKey = key);
  }

  @Override
  Optional<Value> value() {
    Map<String, Value> entries = new LinkedHashMap<>();
    written().forEach((key, row) -> entries.put(key, row.value.value().orElseThrow()));
    return entries.isEmpty() ? Optional.empty() : Optional.of(new Value.Entries(entries));
  }

  @Override
  void load(Optional<Value> value) {
    loadRows(
        value.orElse(null) instanceof Value.Entries map
            ? List.copyOf(map.entries().entrySet())
            : List.<Map.Entry<String, Value>>of(),
        (row, entry) -> {
          row.settledKey = entry.map(Map.Entry::getKey).orElse("");
          row.key.load(Optional.of(Value.text(row.settledKey)));
          row.value.load(entry.map(Map.Entry::getValue));
          row.note.set("");
        });
  }

  @Override
  Row newRow() {
    return new Row(new TextDraft(TextDraft.Form.TEXT, listener), values.get());
  }

  /** This also renews the rows' notes. */
  @Override
  Map<String, Row> written() {
    Map<String, Row> owners = new HashMap<>();
    rows().get().forEach(row -> owners.putIfAbsent(row.settledKey, row));
    Map<String, Row> written = new LinkedHashMap<>();
    for (Row row : rows().get()) {
      String typed = row.key.text().get();
      boolean hasValue = row.value.value().isPresent();
      String objection = objection(typed, row, owners);
      String key = objection.isEmpty() ? typed : row.settledKey;
      if (hasValue && !key.isEmpty()) {
        written.putIfAbsent(key, row);
      }
      if (hasValue || !typed.isEmpty()) {
        row.note.set(hasValue || !objection.isEmpty() ? objection : "Now give it a value.");
      } else {
        row.note.set("");
      }
    }
    return written;
  }

  @Override
  ValueDraft valueOf(Row row) {
    return row.value;
  }

  private String objection(String typed, Row row, Map<String, Row> owners) {
    if (typed.isEmpty()) {
      return "Give this a name.";
    } else if (!owners.computeIfAbsent(typed, _ -> row).equals(row)) {
      return typed + " is here already. Choose another name.";
    }
    return typed.equals(row.settledKey) ? "" : refusal.apply(typed);
  }
}
