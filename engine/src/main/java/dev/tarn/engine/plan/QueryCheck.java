package dev.tarn.engine.plan;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Binds a node's queries against empty stand-ins for its inputs, in a database that can reach no
 * file, and words DuckDB's refusals for the setting that caused them.
 */
final class QueryCheck {
  private static final Pattern MISSING_COLUMN =
      Pattern.compile(
          "(?:Referenced column|does not have a column named) \"(.+?)\"(?: not found| was not"
              + " found|$|\\n"
              + ")");

  private static final Pattern NOT_A_WINDOW =
      Pattern.compile("must appear in the GROUP BY|is not an aggregate function|near \"OVER\"");

  /** Each piece that is looked at alone costs a query. */
  private static final int MOST_PIECES = 50;

  private final Surroundings surroundings;
  private final PipelineDocument document;
  private final String node;
  private final List<Input> inputs;
  private final List<Code> code;

  private record Described(String query) {}

  private record Columns(List<Column> columns) {}

  QueryCheck(
      Surroundings surroundings,
      PipelineDocument document,
      String node,
      List<Input> inputs,
      List<Code> code) {
    this.surroundings = surroundings;
    this.document = document;
    this.node = node;
    this.inputs = inputs;
    this.code = code;
  }

  /** DuckDB would take any number for true, and fail on text only once it meets a row. */
  void checkConditions() {
    for (Code piece : code) {
      if (piece.syntax() == SettingType.Syntax.CONDITION) {
        DataType type = columns(alone(piece)).getFirst().type();
        if (type != DataType.Simple.BOOLEAN) {
          throw new Mistake(
              piece.place(),
              "A condition must be true or false, but this is "
                  + type.label()
                  + ". Compare it with something.");
        }
      }
    }
  }

  /** As {@link #checkConditions}, for conditions that are each judged row by row. */
  void checkRowConditions() {
    checkConditions();
    for (Code piece : code) {
      if (piece.syntax() == SettingType.Syntax.CONDITION) {
        if (!piece.bound().reach().keepsCount() || columns(alone(piece)).size() > 1) {
          throw new Mistake(
              piece.place(),
              "This gives several values for a row. Make it one, as with list_bool_and or"
                  + " *COLUMNS(...), or write a no-rows rule.");
        }
        try {
          describe("SELECT *, " + alone(piece).substring("SELECT ".length()));
        } catch (QueryException e) {
          throw new Mistake(
              piece.place(),
              "This is about all the rows together, not each one. Put OVER () after the aggregate,"
                  + " or write a no-rows rule.");
        }
      }
    }
  }

  /**
   * The columns that expressions name and no input has, for a node whose query cannot be bound as a
   * whole.
   *
   * @param made the folded names of the columns that the node may make itself
   */
  List<Problem> missingColumns(Set<String> made) {
    List<Problem> problems = new ArrayList<>();
    for (Code piece : code.subList(0, Math.min(code.size(), MOST_PIECES))) {
      if (piece.syntax() == SettingType.Syntax.QUERY) {
        continue;
      }
      try {
        describe(alone(piece));
      } catch (QueryException e) {
        Matcher missing = MISSING_COLUMN.matcher(e.getMessage());
        if (missing.find() && !made.contains(Sql.fold(missing.group(1)))) {
          problems.add(Mistake.problem(mistake(e, List.of(piece)), piece.place()));
        }
      }
    }
    return problems;
  }

  private String alone(Code piece) {
    String from = " FROM " + inputs.stream().map(Input::sql).collect(joining(", "));
    return piece.syntax() == SettingType.Syntax.ORDERING
        ? "SELECT *" + from + " ORDER BY " + piece.bound().sql()
        : "SELECT " + piece.bound().sql() + from;
  }

  List<Column> columns(String query) {
    try {
      return describe(query);
    } catch (QueryException e) {
      throw mistake(e, code);
    }
  }

  /**
   * The columns of a query over inputs of which some have the carried columns; empty if it is
   * wrong.
   */
  Optional<List<Column>> carried(String query, List<Input> flowing) {
    try {
      return Optional.of(describe(query, flowing));
    } catch (QueryException e) {
      return Optional.empty();
    }
  }

  private List<Column> describe(String query) {
    return describe(query, List.of());
  }

  private List<Column> describe(String query, List<Input> flowing) {
    Stream<String> tables =
        code.stream()
            .flatMap(piece -> piece.bound().tables().stream())
            .map(table -> standIn(table.relation(), table.scan().columns()));
    List<String> standIns =
        Stream.concat(
                inputs.stream()
                    .map(
                        input ->
                            standIn(
                                input.name(),
                                flowing.contains(input)
                                    ? Carried.after(input.columns())
                                    : input.columns())),
                tables)
            .toList();
    // As a subquery it may have a WITH of its own, and its columns get the names they will have
    // fused.
    String sql =
        (standIns.isEmpty() ? "" : "WITH " + String.join(", ", standIns))
            + " SELECT * FROM ("
            + query
            + ")";
    Described key = new Described(sql);
    Optional<Columns> known = surroundings.memory().recall(key, Columns.class);
    if (known.isPresent()) {
      return known.get().columns();
    }
    List<Column> columns = surroundings.sealed().describe(sql);
    surroundings.memory().remember(key, new Columns(columns));
    return columns;
  }

  private static String standIn(String name, List<Column> columns) {
    return Sql.name(name) + " AS (" + Sql.noRows(columns) + ")";
  }

  private Mistake mistake(QueryException failure, List<Code> suspects) {
    List<Code> windowed =
        suspects.stream()
            .filter(piece -> piece.syntax() == SettingType.Syntax.AGGREGATE)
            .filter(piece -> failure.sql().contains(piece.bound().sql() + " OVER ("))
            .toList();
    if (!windowed.isEmpty() && NOT_A_WINDOW.matcher(failure.getMessage()).find()) {
      Place.InNode first = windowed.getFirst().place();
      return new Mistake(
          windowed.size() == 1 ? first : Place.of(node, first.path().getFirst()),
          "Each new column must be one call of a window function or an aggregate, without OVER. To"
              + " compute further, add a derive node.");
    }
    for (Code piece : suspects) {
      Optional<Span> span = piece.bound().blamed(failure);
      if (span.isPresent()) {
        return new Mistake(
            piece.place().at(span.get()), explain(failure, piece, span.get().of(piece.typed())));
      }
    }
    return suspects.size() == 1
        ? new Mistake(suspects.getFirst().place(), explain(failure, suspects.getFirst(), ""))
        : new Mistake(Place.of(node), failure.summary());
  }

  private String explain(QueryException failure, Code piece, String blamed) {
    String message = failure.getMessage();
    Matcher missing = MISSING_COLUMN.matcher(message);
    if (missing.find()) {
      String name = missing.group(1);
      List<String> columns = Column.names(allColumns()).stream().distinct().toList();
      String remedy;
      if (document.wasQuoted(piece.place()) && piece.typed().strip().equals(name)) {
        remedy = SqlSlips.quotesTaken(name);
      } else if (blamed.startsWith("\"") && Spelling.nearest(name, columns).isEmpty()) {
        remedy =
            " Double quotes name a column; text goes in single quotes: " + Sql.text(name) + ".";
      } else if (columns.contains(name) || columns.isEmpty()) {
        return failure.summary();
      } else {
        remedy = Spelling.hint(name, columns.stream().map(SqlText::spell).toList());
      }
      return "There is no column " + name + "." + remedy;
    }
    if (message.contains("referenced") && message.contains("but the expression has")) {
      return "A new column that is random or comes from a subquery cannot be used in the node that"
          + " makes it. Use it in the next one.";
    }
    if (message.contains("must appear in the GROUP BY clause")
        && piece.syntax() != SettingType.Syntax.QUERY) {
      return piece.syntax() == SettingType.Syntax.AGGREGATE
          ? blamed
              + " has many values in a group. Put it inside an aggregate, such as sum() or max(),"
              + " or group by it."
          : "An aggregate needs an aggregate node, or OVER () after it.";
    }
    return failure.summary();
  }

  private List<Column> allColumns() {
    return Stream.concat(
            inputs.stream().flatMap(input -> input.columns().stream()),
            code.stream()
                .flatMap(piece -> piece.bound().tables().stream())
                .flatMap(table -> table.scan().columns().stream()))
        .toList();
  }
}
