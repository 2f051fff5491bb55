package dev.tarn.engine.query;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.BoundSql;
import dev.tarn.engine.sql.Fragment;
import dev.tarn.engine.sql.Located;
import dev.tarn.engine.sql.Statement;
import dev.tarn.engine.sql.TableReference;
import dev.tarn.engine.table.RowChange;
import dev.tarn.engine.table.TableDefinition;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Checks one statement against empty stand-ins for its tables. Of its effects only those on tables'
 * definitions are staged, which writes no file.
 */
final class StatementCheck {
  /** The procedures whose arguments may name a table or a branch that is not there yet. */
  static final Set<String> MAKE_NAMES = Set.of("register_table", "fast_forward");

  private final Step step;

  StatementCheck(Step step) {
    this.step = step;
  }

  /** Whether checking it stages something that later statements can see. */
  static boolean defines(Statement statement) {
    return statement instanceof Statement.CreateTable
        || statement instanceof Statement.AlterTable
        || statement instanceof Statement.RenameTable
        || statement instanceof Statement.DropRef
        || statement instanceof Statement.DropTable;
  }

  /** The text of an expression that is one plain string. */
  static Optional<String> literal(Fragment value) {
    String sql = value.sql();
    return sql.matches("'[^']*'")
        ? Optional.of(sql.substring(1, sql.length() - 1))
        : Optional.empty();
  }

  void check(Statement statement) {
    switch (statement) {
      case Statement.Query query -> columns(query.query());
      case Statement.CreateTable create -> TableStatements.create(withoutRows(create), step);
      case Statement.AlterTable alter -> AlterStatements.alter(alter, step);
      case Statement.RenameTable rename -> AlterStatements.rename(rename, step);
      case Statement.DropTable drop -> TableStatements.drop(drop, step);
      case Statement.ShowCreate show -> step.describe(show.table());
      case Statement.ShowProperties show -> step.describe(show.table());
      case Statement.PutRef put -> step.describe(put.table());
      case Statement.DropRef drop -> AlterStatements.drop(drop, step);
      case Statement.Call call -> call(call);
      case Statement.Change change -> change(change);
      case Statement.Insert insert -> InsertStatements.check(insert, columns(insert.query()), step);
      case Statement.Truncate truncate -> step.columns(truncate.target());
      case Statement.ShowTables _,
          Statement.ShowNamespaces _,
          Statement.CreateNamespace _,
          Statement.Begin _,
          Statement.End _ -> {}
    }
  }

  private List<Column> columns(Fragment query) {
    return step.session().describe(withStandIns(step.bind(query, Syntax.QUERY)));
  }

  private static String withStandIns(BoundSql sql) {
    return "SELECT * FROM ("
        + TableReference.define(
            sql.tables(), table -> Sql.noRows(table.scan().columns()), sql.sql())
        + ")";
  }

  private Statement.CreateTable withoutRows(Statement.CreateTable create) {
    TableDefinition definition = create.definition();
    return new Statement.CreateTable(
        create.span(),
        create.name(),
        create.query().map(query -> definition.withColumns(columns(query))).orElse(definition),
        create.ifExists(),
        create.mustExist(),
        Optional.empty());
  }

  private void call(Statement.Call call) {
    Procedure procedure = Procedures.find(call);
    Arguments.match(call, procedure)
        .forEach(
            (parameter, value) -> {
              if (parameter.equals(Parameter.TABLE) && !procedure.name().equals("register_table")) {
                literal(value)
                    .map(name -> Step.at(value.span(), () -> TableName.parse(name)))
                    .ifPresent(table -> step.describe(new Located<>(table, value.span())));
              }
            });
  }

  private void change(Statement.Change statement) {
    List<Column> columns = step.columns(statement.target());
    RowChange change = ChangeStatements.bind(statement, step);
    String table = "(" + Sql.noRows(columns) + ") AS " + Sql.name(change.alias());
    String source =
        change
            .source()
            .map(from -> "(" + from.query() + ") AS " + Sql.name(from.alias()))
            .orElse("");
    change.source().ifPresent(from -> describe(change, from.on(), table + ", " + source));
    for (RowChange.Clause clause : change.clauses()) {
      String from =
          switch (clause.match()) {
            case BOTH -> table + ", " + source;
            case SOURCE_ONLY -> source;
            case TABLE_ONLY -> table;
          };
      clause.condition().ifPresent(condition -> describe(change, condition, from));
      values(clause.action(), statement.target().table(), columns)
          .forEach(value -> describe(change, value, from));
    }
  }

  private static List<String> values(
      RowChange.Action action, TableName table, List<Column> columns) {
    return switch (action) {
      case RowChange.Action.Delete _, RowChange.Action.AssignByName _ -> List.of();
      case RowChange.Action.AssignInOrder(List<String> values) -> values;
      case RowChange.Action.Assign(List<RowChange.Assignment> assignments) -> {
        for (RowChange.Assignment assignment : assignments) {
          String name = assignment.path().getFirst();
          if (assignment.path().size() == 1 && Column.find(columns, name).isEmpty()) {
            throw TarnException.invalid(
                "%s has no column %s.%s"
                    .formatted(table, name, Spelling.hint(name, Column.names(columns))));
          }
        }
        yield assignments.stream().map(RowChange.Assignment::value).toList();
      }
    };
  }

  private void describe(RowChange change, String expression, String from) {
    step.session().describe(change.scope().apply("SELECT (" + expression + ") FROM " + from));
  }
}
