package dev.tarn.plugins.standard.transform;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.stream.view.JoinKind;
import dev.tarn.engine.stream.view.Joining;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The {@code join} node. */
public final class Join implements NodeType {
  private static final Setting<String> KIND =
      Setting.optional(
              "kind",
              SettingType.choice("inner", "left", "right", "full", "semi", "anti"),
              "Which rows to keep. Left is the first input; semi and anti keep its rows that have,"
                  + " or lack, a match.")
          .orElse("inner");
  private static final Setting<Fragment> MATCH =
      Setting.required("match", SettingType.CONDITION, "The condition that pairs rows.")
          .like("orders.customer_id = customers.id");
  private static final Setting<Map<String, Fragment>> COLUMNS =
      Setting.optional(
              "columns",
              new SettingType.MapOf<>(SettingType.TEXT, SettingType.EXPRESSION),
              "A name and an expression for each output column, in place of all of both inputs'.")
          .like("customers.name")
          .folded();

  private static final NodeSpec SPEC =
      new NodeSpec(
          "join",
          "Join",
          "Pairs the rows of two inputs that match. A column of the second whose name the first"
              + " also has gets its input's name before it.",
          NodeSpec.Category.COMBINE,
          "git-merge",
          NodeSpec.Inputs.TWO,
          List.of(
              KIND, MATCH, COLUMNS, JoinByTime.WITHIN, JoinByTime.AS_OF, JoinByTime.EVENT_TIME));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    Input left = node.inputs().getFirst();
    Input right = node.inputs().getLast();
    JoinKind kind = JoinKind.valueOf(node.get(KIND).toUpperCase(Locale.ROOT));
    Optional<Map<String, Fragment>> given = node.find(COLUMNS);
    given.ifPresent(columns -> Clauses.requireDistinct(node, COLUMNS, columns.keySet(), List.of()));
    List<String> items =
        given
            .map(columns -> Clauses.named(columns, ""))
            .orElseGet(() -> kind.pairs() ? both(left, right) : List.of("*"));
    String match = node.get(MATCH).sql();
    String query =
        Clauses.select(items, left.sql() + " " + kind + " JOIN " + right.sql() + " ON " + match);
    Joining join =
        new Joining(
            left,
            right,
            kind,
            match,
            given.map(Clauses::texts).orElseGet(() -> spelt(left, right, kind)));
    return JoinByTime.plan(node, join, query)
        .orElseGet(
            () ->
                join.isRowWise()
                    ? Operation.transform(Operation.Reach.WHOLE_INPUT, query)
                    : Clauses.view(node, query, List.of(), join::operator));
  }

  @Override
  public List<String> outputs(Draft draft) {
    return JoinByTime.outputs(draft);
  }

  @Override
  public String summary(Draft draft) {
    return draft.text(KIND)
        + JoinByTime.summary(draft)
        + (draft.text(MATCH).isEmpty()
            ? ""
            : ": " + draft.text(MATCH).replaceAll("[\\p{L}_][\\p{L}\\p{N}_]*\\.", ""));
  }

  private static List<String> both(Input left, Input right) {
    List<String> renames =
        renames(left, right).entrySet().stream()
            .map(entry -> Clauses.as(Sql.name(entry.getKey()), entry.getValue()))
            .toList();
    return List.of(
        left.sql() + ".*",
        right.sql()
            + ".*"
            + (renames.isEmpty() ? "" : " RENAME (" + String.join(", ", renames) + ")"));
  }

  /** The columns that a join has unless it is given others, one by one. */
  private static Map<String, String> spelt(Input left, Input right, JoinKind kind) {
    Map<String, String> columns = new LinkedHashMap<>();
    for (String name : Column.names(left.columns())) {
      columns.put(name, left.sql() + "." + Sql.name(name));
    }
    if (kind.pairs()) {
      Map<String, String> renames = renames(left, right);
      for (String name : Column.names(right.columns())) {
        columns.put(renames.getOrDefault(name, name), right.sql() + "." + Sql.name(name));
      }
    }
    return columns;
  }

  /** A new name for each column of the second input whose name the first also has. */
  private static Map<String, String> renames(Input left, Input right) {
    Set<String> lefts =
        left.columns().stream().map(column -> Sql.fold(column.name())).collect(Collectors.toSet());
    List<String> taken = new ArrayList<>(lefts);
    taken.addAll(Column.names(right.columns()));
    Map<String, String> renames = new LinkedHashMap<>();
    for (Column column : right.columns()) {
      if (lefts.contains(Sql.fold(column.name()))) {
        taken.add(Clauses.freeName(right.name() + "_" + column.name(), taken));
        renames.put(column.name(), taken.getLast());
      }
    }
    return renames;
  }
}
