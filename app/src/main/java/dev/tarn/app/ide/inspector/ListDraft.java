package dev.tarn.app.ide.inspector;

import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.pipeline.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A list. */
final class ListDraft extends RowsDraft<ValueDraft> {
  private final SettingType<?> item;

  ListDraft(SettingType<?> item, Listener listener) {
    // Columns are picked, not typed into a waiting row.
    super(!(item instanceof SettingType.ColumnName), listener);
    this.item = item;
    load(Optional.empty());
  }

  /** Adds finished items as one step. */
  void addAll(List<String> texts) {
    List<ValueDraft> added = new ArrayList<>();
    for (String text : texts) {
      added.add(newRow());
      added.getLast().load(Optional.of(Value.text(text)));
    }
    step(() -> change(rows -> rows.addAll(added)));
  }

  @Override
  Optional<Value> value() {
    List<Value> items = rows().get().stream().flatMap(row -> row.value().stream()).toList();
    return items.isEmpty() ? Optional.empty() : Optional.of(new Value.Items(items));
  }

  @Override
  void load(Optional<Value> value) {
    loadRows(
        value.orElse(null) instanceof Value.Items list
            ? list.items()
            : value.stream()
                .filter(
                    one ->
                        !(one instanceof Value.Scalar scalar && scalar.kind() == Value.Kind.NULL))
                .toList(),
        ValueDraft::load);
  }

  @Override
  ValueDraft newRow() {
    return of(item, listener);
  }

  @Override
  Map<String, ValueDraft> written() {
    Map<String, ValueDraft> written = new HashMap<>();
    for (ValueDraft row : rows().get()) {
      if (row.value().isPresent()) {
        written.put(Integer.toString(written.size()), row);
      }
    }
    return written;
  }

  @Override
  ValueDraft valueOf(ValueDraft row) {
    return row;
  }
}
