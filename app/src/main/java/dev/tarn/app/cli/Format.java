package dev.tarn.app.cli;

import dev.tarn.engine.query.Result;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How rows are printed. */
enum Format {
  TABLE,
  CSV,
  JSON;

  /** Streams the rows out, a line at a time. */
  void print(Result result, Consumer<String> lines) {
    GrowingRows rows = new GrowingRows(this, result.columns(), lines);
    rows.add(result);
    rows.finish();
  }

  /** NULL is nothing and the empty text is two quotes, which keeps them apart. */
  static String csv(List<@Nullable String> cells) {
    StringJoiner line = new StringJoiner(",");
    for (String cell : cells) {
      if (cell == null) {
        line.add("");
      } else {
        boolean plain =
            !cell.isEmpty()
                && cell.chars().noneMatch(c -> c == ',' || c == '"' || c == '\n' || c == '\r');
        line.add(plain ? cell : '"' + cell.replace("\"", "\"\"") + '"');
      }
    }
    return line.toString();
  }
}
