package dev.tarn.engine.plan;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.SqlText;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lets an ordering name a column as a list of columns does, whatever SQL would make of the name.
 */
final class Orderings {
  private static final Pattern DIRECTION =
      Pattern.compile("(?i)(\\s(asc|desc))?(\\s+nulls\\s+(first|last))?$");

  private Orderings() {}

  /** {@code typed} as SQL. A number that names no column counts columns, even inside a window. */
  static String sql(String typed, List<Column> columns) {
    String text = typed.strip();
    Matcher direction = DIRECTION.matcher(text);
    int end =
        Column.find(columns, text).isEmpty() && direction.find()
            ? direction.start()
            : text.length();
    String subject = text.substring(0, end).strip();
    return Column.find(columns, subject)
        .or(() -> counted(subject, columns))
        .map(column -> SqlText.spell(column.name()) + text.substring(end))
        .orElse(typed);
  }

  private static Optional<Column> counted(String subject, List<Column> columns) {
    if (!subject.matches("[0-9]{1,9}")) {
      return Optional.empty();
    }
    int number = Integer.parseInt(subject);
    if (number < 1 || number > columns.size()) {
      throw TarnException.invalid("There is no column " + subject + ". Name the one to order by.");
    }
    return Optional.of(columns.get(number - 1));
  }
}
