package dev.tarn.engine.travel;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.ChangeType;
import dev.tarn.engine.table.RowKey;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the rows of a change log in order, and passes on the two rows of an update as one. */
final class Updates implements Consumer<List<@Nullable String>> {
  private final int width;
  private final int type;
  private final Consumer<TracedRow> next;
  private List<@Nullable String> before = List.of();

  /** Rows start with {@code width} values, and have their {@link ChangeType} at {@code type}. */
  Updates(int width, int type, Consumer<TracedRow> next) {
    this.width = width;
    this.type = type;
    this.next = next;
  }

  /** What a row of that type counts as. The first half of an update counts as nothing. */
  static TracedRow.Fate fate(@Nullable String type) {
    return switch (ChangeType.valueOf(requireNonNull(type))) {
      case DELETE -> TracedRow.Fate.REMOVED;
      case INSERT -> TracedRow.Fate.ADDED;
      case UPDATE_BEFORE -> TracedRow.Fate.KEPT;
      case UPDATE_AFTER -> TracedRow.Fate.UPDATED;
    };
  }

  /** The snapshot's id in a row whose commit's columns start at {@code first}, if it has them. */
  static OptionalLong snapshot(List<@Nullable String> row, int first) {
    String id = first < row.size() ? row.get(first + 1) : null;
    return id == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(id));
  }

  /** The terms of an ORDER BY that put each update's two rows together, the old one first. */
  static String order(RowKey key, List<Column> values, String type) {
    List<String> terms = new ArrayList<>(key.columns().stream().map(Sql::name).toList());
    String side = type + " IN ('INSERT', 'UPDATE_AFTER')";
    List<String> all = Column.names(values).stream().map(Sql::name).toList();
    if (!terms.isEmpty()) {
      terms.add(side);
    }
    terms.addAll(all);
    terms.add(side);
    return String.join(", ", terms);
  }

  @Override
  public void accept(List<@Nullable String> row) {
    List<@Nullable String> values = row.subList(0, width);
    TracedRow.Fate fate = fate(row.get(type));
    if (fate == TracedRow.Fate.KEPT) {
      before = values;
    } else {
      next.accept(
          new TracedRow(
              fate,
              values,
              fate == TracedRow.Fate.UPDATED ? before : values,
              snapshot(row, type + 1)));
    }
  }
}
