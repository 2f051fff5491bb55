package dev.tarn.engine.lake.change;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.RowFilter.Operator;
import java.util.List;

/** What a table's row must be like to have one of the keys in a relation. */
public final class KeyRanges {
  /** Up to so many keys are named one by one, which also lets buckets be skipped. */
  private static final int MOST_RANGES = 64;

  private KeyRanges() {}

  /**
   * A filter that passes the rows whose {@code column} equals {@code key} in some row of {@code
   * relation}, or is NULL as it is.
   */
  public static RowFilter of(
      Session session, Column column, String relation, String key, DataType type) {
    boolean isFlat = type instanceof DataType.Simple || type instanceof DataType.Decimal;
    // With other types DuckDB may convert the column, so that several of its values equal one key.
    if (!(isFlat && type.equals(column.type())) && !(isExact(type) && isExact(column.type()))) {
      return RowFilter.ANY;
    }
    // The sorted keys are cut at their widest gaps, so that one stray key costs one more file.
    return new RowFilter.Either(
        session.list(
            """
            WITH keys AS (SELECT DISTINCT TRY_CAST(%s AS %s) AS k FROM %s),
            starts AS (
              SELECT * FROM (SELECT k, lag(k) OVER (ORDER BY k) AS before, max(k) OVER () AS most
                             FROM keys WHERE k IS NOT NULL)
              ORDER BY before IS NULL DESC, %s DESC LIMIT %s)
            SELECT CAST(k AS VARCHAR), CAST(coalesce(lead(before) OVER (ORDER BY k), most) AS VARCHAR)
            FROM starts
            UNION ALL SELECT NULL, NULL FROM keys WHERE k IS NULL
            """
                .formatted(key, column.type().sql(), relation, gap(column.type()), MOST_RANGES),
            row ->
                row.getString(1) == null
                    ? new RowFilter.IsNull(column.name(), true)
                    : between(column.name(), row.getString(1), row.getString(2))));
  }

  /** Keys that have no distance between them are cut at places spread by chance. */
  private static String gap(DataType type) {
    return switch (type) {
      case DataType.Simple.DATE, DataType.Simple.TIMESTAMP, DataType.Simple.TIMESTAMPTZ ->
          "epoch(k) - epoch(before)";
      default -> isExact(type) ? "CAST(k AS DOUBLE) - CAST(before AS DOUBLE)" : "hash(k)";
    };
  }

  private static RowFilter between(String column, String least, String most) {
    return least.equals(most)
        ? new RowFilter.Compare(column, Operator.EQUAL, least)
        : new RowFilter.All(
            List.of(
                new RowFilter.Compare(column, Operator.GREATER_OR_EQUAL, least),
                new RowFilter.Compare(column, Operator.LESS_OR_EQUAL, most)));
  }

  private static boolean isExact(DataType type) {
    return type.isInteger() || type instanceof DataType.Decimal;
  }
}
