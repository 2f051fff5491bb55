package dev.tarn.engine.audit;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.TableReference;
import dev.tarn.engine.table.RuleResult;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * Checks one audit's rules. Those on single rows and on totals share one pass over their scope, and
 * a rule's failing rows are looked for only once it is known to have some.
 */
final class Judge {
  private final Session session;
  private final LakeView lake;
  private final PlannedNode node;
  private final List<Rule> rules;
  private final Subject subject;
  private final IntFunction<Path> files;

  /** {@code files} says where the failing rows go of the rule at an index. */
  Judge(
      Session session, LakeView lake, PlannedNode node, Subject subject, IntFunction<Path> files) {
    this.session = session;
    this.lake = lake;
    this.node = node;
    this.rules = ((Operation.Audit) node.operation()).rules();
    this.subject = subject;
    this.files = files;
  }

  /** What one query found out about one rule. */
  private record Finding(boolean holds, long failing, String words) {}

  /**
   * A result for each rule, in their order.
   *
   * @param earlier those for the same staged rows on an earlier head of the target, or none. The
   *     ones that the target has no bearing on are not checked again.
   */
  List<RuleResult> results(List<RuleResult> earlier) {
    Map<Integer, RuleResult> results = new TreeMap<>();
    Map<Rule.Scope, List<Integer>> passes = new EnumMap<>(Rule.Scope.class);
    for (int i = 0; i < rules.size(); i++) {
      Rule rule = rules.get(i);
      if (!earlier.isEmpty() && rule.scope() == Rule.Scope.WRITTEN && tables(rule).isEmpty()) {
        results.put(i, earlier.get(i));
      } else if (rule.test() instanceof Rule.NoRows) {
        check(List.of(i), results);
      } else {
        passes.computeIfAbsent(rule.scope(), _ -> new ArrayList<>()).add(i);
      }
    }
    passes.values().forEach(indexes -> check(indexes, results));
    return List.copyOf(results.values());
  }

  /** A rule that the rows make fail with an error does not hold, and does not stop the others. */
  private void check(List<Integer> indexes, Map<Integer, RuleResult> results) {
    try {
      List<Finding> findings = measure(indexes.stream().map(rules::get).toList());
      for (int i = 0; i < indexes.size(); i++) {
        results.put(indexes.get(i), result(indexes.get(i), findings.get(i)));
      }
    } catch (QueryException e) {
      TarnException explained = lake.explain(e, session);
      if (e.isOfTheMachine() || !explained.equals(e)) {
        throw explained;
      }
      if (indexes.size() > 1) {
        indexes.forEach(index -> check(List.of(index), results));
      } else {
        Finding none = new Finding(false, 0, "cannot be checked: " + e.summary());
        results.put(indexes.getFirst(), result(indexes.getFirst(), none));
      }
    }
  }

  private List<Finding> measure(List<Rule> some) {
    if (some.getFirst().test() instanceof Rule.NoRows(String query)) {
      long rows = session.number(over(some, "SELECT count(*) FROM (" + query + ")"));
      return List.of(
          new Finding(
              rows == 0, rows, (rows == 0 ? "no row" : Counts.of(rows, "row")) + fail(rows)));
    }
    List<String> marks = new ArrayList<>(List.of("*"));
    List<String> totals = new ArrayList<>(List.of("count(*)"));
    for (Rule rule : some) {
      if (rule.test() instanceof Rule.EveryRow every) {
        String mark = Sql.name("tarn:met " + marks.size());
        marks.add(every.met() + " AS " + mark);
        totals.add("count(*) FILTER (WHERE NOT " + mark + ")");
      } else if (rule.test() instanceof Rule.Overall(String condition, String finding)) {
        totals.addAll(List.of("(" + condition + ") IS TRUE", finding));
      }
    }
    String query =
        "SELECT %s FROM (SELECT %s FROM %s) AS %<s"
            .formatted(String.join(", ", totals), String.join(", ", marks), node.input().sql());
    return session.list(over(some, query), row -> findings(some, row)).getFirst();
  }

  private static List<Finding> findings(List<Rule> some, ResultSet row) throws SQLException {
    List<Finding> findings = new ArrayList<>();
    String all = Counts.of(row.getLong(1), "row");
    int column = 2;
    for (Rule rule : some) {
      if (rule.test() instanceof Rule.EveryRow) {
        long failing = row.getLong(column++);
        String words =
            failing == 0
                ? all + " checked"
                : Counts.grouped(failing) + " of " + all + fail(failing);
        findings.add(new Finding(failing == 0, failing, words));
      } else {
        findings.add(new Finding(row.getBoolean(column), 0, row.getString(column + 1)));
        column += 2;
      }
    }
    return findings;
  }

  private static String fail(long rows) {
    return rows > 1 ? " fail" : " fails";
  }

  private RuleResult result(int index, Finding finding) {
    Rule rule = rules.get(index);
    RuleResult.Verdict broken =
        rule.onlyWarns() ? RuleResult.Verdict.WARNED : RuleResult.Verdict.FAILED;
    return new RuleResult(
        node.name(),
        subject.table(),
        rule.title(),
        finding.holds() ? RuleResult.Verdict.PASSED : broken,
        finding.failing(),
        finding.words(),
        finding.failing() == 0 ? "" : keep(rule, files.apply(index)));
  }

  /** Writes a rule's failing rows, and returns the file's name. */
  private String keep(Rule rule, Path file) {
    String rows = over(List.of(rule), rule.test().query(node.input()));
    session.execute(
        "COPY (SELECT %s FROM (%s) LIMIT %s) TO %s (FORMAT parquet, COMPRESSION zstd)"
            .formatted(
                Sql.casts(session.describe(rows).stream().map(Judge::stored).toList()),
                rows,
                RuleResult.MOST_ROWS_KEPT,
                Sql.text(file.toString())));
    return file.getFileName().toString();
  }

  /** Parquet would round the widest integers, and lacks some of DuckDB's other types. */
  private static Column stored(Column column) {
    return new Column(
        column.name(),
        switch (column.type()) {
          case DataType.Simple.HUGEINT -> new DataType.Decimal(38, 0);
          case DataType.Simple.UHUGEINT, DataType.Simple.INTERVAL -> DataType.Simple.VARCHAR;
          case DataType.Other _ -> DataType.Simple.VARCHAR;
          case DataType kept -> kept;
        });
  }

  /** A query for rules of one scope, with all that they read defined. */
  private String over(List<Rule> some, String query) {
    String before =
        query.contains(Rule.BEFORE)
            ? ", %s AS NOT MATERIALIZED (%s)".formatted(Rule.BEFORE, subject.before().get())
            : "";
    return TableReference.define(
        some.stream().flatMap(rule -> tables(rule).stream()).distinct().toList(),
        TableReference::sql,
        "WITH %s AS NOT MATERIALIZED (%s)%s SELECT * FROM (%s)"
            .formatted(node.input().sql(), subject.rows(some.getFirst().scope()), before, query));
  }

  private List<TableReference> tables(Rule rule) {
    String query = rule.test().query(node.input());
    return node.tables().stream()
        .filter(table -> query.contains(Sql.name(table.relation())))
        .toList();
  }
}
