package dev.tarn.engine.travel;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Picks the rows that have some values: exactly, as SQL, and roughly, to skip files. */
record Wanted(String condition, RowFilter filter) {
  static Wanted of(
      TableName table,
      List<Column> columns,
      Map<String, Optional<String>> values,
      Session session) {
    StringJoiner condition = new StringJoiner(" AND ", "(", ")").setEmptyValue("false");
    List<RowFilter> filters = new ArrayList<>();
    values.forEach(
        (name, value) -> {
          Column column =
              Column.find(columns, name)
                  .orElseThrow(
                      () -> TarnException.invalid(table + " has no column " + name + " now."));
          Optional<String> text = value.map(given -> spelt(column, given, session));
          condition.add(
              "CAST(%s AS VARCHAR) IS NOT DISTINCT FROM %s"
                  .formatted(Sql.name(column.name()), text.map(Sql::text).orElse("NULL")));
          if (isFlat(column)) {
            filters.add(
                text.<RowFilter>map(
                        known ->
                            new RowFilter.Compare(column.name(), RowFilter.Operator.EQUAL, known))
                    .orElse(new RowFilter.IsNull(column.name(), true)));
          }
        });
    return new Wanted(condition.toString(), new RowFilter.All(filters));
  }

  /** A value as DuckDB prints it. */
  private static String spelt(Column column, String value, Session session) {
    if (!isFlat(column)) {
      return value;
    }
    return session
        .list(
            "SELECT CAST(TRY_CAST(%s AS %s) AS VARCHAR)"
                .formatted(Sql.text(value), column.type().sql()),
            row -> Optional.ofNullable(row.getString(1)))
        .getFirst()
        .orElseThrow(
            () ->
                TarnException.invalid(
                    "“%s” is not a value of %s, which is of type %s."
                        .formatted(value, column.name(), column.type().label())));
  }

  private static boolean isFlat(Column column) {
    return column.type() instanceof DataType.Simple || column.type() instanceof DataType.Decimal;
  }
}
