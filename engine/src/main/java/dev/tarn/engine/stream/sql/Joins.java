package dev.tarn.engine.stream.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.sql.QueryTree;
import dev.tarn.engine.stream.view.JoinKind;
import dev.tarn.engine.stream.view.Joining;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes one relation of a FROM clause, with an incremental join for each of its joins. */
final class Joins {
  private static final String LEFT = "tarn:left";
  private static final String RIGHT = "tarn:right";

  private final Parts parts;
  private final Set<String> mentioned = new HashSet<>();
  private final boolean takesAll;

  /** Only the columns that {@code select} may need are passed on. */
  Joins(Parts parts, JsonNode select) {
    this.parts = parts;
    for (String list : List.of("column_names", "using_columns")) {
      select.findValues(list).stream()
          .flatMap(JsonNode::valueStream)
          .forEach(name -> mentioned.add(Sql.fold(name.asText())));
    }
    takesAll = QueryTree.all(select).anyMatch(node -> QueryTree.is(node, "STAR"));
  }

  /** Empty if the clause has a shape that no incremental join has. */
  Optional<Fields> of(JsonNode table) {
    if (!table.path("sample").isEmpty()) {
      return Optional.empty();
    }
    if (!QueryTree.is(table, "JOIN")) {
      return parts.relation(table).map(relation -> Fields.of(relation, table));
    }
    String type = table.path("join_type").asText().replace("OUTER", "FULL");
    Optional<JoinKind> kind =
        Stream.of(JoinKind.values()).filter(each -> each.name().equals(type)).findFirst();
    if (kind.isEmpty()
        || !table.path("ref_type").asText().equals("REGULAR")
        || !table.path("alias").asText().isEmpty()
        || QueryTree.all(table.path("condition")).anyMatch(node -> QueryTree.is(node, "LAMBDA"))) {
      return Optional.empty();
    }
    return of(table.path("left"))
        .flatMap(
            left -> of(table.path("right")).flatMap(right -> join(table, kind.get(), left, right)));
  }

  private Optional<Fields> join(JsonNode join, JoinKind kind, Fields left, Fields right) {
    List<String> using =
        join.path("using_columns").valueStream().map(name -> Sql.fold(name.asText())).toList();
    Map<String, String> columns = new LinkedHashMap<>();
    List<Fields.Field> fields = new ArrayList<>();
    List<String> conditions = new ArrayList<>();
    for (Fields.Field field : left.fields()) {
      boolean isShared = field.isShown() && using.contains(Sql.fold(field.name()));
      if (isShared) {
        String own = sql(LEFT, field);
        String other =
            parts
                .trees()
                .expressionSql(
                    right
                        .find(QueryTree.column(List.of(field.name())), List.of(RIGHT), 1)
                        .orElseThrow());
        conditions.add(own + " = " + other);
        String shared =
            switch (kind) {
              case FULL -> "coalesce(" + own + ", " + other + ")";
              case RIGHT -> other;
              case INNER, LEFT, SEMI, ANTI -> own;
            };
        pass("", field.name(), shared, true, columns, fields);
      }
      pass(
          field.qualifier(),
          field.name(),
          sql(LEFT, field),
          field.isShown() && !isShared,
          columns,
          fields);
    }
    for (Fields.Field field : kind.pairs() ? right.fields() : List.<Fields.Field>of()) {
      boolean isShown = field.isShown() && !using.contains(Sql.fold(field.name()));
      pass(field.qualifier(), field.name(), sql(RIGHT, field), isShown, columns, fields);
    }
    if (using.isEmpty()) {
      conditions.add(condition(join.path("condition"), left, right));
    }
    Joining joining =
        new Joining(
            side(LEFT, left), side(RIGHT, right), kind, String.join(" AND ", conditions), columns);
    List<Input> read = List.of(left.relation(), right.relation());
    return read.stream().noneMatch(Parts::isStream) || joining.isRowWise()
        ? Optional.empty()
        : joining.operator(parts.session()).map(it -> new Fields(parts.add(it, read), fields));
  }

  private void pass(
      String qualifier,
      String name,
      String sql,
      boolean isShown,
      Map<String, String> columns,
      List<Fields.Field> fields) {
    if (takesAll || columns.isEmpty() || mentioned.contains(Sql.fold(name))) {
      boolean isTaken = columns.keySet().stream().anyMatch(name::equalsIgnoreCase);
      String column = isTaken ? "tarn:" + columns.size() + " " + name : name;
      columns.put(column, sql);
      fields.add(new Fields.Field(qualifier, name, column, isShown));
    }
  }

  private String condition(JsonNode condition, Fields left, Fields right) {
    return parts
        .trees()
        .expressionSql(
            parts.expanded(
                QueryTree.replace(
                    condition,
                    node ->
                        left.find(node, List.of(LEFT), 2)
                            .or(() -> right.find(node, List.of(RIGHT), 2))
                            .or(() -> left.find(node, List.of(LEFT), 1))
                            .or(() -> right.find(node, List.of(RIGHT), 1)))));
  }

  private static String sql(String side, Fields.Field field) {
    return Sql.name(side) + "." + Sql.name(field.column());
  }

  private static Input side(String name, Fields of) {
    return new Input(name, of.relation().columns(), of.relation().edge(), Optional.empty());
  }
}
