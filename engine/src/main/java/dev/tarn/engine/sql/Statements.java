package dev.tarn.engine.sql;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.grammar.TarnSqlParser;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;

/** Turns the parser's tree of a statement into a {@link Statement}. */
final class Statements {
  private Statements() {}

  static Statement read(TarnSqlParser.StatementContext statement) {
    Span span = Grammar.span(statement);
    return switch (statement) {
      case TarnSqlParser.ShowTablesContext show ->
          new Statement.ShowTables(
              span, Optional.ofNullable(show.name()).map(Names::of).map(Sql::fold));
      case TarnSqlParser.ShowCreateContext show ->
          new Statement.ShowCreate(span, Names.table(show.path()));
      case TarnSqlParser.ShowNamespacesContext _ -> new Statement.ShowNamespaces(span);
      case TarnSqlParser.CreateNamespaceContext _ -> new Statement.CreateNamespace(span);
      case TarnSqlParser.TruncateContext truncate ->
          new Statement.Truncate(span, Names.target(truncate.path()));
      case TarnSqlParser.DescribeTableContext describe ->
          about("DESCRIBE", describe.table, statement);
      case TarnSqlParser.SummarizeTableContext summarize ->
          about("SUMMARIZE", summarize.table, statement);
      case TarnSqlParser.BeginContext _ -> new Statement.Begin(span);
      case TarnSqlParser.CommitContext _ -> new Statement.End(span, true);
      case TarnSqlParser.RollbackContext _ -> new Statement.End(span, false);
      case TarnSqlParser.CallContext call -> call(call);
      case TarnSqlParser.CreateTableContext create -> Definitions.createTable(create);
      case TarnSqlParser.ShowPropertiesContext show ->
          new Statement.ShowProperties(span, Names.table(show.path()));
      case TarnSqlParser.AlterTableContext alter ->
          new Statement.AlterTable(
              span, Names.table(alter.path()), Alterations.read(alter.alteration()));
      case TarnSqlParser.AlterRefContext alter ->
          Alterations.ref(span, Names.table(alter.path()), alter.refAction());
      case TarnSqlParser.RenameTableContext rename ->
          new Statement.RenameTable(span, Names.table(rename.path(0)), Names.table(rename.path(1)));
      case TarnSqlParser.DropTableContext drop -> drop(drop);
      case TarnSqlParser.InsertContext insert -> insert(insert);
      case TarnSqlParser.ChangeRowsContext rows -> ChangeStatement.read(rows.change());
      default -> new Statement.Query(span, Fragment.of(statement));
    };
  }

  private static Statement about(
      String verb, ParserRuleContext table, ParserRuleContext statement) {
    Fragment whole = Fragment.of(statement);
    String prefix = verb + " FROM ";
    int start = Grammar.span(table).start();
    return new Statement.Query(
        whole.span(),
        new Fragment(
            prefix + whole.sql().substring(start - whole.offset()), start - prefix.length()));
  }

  private static Statement call(TarnSqlParser.CallContext call) {
    String name = Sql.fold(String.join(".", Names.of(call.path())));
    return new Statement.Call(
        Grammar.span(call),
        new Located<>(name.replaceFirst("^([^.]+\\.)?system\\.", ""), Grammar.span(call.path())),
        call.argument().stream()
            .map(
                argument ->
                    new Statement.Argument(
                        Optional.ofNullable(argument.name()).map(Names::located),
                        Fragment.of(argument.expression())))
            .toList());
  }

  private static Statement drop(TarnSqlParser.DropTableContext drop) {
    if (drop.PURGE() != null) {
      throw new SqlMistake(
          "Tarn does not delete a table's files, since a query or a run may still be reading them."
              + " Leave out PURGE, and delete the folder that DROP TABLE names.",
          SqlLexer.span(drop.PURGE().getSymbol()));
    }
    return new Statement.DropTable(
        Grammar.span(drop), Names.table(drop.path()), drop.EXISTS() == null);
  }

  private static Statement insert(TarnSqlParser.InsertContext insert) {
    return new Statement.Insert(
        Grammar.span(insert),
        Names.target(insert.path()),
        insert.OVERWRITE() != null,
        insert.partition() == null
            ? List.of()
            : insert.partition().partitionValue().stream()
                .map(
                    part ->
                        new Statement.PartitionValue(
                            Names.located(part.name()),
                            Optional.ofNullable(part.literal()).map(Fragment::of)))
                .toList(),
        insert.names() == null
            ? List.of()
            : insert.names().name().stream().map(Names::located).toList(),
        insert.NAME() != null,
        Fragment.of(insert.pieces()));
  }
}
