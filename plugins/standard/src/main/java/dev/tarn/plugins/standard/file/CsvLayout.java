package dev.tarn.plugins.standard.file;

import static java.util.Objects.requireNonNull;

import dev.tarn.plugins.standard.file.CsvParser.Quotes;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the table lies in a delimited file, and how its cells are set apart.
 *
 * @param skip the number of lines before the table
 * @param title the first of those lines that holds text, if no setting asked to pass over it; else
 *     empty
 * @param names a distinct name for each column; none for an empty file
 * @param unnamed those of the names that stand for an empty cell of the header
 * @param allQuoted whether even empty cells are quoted, so that {@code ""} is a missing value
 */
record CsvLayout(
    char delimiter,
    Quotes quotes,
    long skip,
    String title,
    boolean header,
    List<String> names,
    Set<String> unnamed,
    int leastCells,
    boolean allQuoted) {

  /** How many lines a layout is guessed from. */
  static final int HEAD_LINES = 60;

  private static final int HEAD_CHARACTERS = 1 << 20;
  private static final Pattern SEPARATOR_LINE = Pattern.compile("\"?sep=(.)\"?[,;\t]*\\R");

  /** What the node's settings say. The rest is guessed. */
  record Overrides(
      Optional<Character> delimiter,
      Optional<Quotes> quotes,
      Optional<Long> skip,
      Optional<Boolean> header) {
    Overrides withHeader(boolean value) {
      return new Overrides(delimiter, quotes, skip, Optional.of(value));
    }
  }

  static CsvLayout find(InputFile file, TextInput input, Overrides overrides) throws IOException {
    return find(file.name(), file.open(input.encoding()), input.format(), overrides);
  }

  /** The layout of a file that starts with this text, which is then closed. */
  static CsvLayout find(String file, BufferedReader start, FileFormat format, Overrides overrides)
      throws IOException {
    long skip = overrides.skip().orElse(0L);
    String text = head(start, skip);
    // On a tie the first wins: commas are the likeliest to be inside every row by chance.
    String delimiters = "\t;|,";
    Matcher separator = SEPARATOR_LINE.matcher(text);
    if (separator.lookingAt()) {
      delimiters = separator.group(1);
      text = text.substring(separator.end());
      skip++;
    }
    delimiters = overrides.delimiter().map(String::valueOf).orElse(delimiters);
    char usual =
        delimiters.length() == 1 ? delimiters.charAt(0) : format == FileFormat.TSV ? '\t' : ',';
    CsvHead best = null;
    for (int i = 0; i < delimiters.length(); i++) {
      char delimiter = delimiters.charAt(i);
      if (delimiter == usual || text.indexOf(delimiter) >= 0) {
        CsvHead head = CsvHead.read(text, delimiter, overrides);
        if ((delimiter == usual || head.score() > 0)
            && (best == null || head.score() > best.score())) {
          best = head;
        }
      }
    }
    return requireNonNull(best).layout(file, skip);
  }

  /** The first lines after {@code skip}, with more of them if they end inside quotes. */
  private static String head(BufferedReader text, long skip) throws IOException {
    try (text) {
      StringBuilder head = new StringBuilder();
      long line = 0;
      int filledLines = 0;
      boolean inQuotes = false;
      int previous = '\n';
      for (int next;
          (next = text.read()) >= 0 && head.length() < HEAD_CHARACTERS;
          previous = next) {
        if (next == '\n' && previous == '\r') {
          continue;
        }
        boolean lineEnd = next == '\n' || next == '\r';
        if (line >= skip) {
          head.append(lineEnd ? '\n' : (char) next);
          inQuotes ^= next == '"';
          filledLines += lineEnd && previous != '\n' && previous != '\r' ? 1 : 0;
          if (lineEnd && filledLines >= (inQuotes ? 10 * HEAD_LINES : HEAD_LINES)) {
            break;
          }
        }
        line += lineEnd ? 1 : 0;
      }
      return head.toString();
    }
  }
}
