package dev.tarn.engine.stream.partial;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.sql.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Aggregates in three stages, so that a group's rows need not be kept. Each stage is a list of
 * named items for a SELECT.
 *
 * @param columns the partial results, of plain types. Their names and order are part of the stored
 *     format.
 * @param ofRows aggregates that make them of rows, which go by the input's name. Withdrawn rows
 *     count against them.
 * @param merged aggregates that make one row of them from several
 * @param finished the computed columns, from the group's columns and one row of them
 * @param needsArrival whether the rows must have an {@link #ARRIVAL} column
 */
public record Partials(
    List<Column> columns,
    List<String> ofRows,
    List<String> merged,
    List<String> finished,
    boolean needsArrival) {
  /** A column that grows from row to row, over all steps, by which first and last go. */
  public static final Column ARRIVAL = new Column("tarn:arrival", DataType.Simple.BIGINT);

  /**
   * Splits aggregates that are known to bind.
   *
   * @param compute each column's name and SQL, in order
   * @param withdraws whether the rows have a sign that may be negative
   * @return empty unless each of them is known to give the same value that way
   */
  public static Optional<Partials> of(
      Input input,
      List<String> by,
      Map<String, String> compute,
      boolean withdraws,
      Session session) {
    Splitter splitter = new Splitter(input, withdraws, session);
    List<String> finished = new ArrayList<>();
    try {
      for (Map.Entry<String, String> entry : compute.entrySet()) {
        Expression expression = Expression.parse(entry.getValue(), session);
        if (!expression.isSelfContained(List.of(input))) {
          return Optional.empty();
        }
        finished.add(
            expression.replacing(splitter::split).sql() + " AS " + Sql.name(entry.getKey()));
      }
      Partials partials = splitter.partials(finished);
      List<Column> known =
          Stream.of(
                  by.stream().map(name -> Column.find(input.columns(), name).orElseThrow()),
                  partials.columns().stream(),
                  Stream.of(ARRIVAL))
              .flatMap(columns -> columns)
              .toList();
      // An aggregate that was left in does not bind beside the star.
      session.describe(
          "SELECT *, %s FROM (%s)".formatted(String.join(", ", finished), Sql.noRows(known)));
      return Optional.of(partials);
    } catch (QueryException notSplit) {
      return Optional.empty();
    }
  }
}
