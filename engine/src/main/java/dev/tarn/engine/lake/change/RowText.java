package dev.tarn.engine.lake.change;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import java.util.List;
import java.util.Optional;

/** Points to a row in a message. */
final class RowText {
  private RowText() {}

  /** Some columns of a query's first row, as in {@code id = 7, name = Ann}. */
  static Optional<String> first(Session session, List<String> columns, String query) {
    String cells =
        columns.stream()
            .map(
                name ->
                    "%s || coalesce(left(CAST(%s AS VARCHAR), 100), 'NULL')"
                        .formatted(Sql.text(name + " = "), Sql.name(name)))
            .collect(joining(", "));
    return session
        .list(
            "SELECT concat_ws(', ', %s) FROM (%s) LIMIT 1".formatted(cells, query),
            row -> row.getString(1))
        .stream()
        .findFirst();
  }
}
