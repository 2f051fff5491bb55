package dev.tarn.plugins.standard.generate;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import java.util.List;

/**
 * One kind of made-up row, and its share of the generator's turns: of every {@code cycle} rows,
 * those from {@code first} to below {@code end}.
 */
record Kind(String port, int cycle, int first, int end, List<Made> made) {
  /** A column, and SQL for it over {@link Dice#numbers}. */
  record Made(String name, DataType type, String sql) {}

  List<Column> columns() {
    return made.stream().map(each -> new Column(each.name(), each.type())).toList();
  }

  /** How many of the rows before row {@code n} are of this kind. */
  long before(long n) {
    return n / cycle * (end - first) + Math.clamp(n % cycle - first, 0, end - first);
  }

  /** A step's query for those of some rows that are of this kind. */
  String rows(Recipe recipe, long from, long to) {
    String turns =
        cycle == 1 ? "true" : "n %% %d BETWEEN %d AND %d".formatted(cycle, first, end - 1);
    return "SELECT %s, %s FROM (%s)"
        .formatted(
            made.stream()
                .map(
                    each ->
                        "CAST(%s AS %s) AS %s"
                            .formatted(each.sql(), each.type().sql(), Sql.name(each.name())))
                .collect(joining(", ")),
            Carried.of("n - " + from, recipe.time(), "1"),
            recipe.dice().numbers(from, to, turns));
  }
}
