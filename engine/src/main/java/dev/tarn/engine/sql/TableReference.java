package dev.tarn.engine.sql;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.TableScan;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.function.Function;

/**
 * One mention of a lake table in a query.
 *
 * @param relation the name by which the bound SQL reads it
 */
public record TableReference(String relation, TableName table, TableScan scan, RowFilter filter) {
  /** {@code query} with each of these tables defined by {@code definition}. */
  public static String define(
      List<TableReference> tables, Function<TableReference, String> definition, String query) {
    return tables.isEmpty()
        ? query
        : tables.stream()
            .map(
                table ->
                    Sql.name(table.relation)
                        + " AS NOT MATERIALIZED ("
                        + definition.apply(table)
                        + ")")
            .collect(joining(",\n", "WITH ", "\nSELECT * FROM (" + query + ")"));
  }

  /** A query for the table's rows that skips the files it can. */
  public String sql() {
    return scan.sql(filter);
  }
}
