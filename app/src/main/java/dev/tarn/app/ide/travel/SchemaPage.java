package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.app.ide.task.Background;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.table.ColumnChange;
import dev.tarn.engine.travel.TracedRow;
import dev.tarn.engine.travel.TracedRow.Fate;
import dev.tarn.engine.travel.TracedRows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns at the chosen snapshot, with what has changed since the one before. */
final class SchemaPage extends GridPage {
  private static final List<Column> HEADINGS =
      Stream.of("column", "type", "change")
          .map(name -> new Column(name, new DataType.Other("")))
          .toList();

  SchemaPage(Background background) {
    super("Schema", background);
    rows.keepOrder();
  }

  @Override
  void show(Moment moment) {
    Viewpoint at = moment.at();
    rows.follow(
        (_, _) ->
            listed(
                moment.columns(),
                moment
                    .base()
                    .map(base -> at.lake().columnChanges(at.info().name(), base, at.version()))
                    .orElse(List.of())),
        "The table has no columns.");
  }

  /** The columns in order, and after them those that went and the changes within columns. */
  private static TracedRows listed(List<Column> columns, List<ColumnChange> changes) {
    Map<String, TracedRow> byName = new LinkedHashMap<>();
    columns.forEach(
        column ->
            byName.put(
                column.name(), TracedRow.kept(List.of(column.name(), column.type().label(), ""))));
    List<TracedRow> gone = new ArrayList<>();
    for (ColumnChange change : changes) {
      switch (change) {
        case ColumnChange.Added(String name, DataType type) ->
            byName.put(name, whole(Fate.ADDED, name, type, change));
        case ColumnChange.Dropped(String name, DataType type) ->
            gone.add(whole(Fate.REMOVED, name, type, change));
        case ColumnChange.Renamed(String from, String to) ->
            update(byName, to, change).set(0, from);
        case ColumnChange.Retyped(String name, DataType from, DataType to) -> {
          byName.putIfAbsent(name, TracedRow.kept(List.of(name, to.label(), "")));
          update(byName, name, change).set(1, from.label());
        }
        case ColumnChange.Required(String name, boolean _) -> update(byName, name, change);
        case ColumnChange.Reordered(String parent) -> update(byName, parent, change);
      }
    }
    return new TracedRows(
        HEADINGS, Stream.concat(byName.values().stream(), gone.stream()).toList(), false);
  }

  private static TracedRow whole(Fate fate, String name, DataType type, ColumnChange change) {
    List<@Nullable String> cells = List.of(name, type.label(), change.describe());
    return new TracedRow(fate, cells, cells, OptionalLong.empty());
  }

  /** Marks a column as updated, and gives its earlier cells to be filled in. */
  private static List<@Nullable String> update(
      Map<String, TracedRow> byName, String name, ColumnChange change) {
    TracedRow row = byName.getOrDefault(name, TracedRow.kept(List.of(name, "", "")));
    List<@Nullable String> values = new ArrayList<>(row.values());
    List<@Nullable String> before = new ArrayList<>(row.before());
    String words = (row.fate() == Fate.KEPT ? "" : values.getLast() + "; ") + change.describe();
    values.set(2, words);
    before.set(2, words);
    byName.put(name, new TracedRow(Fate.UPDATED, values, before, OptionalLong.empty()));
    return before;
  }
}
