package dev.tarn.engine.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.grammar.TarnSqlParser;
import dev.tarn.engine.table.RowChange;
import dev.tarn.engine.table.RowChange.Action;
import dev.tarn.engine.table.RowChange.Clause;
import dev.tarn.engine.table.RowChange.Command;
import dev.tarn.engine.table.RowChange.Match;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns a DELETE, an UPDATE or a MERGE into the {@link RowChange} that it stands for. */
public final class ChangeStatement {
  private final Statement.Change statement;
  private final List<Column> columns;
  private final Session session;
  private final BiFunction<Fragment, Syntax, BoundSql> binder;
  private final String alias;
  private final List<TableReference> tables = new ArrayList<>();

  /** The table and those of the source, whose columns may be named with a namespace. */
  private final List<TableName> joined = new ArrayList<>();

  /** Takes the columns of the statement's table. */
  public ChangeStatement(
      Statement.Change statement,
      List<Column> columns,
      Session session,
      BiFunction<Fragment, Syntax, BoundSql> binder) {
    this.statement = statement;
    this.columns = columns;
    this.session = session;
    this.binder = binder;
    joined.add(statement.target().table());
    this.alias =
        alias(statement.tree().getRuleContext(TarnSqlParser.ChangedContext.class, 0).alias())
            .orElse(statement.target().table().name());
  }

  static Statement read(TarnSqlParser.ChangeContext tree) {
    return new Statement.Change(
        Grammar.span(tree),
        Names.target(tree.getRuleContext(TarnSqlParser.ChangedContext.class, 0).path()),
        tree);
  }

  /** Binds the statement's queries and expressions, or throws a {@link SqlMistake}. */
  public RowChange bind(String branch) {
    return switch (statement.tree()) {
      case TarnSqlParser.DeleteContext delete ->
          change(
              branch,
              Command.DELETE,
              Optional.empty(),
              List.of(clause(Match.TABLE_ONLY, delete.scalar(), new Action.Delete())));
      case TarnSqlParser.UpdateContext update ->
          change(
              branch,
              Command.UPDATE,
              Optional.empty(),
              List.of(clause(Match.TABLE_ONLY, update.scalar(), assign(update.assignments()))));
      default -> merge(branch, (TarnSqlParser.MergeContext) statement.tree());
    };
  }

  private RowChange change(
      String branch, Command command, Optional<RowChange.Source> source, List<Clause> clauses) {
    Target target = statement.target();
    return new RowChange(
        target.table(),
        branch,
        command,
        alias,
        source,
        clauses,
        query -> TableReference.define(tables, TableReference::sql, query));
  }

  private RowChange merge(String branch, TarnSqlParser.MergeContext merge) {
    RowChange.Source source = source(merge.mergeSource(), merge.scalar());
    List<Clause> clauses = new ArrayList<>();
    for (TarnSqlParser.MergeClauseContext when : merge.mergeClause()) {
      Match match =
          when.NOT() == null
              ? Match.BOTH
              : when.SOURCE() == null ? Match.SOURCE_ONLY : Match.TABLE_ONLY;
      if (clauses.stream().anyMatch(seen -> seen.match() == match && seen.condition().isEmpty())) {
        throw new SqlMistake(
            "No row can reach this clause, since an earlier one of its kind has no condition. Put"
                + " that one last.",
            Grammar.span(when));
      }
      clauses.add(clause(match, when.scalar(), action(match, when.mergeAction())));
    }
    return change(branch, Command.MERGE, Optional.of(source), clauses);
  }

  private RowChange.Source source(
      TarnSqlParser.MergeSourceContext source, TarnSqlParser.ScalarContext on) {
    String name =
        alias(source.alias())
            .orElse(source.path() == null ? "tarn:source" : Names.of(source.path()).getLast());
    if (Sql.fold(name).equals(Sql.fold(alias))) {
      throw new SqlMistake(
          "The table and the source are both called " + name + ". Give one an alias.",
          Grammar.span(source));
    }
    String prefix = "SELECT * FROM ";
    Fragment typed = Fragment.of(source);
    BoundSql query =
        binder.apply(
            new Fragment(prefix + typed.sql(), typed.offset() - prefix.length()), Syntax.QUERY);
    query.tables().forEach(table -> joined.add(table.table()));
    Expression condition = expression(on);
    return new RowChange.Source(
        "SELECT * FROM (" + query.standalone() + ")",
        name,
        condition.sql(),
        filter(condition),
        new JoinKeys(alias, columns, name).of(condition.tree()).toList());
  }

  private Action action(Match match, TarnSqlParser.MergeActionContext action) {
    Span span = Grammar.span(action);
    if ((action.INSERT() != null) != (match == Match.SOURCE_ONLY)) {
      throw new SqlMistake(
          match == Match.SOURCE_ONLY
              ? "WHEN NOT MATCHED has no row of the table to change. It can only INSERT."
              : "Only WHEN NOT MATCHED can INSERT. Write UPDATE or DELETE here.",
          span);
    }
    if (action.DELETE() != null) {
      return new Action.Delete();
    }
    if (action.assignments() != null) {
      return assign(action.assignments());
    }
    if (action.STAR() != null) {
      if (match == Match.TABLE_ONLY) {
        throw new SqlMistake(
            "NOT MATCHED BY SOURCE has no row of the source to take * from. Name the columns.",
            span);
      }
      return new Action.AssignByName();
    }
    List<String> values = action.scalar().stream().map(value -> expression(value).sql()).toList();
    if (action.path().isEmpty()) {
      return new Action.AssignInOrder(values);
    }
    if (action.path().size() != values.size()) {
      throw new SqlMistake("Give as many values as columns.", span);
    }
    return new Action.Assign(
        IntStream.range(0, values.size())
            .mapToObj(i -> new RowChange.Assignment(Names.of(action.path(i)), values.get(i)))
            .toList());
  }

  private Action assign(TarnSqlParser.AssignmentsContext assignments) {
    return new Action.Assign(
        IntStream.range(0, assignments.path().size())
            .mapToObj(
                i ->
                    new RowChange.Assignment(
                        Names.of(assignments.path(i)), expression(assignments.scalar(i)).sql()))
            .toList());
  }

  private Clause clause(Match match, TarnSqlParser.@Nullable ScalarContext value, Action action) {
    Optional<Expression> condition = Optional.ofNullable(value).map(this::expression);
    return new Clause(
        match,
        condition.map(Expression::sql),
        condition.filter(_ -> match == Match.TABLE_ONLY).map(this::filter).orElse(RowFilter.ANY),
        action);
  }

  private record Expression(String sql, JsonNode tree) {}

  private Expression expression(ParserRuleContext value) {
    BoundSql bound = binder.apply(Fragment.of(value), Syntax.EXPRESSION);
    tables.addAll(bound.tables());
    SyntaxTree typed = new SyntaxTree(bound.sql(), Syntax.EXPRESSION, session);
    Rewrite rewrite = new Rewrite(bound.sql());
    List<Token> words = SqlText.words(bound.sql());
    new References(typed, true)
        .columns.forEach(column -> SqlBinder.dropNamespace(column, typed, words, joined, rewrite));
    String sql = rewrite.result();
    JsonNode tree =
        (sql.equals(bound.sql()) ? typed : new SyntaxTree(sql, Syntax.EXPRESSION, session))
            .root()
            .path("where_clause");
    if (!isOfOneRow(tree)) {
      throw new SqlMistake(
          "This must be one value for one row. Put window functions, unnest and * in a subquery.",
          Grammar.span(value));
    }
    return new Expression(sql, tree);
  }

  private RowFilter filter(Expression condition) {
    return new Pruning(alias, columns, true, Map.of(), session).filter(condition.tree(), false);
  }

  private static boolean isOfOneRow(JsonNode node) {
    return node.has("cte_map")
        || (!List.of("WINDOW", "STAR").contains(node.path("class").asText())
            && !References.unnests(Sql.fold(node.path("function_name").asText()))
            && node.valueStream().allMatch(ChangeStatement::isOfOneRow));
  }

  private static Optional<String> alias(TarnSqlParser.@Nullable AliasContext alias) {
    return Optional.ofNullable(alias).map(found -> SqlText.unquote(found.getStop().getText()));
  }
}
