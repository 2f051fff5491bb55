package dev.tarn.engine.sql;

import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.grammar.TarnSqlParser;
import java.util.List;

/** One statement of a script. */
public sealed interface Statement {
  /** Where the statement stands in its script. */
  Span span();

  /** Lists the lake's tables. */
  record ShowTables(Span span) implements Statement {}

  /**
   * A query.
   *
   * @param offset what to add to an index of {@code sql} to get one of the script
   */
  record Query(Span span, String sql, int offset) implements Statement {}

  /** Splits a script at its semicolons. */
  static List<Statement> parse(String script) {
    return Grammar.parser(script).script().statement().stream()
        .map(statement -> of(statement, script))
        .toList();
  }

  private static Statement of(TarnSqlParser.StatementContext statement, String script) {
    Span span = Grammar.span(statement);
    return switch (statement) {
      case TarnSqlParser.ShowTablesContext _ -> new ShowTables(span);
      case TarnSqlParser.DescribeTableContext describe ->
          about("DESCRIBE", Grammar.span(describe.table), span, script);
      case TarnSqlParser.SummarizeTableContext summarize ->
          about("SUMMARIZE", Grammar.span(summarize.table), span, script);
      default -> new Query(span, span.of(script), span.start());
    };
  }

  private static Query about(String verb, Span table, Span span, String script) {
    String prefix = verb + " FROM ";
    return new Query(
        span,
        prefix + script.substring(table.start(), span.end()),
        table.start() - prefix.length());
  }
}
