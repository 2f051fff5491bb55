package dev.tarn.engine.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.grammar.TarnSqlParser;
import dev.tarn.engine.table.Alteration;
import dev.tarn.engine.table.FileFilter;
import dev.tarn.engine.table.Layout;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.Token;

/** Reads the pieces of SQL that a compaction is given as text, spelt as for Spark. */
public final class CompactionText {
  private static final List<String> STRATEGIES = List.of("binpack", "sort");

  private CompactionText() {}

  /**
   * The layout that a strategy and an order stand for. An order alone means sorting.
   *
   * @param order such as {@code id DESC NULLS LAST, day(ts)} or {@code zorder(x, y)}
   */
  public static Layout layout(Optional<String> strategy, Optional<String> order) {
    String name = strategy.map(Sql::fold).orElse(order.isPresent() ? "sort" : "binpack");
    if (!STRATEGIES.contains(name)) {
      throw TarnException.invalid(
          "There is no strategy %s. Give binpack, or sort with an order such as id DESC or zorder(x, y)."
              .formatted(name));
    }
    if (name.equals("sort")) {
      return order.map(CompactionText::order).orElse(new Layout.Sort(List.of()));
    }
    if (order.isPresent()) {
      throw TarnException.invalid(
          "The strategy binpack keeps the order of rows. Give sort, or leave out the order.");
    }
    return new Layout.BinPack();
  }

  private static Layout order(String text) {
    List<Token> words = SqlText.words(text);
    boolean interleaves =
        words.size() > 1
            && Sql.fold(words.getFirst().getText()).equals("zorder")
            && words.get(1).getType() == SqlLexer.OPEN;
    List<TarnSqlParser.SortKeyContext> keys;
    try {
      keys =
          Grammar.parser(interleaves ? text.substring(words.get(1).getStartIndex()) : text)
              .sortKeysOnly()
              .sortKey();
    } catch (SqlMistake e) {
      throw TarnException.invalid(
          "Cannot read the order %s. %s Write it as in id DESC NULLS LAST, day(ts) or zorder(x, y)."
              .formatted(text, e.getMessage()));
    }
    if (interleaves && keys.stream().anyMatch(key -> key.getChildCount() > 1)) {
      throw TarnException.invalid("A z-order has no direction. Name only its columns.");
    }
    List<Alteration.SortKey> read = keys.stream().map(Alterations::sortKey).toList();
    return interleaves
        ? new Layout.ZOrder(read.stream().map(Alteration.SortKey::transform).toList())
        : new Layout.Sort(read);
  }

  /** The files that may hold a row for which a condition is true. */
  public static FileFilter filter(String condition) {
    return (table, columns, session) -> {
      String sql = withStrings(condition, table, columns);
      try {
        JsonNode tree = new SyntaxTree(sql, Syntax.CONDITION, session).root().path("where_clause");
        if (tree.findValue("subquery") == null) {
          session.describe(
              "FROM (%s) AS %s WHERE (%s\n)"
                  .formatted(Sql.noRows(columns), Sql.name(table.name()), sql));
          RowFilter filter = SqlBinder.filter(sql, table.name(), columns, session);
          return RowFilter.narrows(filter)
              ? new FileFilter.ByBounds(filter)
              : new FileFilter.ByRows(sql);
        }
      } catch (SqlMistake | QueryException e) {
        throw TarnException.invalid(
            "Cannot choose files by %s. %s"
                .formatted(
                    condition,
                    e instanceof QueryException failed ? failed.summary() : e.getMessage()));
      }
      throw TarnException.invalid(
          "Cannot choose files by %s, which has a subquery. Use only the table's own columns."
              .formatted(condition));
    };
  }

  /** Within a string, Spark's users write strings in double quotes. A column's name stays one. */
  private static String withStrings(String condition, TableName table, List<Column> columns) {
    Rewrite rewrite = new Rewrite(condition);
    for (Token word : SqlText.words(condition)) {
      String text = word.getText();
      if (text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")) {
        String name = SqlText.unquote(text);
        boolean qualifies =
            name.equals(table.name()) && condition.startsWith(".", word.getStopIndex() + 1);
        if (Column.find(columns, name).isEmpty() && !qualifies) {
          rewrite.replace(SqlLexer.span(word), Sql.text(name));
        }
      }
    }
    return rewrite.result();
  }
}
