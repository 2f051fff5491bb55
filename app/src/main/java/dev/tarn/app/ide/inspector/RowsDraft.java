package dev.tarn.app.ide.inspector;

import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** A list or a map. Rows that are not finished stay here and are left out of the file. */
abstract sealed class RowsDraft<R> extends ValueDraft permits ListDraft, MapDraft {
  private final ReadOnlyObjectWrapper<List<R>> rows = new ReadOnlyObjectWrapper<>(List.of());
  private final boolean keepsOneRow;

  RowsDraft(boolean keepsOneRow, Listener listener) {
    super(listener);
    this.keepsOneRow = keepsOneRow;
  }

  abstract R newRow();

  /** The rows that are in the file, by the step of a {@link Place}'s path that leads to each. */
  abstract Map<String, R> written();

  abstract ValueDraft valueOf(R row);

  final ReadOnlyObjectProperty<List<R>> rows() {
    return rows.getReadOnlyProperty();
  }

  final R add() {
    R row = newRow();
    change(list -> list.add(row));
    return row;
  }

  final void remove(R row) {
    step(() -> change(list -> list.remove(row)));
  }

  final void move(R row, int by) {
    int from = rows.get().indexOf(row);
    if (from >= 0 && from + by >= 0 && from + by < rows.get().size()) {
      step(() -> change(list -> Collections.swap(list, from, from + by)));
    }
  }

  /** Loads an item into each row. Rows are reused, so that their controls keep the focus. */
  final <T> void loadRows(List<T> items, BiConsumer<R, Optional<T>> load) {
    List<R> next = new ArrayList<>();
    for (int index = 0; index < Math.max(items.size(), keepsOneRow ? 1 : 0); index++) {
      R row = index < rows.get().size() ? rows.get().get(index) : newRow();
      load.accept(row, index < items.size() ? Optional.of(items.get(index)) : Optional.empty());
      next.add(row);
    }
    rows.set(List.copyOf(next));
  }

  final void change(Consumer<List<R>> change) {
    List<R> next = new ArrayList<>(rows.get());
    change.accept(next);
    if (keepsOneRow && next.isEmpty()) {
      next.add(newRow());
    }
    rows.set(List.copyOf(next));
  }

  @Override
  final void mark(List<Problem> found, int depth) {
    Map<String, R> written = written();
    Map<R, List<Problem>> byRow = new HashMap<>();
    List<Problem> own = new ArrayList<>();
    for (Problem problem : found) {
      R row =
          problem.place() instanceof Place.InNode place && place.path().size() > depth
              ? written.get(place.path().get(depth))
              : null;
      (row == null ? own : byRow.computeIfAbsent(row, _ -> new ArrayList<>())).add(problem);
    }
    rows.get().forEach(row -> valueOf(row).mark(byRow.getOrDefault(row, List.of()), depth + 1));
    super.mark(own, depth);
  }
}
