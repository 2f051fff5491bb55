package dev.tarn.engine.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.RowFilter.Operator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what a WHERE clause requires of one table's rows. When in doubt it requires nothing. */
final class Pruning {
  private static final Map<String, Operator> OPERATORS =
      Map.of(
          "COMPARE_EQUAL", Operator.EQUAL,
          "COMPARE_NOTEQUAL", Operator.NOT_EQUAL,
          "COMPARE_LESSTHAN", Operator.LESS,
          "COMPARE_LESSTHANOREQUALTO", Operator.LESS_OR_EQUAL,
          "COMPARE_GREATERTHAN", Operator.GREATER,
          "COMPARE_GREATERTHANOREQUALTO", Operator.GREATER_OR_EQUAL);
  private static final Set<String> LITERAL_TYPES =
      Set.of(
          "date", "timestamp", "timestamptz", "timestamp with time zone", "time", "uuid", "double");

  /** Each constant costs a small query, so a very long IN list prunes nothing. */
  private static final int MOST_CONSTANTS = 200;

  private final String alias;
  private final List<Column> columns;
  private final boolean bareNames;
  private final Map<String, String> parameters;
  private final Session session;
  private int constants;

  /**
   * @param bareNames whether a column's name alone surely means this table's column
   * @param parameters SQL literals by folded name
   */
  Pruning(
      String alias,
      List<Column> columns,
      boolean bareNames,
      Map<String, String> parameters,
      Session session) {
    this.alias = Sql.fold(alias);
    this.columns = columns;
    this.bareNames = bareNames;
    this.parameters = parameters;
    this.session = session;
  }

  /**
   * Whether a row of {@code table} that fails the WHERE clause cannot affect what {@code from}
   * gives. That is not so on the side of an outer join that NULLs stand in for, or under a sample.
   */
  static boolean reaches(JsonNode from, JsonNode table) {
    if (from.has("sample") || from.has("column_name_alias")) {
      return false;
    }
    if (!from.path("type").asText().equals("JOIN")) {
      return from.equals(table);
    }
    String join = from.path("join_type").asText();
    return Set.of("REGULAR", "CROSS").contains(from.path("ref_type").asText())
        && ((Set.of("INNER", "LEFT", "SEMI", "ANTI").contains(join)
                && reaches(from.path("left"), table))
            || (Set.of("INNER", "RIGHT").contains(join) && reaches(from.path("right"), table)));
  }

  /** Whether a bare name could mean something else: a column that two joined tables share. */
  static boolean sharesNames(JsonNode from) {
    return from.findValue("using_columns") != null
        || from.findValuesAsText("ref_type").contains("NATURAL")
        || from.findValuesAsText("join_type").stream().anyMatch(Set.of("SEMI", "ANTI")::contains);
  }

  /** What holds for every row where {@code node} is true, or, if {@code negated}, false. */
  RowFilter filter(JsonNode node, boolean negated) {
    JsonNode children = node.path("children");
    String type = node.path("type").asText();
    return switch (type) {
      case "OPERATOR_NOT" -> filter(children.path(0), !negated);
      case "CONJUNCTION_AND", "CONJUNCTION_OR" ->
          combine(
              type.equals("CONJUNCTION_AND") != negated,
              children.valueStream().map(child -> filter(child, negated)));
      case "OPERATOR_IS_NULL", "OPERATOR_IS_NOT_NULL" ->
          column(children.path(0))
              .<RowFilter>map(
                  column ->
                      new RowFilter.IsNull(
                          column.name(), type.equals("OPERATOR_IS_NULL") != negated))
              .orElse(RowFilter.ANY);
      case "COMPARE_IN" -> among(children, negated);
      case "COMPARE_BETWEEN" -> between(node, negated);
      case "FUNCTION" -> negated ? RowFilter.ANY : prefix(node);
      default -> {
        Operator operator = OPERATORS.get(type);
        if (operator == null || !node.path("class").asText().equals("COMPARISON")) {
          yield RowFilter.ANY;
        }
        Operator wanted = negated ? opposite(operator) : operator;
        yield column(node.path("left")).isPresent()
            ? compare(node.path("left"), wanted, node.path("right"))
            : compare(node.path("right"), mirrored(wanted), node.path("left"));
      }
    };
  }

  /**
   * IN and BETWEEN compare in one type for all their operands, so one doubtful constant spoils all.
   */
  private static RowFilter together(boolean all, List<RowFilter> parts) {
    return parts.contains(RowFilter.ANY) ? RowFilter.ANY : combine(all, parts.stream());
  }

  private RowFilter among(JsonNode operands, boolean negated) {
    Operator operator = negated ? Operator.NOT_EQUAL : Operator.EQUAL;
    return together(
        negated,
        operands
            .valueStream()
            .skip(1)
            .map(item -> compare(operands.path(0), operator, item))
            .toList());
  }

  private RowFilter between(JsonNode node, boolean negated) {
    return together(
        !negated,
        List.of(
            compare(
                node.path("input"),
                negated ? Operator.LESS : Operator.GREATER_OR_EQUAL,
                node.path("lower")),
            compare(
                node.path("input"),
                negated ? Operator.GREATER : Operator.LESS_OR_EQUAL,
                node.path("upper"))));
  }

  private static RowFilter combine(boolean all, Stream<RowFilter> filters) {
    List<RowFilter> parts = filters.toList();
    List<RowFilter> known = parts.stream().filter(part -> !part.equals(RowFilter.ANY)).toList();
    if (all) {
      return known.size() == 1 ? known.getFirst() : new RowFilter.All(known);
    }
    return known.size() < parts.size() ? RowFilter.ANY : new RowFilter.Either(known);
  }

  private RowFilter prefix(JsonNode call) {
    String function = call.path("function_name").asText();
    JsonNode arguments = call.path("arguments");
    if (!(function.equals("~~") || function.equals("starts_with")) || arguments.size() != 2) {
      return RowFilter.ANY;
    }
    JsonNode subject = arguments.path(0).path("expression");
    if (column(subject).filter(column -> column.type() == DataType.Simple.VARCHAR).isEmpty()
        || !(compare(subject, Operator.STARTS_WITH, arguments.path(1).path("expression"))
            instanceof RowFilter.Compare whole)) {
      return RowFilter.ANY;
    }
    String start = function.equals("~~") ? whole.value().split("[%_\\\\]", 2)[0] : whole.value();
    return start.isEmpty()
        ? RowFilter.ANY
        : new RowFilter.Compare(whole.column(), Operator.STARTS_WITH, start);
  }

  private RowFilter compare(JsonNode subject, Operator operator, JsonNode constant) {
    return column(subject)
        .flatMap(
            column ->
                literal(constant)
                    .flatMap(literal -> exactly(literal, column.type()))
                    .<RowFilter>map(value -> new RowFilter.Compare(column.name(), operator, value)))
        .orElse(RowFilter.ANY);
  }

  private Optional<Column> column(JsonNode node) {
    List<String> names = SyntaxTree.strings(node.path("column_names"));
    boolean mine =
        names.size() == 1
            ? bareNames
            : names.size() == 2 && Sql.fold(names.getFirst()).equals(alias);
    return mine ? Column.find(columns, names.getLast()) : Optional.empty();
  }

  private Optional<String> literal(JsonNode node) {
    String text = node.path("literal").path("text").asText();
    return switch (node.path("class").asText()) {
      case "PARAMETER" ->
          Optional.ofNullable(parameters.get(Sql.fold(node.path("identifier").asText())));
      case "CONSTANT" ->
          switch (node.path("literal").path("kind").asText()) {
            case "STRING" -> Optional.of(Sql.text(text));
            case "INTEGER", "NUMERIC", "BOOLEAN" -> Optional.of("(" + text + ")");
            default -> Optional.empty();
          };
      case "CAST" -> {
        String type = Sql.fold(node.path("type_expr").path("type_name").asText());
        yield LITERAL_TYPES.contains(type) && !node.path("type_expr").has("children")
            ? literal(node.path("child")).map(child -> "TRY_CAST(" + child + " AS " + type + ")")
            : Optional.empty();
      }
      default -> Optional.empty();
    };
  }

  /**
   * The constant as a value of the column's type, if comparing with that gives the same answers.
   */
  private Optional<String> exactly(String literal, DataType type) {
    if (++constants > MOST_CONSTANTS
        || !(type instanceof DataType.Simple || type instanceof DataType.Decimal)) {
      return Optional.empty();
    }
    boolean untyped = literal.startsWith("'") || literal.startsWith("('");
    if (!untyped && !comparesAs(type, session.describe("SELECT " + literal).getFirst().type())) {
      return Optional.empty();
    }
    String value = "TRY_CAST(" + literal + " AS " + type.sql() + ")";
    return session
        .list(
            "SELECT CAST(" + value + " AS VARCHAR) WHERE TRY(" + value + " = " + literal + ")",
            row -> row.getString(1))
        .stream()
        .findFirst();
  }

  /** False where DuckDB would convert the column instead, as with {@code code = 5} on text. */
  private static boolean comparesAs(DataType column, DataType constant) {
    return column.equals(constant)
        || (isExact(constant) && (isExact(column) || column == DataType.Simple.DOUBLE))
        || (constant == DataType.Simple.DATE && column == DataType.Simple.TIMESTAMP)
        || (column == DataType.Simple.TIMESTAMPTZ
            && (constant == DataType.Simple.DATE || constant == DataType.Simple.TIMESTAMP));
  }

  private static boolean isExact(DataType type) {
    return type.isInteger() || type instanceof DataType.Decimal;
  }

  private static Operator opposite(Operator operator) {
    return switch (operator) {
      case EQUAL -> Operator.NOT_EQUAL;
      case NOT_EQUAL -> Operator.EQUAL;
      case LESS -> Operator.GREATER_OR_EQUAL;
      case LESS_OR_EQUAL -> Operator.GREATER;
      case GREATER -> Operator.LESS_OR_EQUAL;
      case GREATER_OR_EQUAL -> Operator.LESS;
      case STARTS_WITH -> throw new IllegalArgumentException("A prefix has no opposite");
    };
  }

  private static Operator mirrored(Operator operator) {
    return switch (operator) {
      case EQUAL, NOT_EQUAL, STARTS_WITH -> operator;
      case LESS -> Operator.GREATER;
      case LESS_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
      case GREATER -> Operator.LESS;
      case GREATER_OR_EQUAL -> Operator.LESS_OR_EQUAL;
    };
  }
}
