package dev.tarn.engine.query;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.sql.Located;
import dev.tarn.engine.sql.SqlBinder;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.Statement;
import dev.tarn.engine.sql.Target;
import dev.tarn.engine.table.Insertion;
import dev.tarn.engine.table.RowChange;
import dev.tarn.engine.table.RowFilter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Runs INSERT and TRUNCATE. */
final class InsertStatements {
  private static final String TABLE = "tarn:table";

  private InsertStatements() {}

  static Outcome truncate(Statement.Truncate truncate, Step step) {
    Target target = truncate.target();
    List<Column> columns = step.columns(target);
    step.transaction()
        .insert(
            new Insertion(target.table(), branch(target, step), true, Map.of()),
            columns,
            Sql.noRows(columns));
    return new Outcome.Told("Emptied " + target + ".");
  }

  static Outcome insert(Statement.Insert insert, Step step) {
    Target target = insert.target();
    List<Column> columns = step.columns(target);
    Map<String, String> fixed = fixedValues(insert, columns, step);
    String given = step.query(insert.query());
    List<String> names =
        destinations(insert, columns, fixed.keySet(), step.session().describe(given));
    String query =
        "SELECT *%s FROM (%s) AS inserted(%s)"
            .formatted(
                fixed.entrySet().stream()
                    .map(value -> ", " + value.getValue() + " AS " + Sql.name(value.getKey()))
                    .collect(joining()),
                given,
                Sql.names(names));
    List<Column> input = step.session().describe(query);
    if (insert.overwrites() && !fixed.isEmpty()) {
      RowChange.Outcome done =
          step.transaction().changeRows(replacement(target, columns, fixed, input, query, step));
      return new Outcome.Told(
          "Overwrote %s of %s with %s."
              .formatted(
                  Counts.of(done.deleted(), "row"), target, Counts.of(done.inserted(), "row")));
    }
    long rows =
        step.transaction()
            .insert(
                new Insertion(
                    target.table(),
                    branch(target, step),
                    insert.overwrites(),
                    insert.overwrites() ? TableStatements.origin(target.table(), step) : Map.of()),
                input,
                query);
    return new Outcome.Told(
        insert.overwrites()
            ? "Overwrote %s with %s.".formatted(target, Counts.of(rows, "row"))
            : "Inserted %s into %s.".formatted(Counts.of(rows, "row"), target));
  }

  /** Throws if the query's columns, which are {@code given}, do not fit the statement. */
  static void check(Statement.Insert insert, List<Column> given, Step step) {
    List<Column> columns = step.columns(insert.target());
    destinations(insert, columns, fixedValues(insert, columns, step).keySet(), given);
  }

  /** The constant for each column that the PARTITION clause gives one. */
  private static Map<String, String> fixedValues(
      Statement.Insert insert, List<Column> columns, Step step) {
    Map<String, String> fixed = new LinkedHashMap<>();
    for (Statement.PartitionValue part : insert.partition()) {
      String name = column(part.column(), columns, fixed.keySet(), insert);
      if (part.value().isEmpty() && insert.overwrites()) {
        throw new SqlMistake(
            "Give %s a value. To replace just the partitions that have new rows, use write-table with mode: replace-partitions."
                .formatted(name),
            part.column().span());
      }
      part.value().ifPresent(value -> fixed.put(name, step.bind(value, Syntax.EXPRESSION).sql()));
    }
    return fixed;
  }

  /** One change in which the partition's rows go and the query's come. */
  private static RowChange replacement(
      Target target,
      List<Column> columns,
      Map<String, String> fixed,
      List<Column> input,
      String query,
      Step step) {
    String partition =
        fixed.entrySet().stream()
            .map(
                value ->
                    Sql.name(TABLE)
                        + "."
                        + Sql.name(value.getKey())
                        + (value.getValue().matches("(?i)[(\\s]*null[)\\s]*")
                            ? " IS NULL"
                            : " = " + value.getValue()))
            .collect(joining(" AND "));
    List<RowChange.Assignment> values =
        input.stream()
            .map(
                column ->
                    new RowChange.Assignment(
                        List.of(column.name()), "inserted." + Sql.name(column.name())))
            .toList();
    RowFilter noRows = new RowFilter.Either(List.of());
    return new RowChange(
        target.table(),
        branch(target, step),
        RowChange.Command.MERGE,
        TABLE,
        Optional.of(new RowChange.Source(query, "inserted", "false", noRows, List.of())),
        List.of(
            new RowChange.Clause(
                RowChange.Match.SOURCE_ONLY,
                Optional.empty(),
                RowFilter.ANY,
                new RowChange.Action.Assign(values)),
            new RowChange.Clause(
                RowChange.Match.TABLE_ONLY,
                Optional.of(partition),
                SqlBinder.filter(partition, TABLE, columns, step.session()),
                new RowChange.Action.Delete())),
        UnaryOperator.identity());
  }

  /** The table's column for each of those {@code given} by the query. */
  private static List<String> destinations(
      Statement.Insert insert, List<Column> columns, Set<String> fixed, List<Column> given) {
    Span query = insert.query().span();
    List<Column> open = columns.stream().filter(column -> !fixed.contains(column.name())).toList();
    List<Located<String>> wanted =
        insert.columns().isEmpty()
            ? (insert.byName() ? given : open)
                .stream().map(column -> new Located<>(column.name(), query)).toList()
            : insert.columns();
    Set<String> taken = new HashSet<>(fixed);
    List<String> names = new ArrayList<>();
    for (Located<String> name : wanted) {
      names.add(column(name, columns, taken, insert));
      taken.add(names.getLast());
    }
    if (names.size() != given.size()) {
      throw new SqlMistake(
          "Each row has %s, for %s: %s. List the columns to fill after the table's name, or write BY NAME."
              .formatted(
                  Counts.of(given.size(), "value"),
                  Counts.of(names.size(), "column"),
                  String.join(", ", names)),
          query);
    }
    return names;
  }

  /** A column's name as the table spells it. */
  private static String column(
      Located<String> name, List<Column> columns, Set<String> taken, Statement.Insert insert) {
    Column column =
        Column.find(columns, name.value())
            .orElseThrow(
                () ->
                    new SqlMistake(
                        "%s has no column %s.%s"
                            .formatted(
                                insert.target().table(),
                                name.value(),
                                Spelling.hint(
                                    name.value(), columns.stream().map(Column::name).toList())),
                        name.span()));
    if (taken.contains(column.name())) {
      throw new SqlMistake("The column " + column.name() + " is named twice.", name.span());
    }
    return column.name();
  }

  private static String branch(Target target, Step step) {
    return target.named().orElse(step.view().branch());
  }
}
