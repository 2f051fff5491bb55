package dev.tarn.app.ide.grid;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Rows;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cells as a spreadsheet should get them. NULL is an empty cell, and text that would be taken for a
 * formula gets an apostrophe in front.
 *
 * @param html the same cells with text marked as text, so that {@code 09001} keeps its zero
 */
record CopiedCells(String tsv, String html) {
  private static final Pattern FORMULA = Pattern.compile("[\\s\\h]*+[=+@＝＋－＠-]");
  private static final Pattern NEGATIVE = Pattern.compile("-\\d++(\\.\\d++)?([eE][-+]?\\d++)?");
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\t\r\n\"]");

  /** A spreadsheet's numbers are doubles, which would round longer ones. */
  private static final int LONGEST_NUMBER = 15;

  static CopiedCells of(Rows rows, boolean withHeaders) {
    StringJoiner tsv = new StringJoiner("\n");
    StringBuilder html = new StringBuilder("<meta charset=\"utf-8\"><table>");
    int first = withHeaders ? -1 : 0;
    for (int row = first; row < rows.values().size(); row++) {
      StringJoiner line = new StringJoiner("\t");
      html.append("<tr>");
      for (int index = 0; index < rows.columns().size(); index++) {
        Column column = rows.columns().get(index);
        String text = harmless(row < 0 ? column.name() : rows.values().get(row).get(index));
        boolean number = row >= 0 && column.type().isNumber() && text.length() <= LONGEST_NUMBER;
        line.add(quoted(text));
        html.append(number ? "<td>" : "<td style='mso-number-format:\"\\@\"' sdnum=\"1033;0;@\">")
            .append(escaped(text))
            .append("</td>");
      }
      tsv.add(line.toString());
      html.append("</tr>");
    }
    return new CopiedCells(tsv.toString(), html.append("</table>").toString());
  }

  private static String harmless(@Nullable String value) {
    if (value == null) {
      return "";
    }
    return FORMULA.matcher(value).lookingAt() && !NEGATIVE.matcher(value).matches()
        ? "'" + value
        : value;
  }

  private static String quoted(String text) {
    return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace("\n", "<br style=\"mso-data-placement:same-cell\">");
  }
}
