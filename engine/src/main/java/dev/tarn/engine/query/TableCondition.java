package dev.tarn.engine.query;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.SqlBinder;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What follows WHERE in a query of one table.
 *
 * @param text blank for no condition
 */
public record TableCondition(TableName table, String text) {
  /**
   * The filter that such a query hands to its scan.
   *
   * @throws SqlMistake with the part of the text that is at fault
   */
  public RowFilter filter(Path folder, Lake lake, Session session) {
    if (text.isBlank()) {
      return RowFilter.ANY;
    }
    List<Column> columns = lake.view().scan(table, TableVersion.CURRENT).columns();
    RowFilter filter = SqlBinder.filter(text, table.name(), columns, session);
    String start = "SELECT 1 FROM " + SqlText.spell(table) + " WHERE ";
    List<ScriptCheck.Mistake> mistakes =
        new ScriptCheck(start + text, folder, lake, Optional.empty(), session).mistakes();
    if (mistakes.isEmpty()) {
      return filter;
    }
    Span span = mistakes.getFirst().movedBy(-start.length()).span();
    throw new SqlMistake(
        mistakes.getFirst().message(), span.start() < 0 ? new Span(0, text.length()) : span);
  }
}
