package dev.tarn.engine.sql;

import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.grammar.TarnSqlParser;
import dev.tarn.engine.table.Alteration;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.TableDefinition;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;

/** One statement of a script. */
public sealed interface Statement {
  /** Where the statement stands in its script. */
  Span span();

  /** Lists the lake's tables, or those of a namespace. */
  record ShowTables(Span span, Optional<String> namespace) implements Statement {}

  /** Spells a table's definition. */
  record ShowCreate(Span span, Located<TableName> table) implements Statement {}

  /** Lists the namespaces that have tables. */
  record ShowNamespaces(Span span) implements Statement {}

  /** Declares a namespace, which needs no declaring. Scripts for other engines start so. */
  record CreateNamespace(Span span) implements Statement {}

  /** A query. */
  record Query(Span span, Fragment query) implements Statement {}

  /** Starts a transaction. */
  record Begin(Span span) implements Statement {}

  /** Ends a transaction, by COMMIT or by ROLLBACK. */
  record End(Span span, boolean commits) implements Statement {}

  /** Calls a procedure. */
  record Call(Span span, Located<String> procedure, List<Argument> arguments)
      implements Statement {}

  /** A value for a procedure's parameter, which goes by its position unless it is named. */
  record Argument(Optional<Located<String>> name, Fragment value) {}

  /** What to do if what is to be created is there already. */
  enum IfExists {
    FAIL,
    KEEP,
    REPLACE
  }

  /** Creates a table. With a {@code query}, that gives the columns and the rows. */
  record CreateTable(
      Span span,
      Span name,
      TableDefinition definition,
      IfExists ifExists,
      boolean mustExist,
      Optional<Fragment> query)
      implements Statement {}

  /** Lists a table's properties. */
  record ShowProperties(Span span, Located<TableName> table) implements Statement {}

  /** Changes a table's definition, step by step. */
  record AlterTable(Span span, Located<TableName> table, List<Located<Alteration>> steps)
      implements Statement {}

  /** Renames a table. */
  record RenameTable(Span span, Located<TableName> table, Located<TableName> to)
      implements Statement {}

  /** Creates or replaces a branch or a tag. */
  record PutRef(
      Span span,
      Located<TableName> table,
      Span name,
      RefChange.Put ref,
      IfExists ifExists,
      boolean mustExist)
      implements Statement {}

  /** Drops a branch or a tag. */
  record DropRef(
      Span span,
      Located<TableName> table,
      Located<String> name,
      boolean isBranch,
      boolean mustExist)
      implements Statement {}

  /** Drops a table. */
  record DropTable(Span span, Located<TableName> table, boolean mustExist) implements Statement {}

  /**
   * Inserts a query's rows.
   *
   * @param columns those that the query's columns go to; empty for all, or if {@code byName}
   */
  record Insert(
      Span span,
      Target target,
      boolean overwrites,
      List<PartitionValue> partition,
      List<Located<String>> columns,
      boolean byName,
      Fragment query)
      implements Statement {}

  /** A column in a PARTITION clause, with the constant that all the rows have there, if any. */
  record PartitionValue(Located<String> column, Optional<Fragment> value) {}

  /** Removes all of a table's rows. */
  record Truncate(Span span, Target target) implements Statement {}

  /** A DELETE, an UPDATE or a MERGE, which {@link ChangeStatement} reads. */
  record Change(Span span, Target target, TarnSqlParser.ChangeContext tree) implements Statement {}

  /** Splits a script at its semicolons, or throws a {@link SqlMistake}. */
  static List<Statement> parse(String script) {
    return Grammar.parser(script).script().statement().stream().map(Statements::read).toList();
  }
}
