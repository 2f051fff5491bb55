package dev.tarn.engine.lake.history;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.scan.Difference;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.RowKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes an update of a deleted and an inserted row that have one key. Where several rows with that
 * key come or go, none of them is paired.
 *
 * @param values the table's columns
 * @param within columns that the two rows must also share, such as their commit
 */
record Pairing(List<Column> values, RowKey key, List<String> within) {
  boolean byRowId() {
    return key.origin() == RowKey.Origin.ROW_IDS;
  }

  /** The table's columns, {@code _row_id} if that is the key, and {@code _change_type}. */
  List<Column> columns() {
    List<Column> columns = new ArrayList<>(values);
    if (byRowId()) {
      columns.add(new Column(RowKey.ROW_ID, DataType.Simple.BIGINT));
    }
    columns.add(
        new Column(Column.freeName(values, Difference.CHANGE_TYPE), DataType.Simple.VARCHAR));
    return columns;
  }

  String type() {
    return Sql.name(columns().getLast().name());
  }

  /** The part of a filter that is about the key, since the rest could skip half of a pair. */
  RowFilter safe(RowFilter filter) {
    return switch (filter) {
      case RowFilter.All(List<RowFilter> parts) ->
          new RowFilter.All(parts.stream().map(this::safe).toList());
      case RowFilter.Either(List<RowFilter> parts) ->
          new RowFilter.Either(parts.stream().map(this::safe).toList());
      case RowFilter.IsNull test -> covers(test.column()) ? test : RowFilter.ANY;
      case RowFilter.Compare test -> covers(test.column()) ? test : RowFilter.ANY;
    };
  }

  private boolean covers(String column) {
    return Column.find(values, column)
        .filter(found -> key.columns().isEmpty() || key.columns().contains(found.name()))
        .isPresent();
  }

  /** Takes DELETE and INSERT rows with {@link #columns} and {@link #within}, in any order. */
  String sql(String changes) {
    if (key.columns().isEmpty()) {
      return changes;
    }
    return """
    SELECT * REPLACE (CASE
        WHEN %4$s AND count(*) OVER same = 2 AND min(%1$s) OVER same <> max(%1$s) OVER same
        THEN CASE %1$s WHEN 'INSERT' THEN 'UPDATE_AFTER' ELSE 'UPDATE_BEFORE' END ELSE %1$s END AS %1$s)
    FROM (%2$s) WINDOW same AS (PARTITION BY %3$s)\
    """
        .formatted(
            type(),
            byRowId() ? withoutNewIds(changes) : changes,
            Sql.names(Stream.concat(within.stream(), key.columns().stream()).toList()),
            byRowId() ? RowKey.ROW_ID + " IS NOT NULL" : "true");
  }

  /** A row that only got another id, as in an overwrite or an upgrade, has not changed. */
  private String withoutNewIds(String changes) {
    return """
    FROM (%2$s) QUALIFY row_number() OVER (PARTITION BY %3$s, %1$s ORDER BY _row_id)
      > count(*) OVER (PARTITION BY %3$s) - count(*) OVER (PARTITION BY %3$s, %1$s)\
    """
        .formatted(
            type(),
            changes,
            Sql.names(Stream.concat(within.stream(), Column.names(values).stream()).toList()));
  }
}
