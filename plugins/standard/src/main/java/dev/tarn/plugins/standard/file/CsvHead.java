package dev.tarn.plugins.standard.file;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.plugins.standard.file.CsvParser.Quotes;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The first records of a file under one delimiter, and what they suggest about its layout. */
final class CsvHead {
  private static final Pattern DIGITS = Pattern.compile("[-+(]?\\d[-+\\d.,:/ TZ)]*");
  private static final Pattern PERIOD =
      Pattern.compile("(19|20)\\d\\d([-/].*)?|.*[-/.](19|20)\\d\\d");

  /** A record that is not empty. Its missing cells are empty strings. */
  private record Line(
      long number, String text, List<String> cells, int filled, boolean broken, boolean afterGap) {}

  private final char delimiter;
  private final Quotes quotes;
  private final CsvLayout.Overrides overrides;
  private final List<Line> lines = new ArrayList<>();
  private final int start;

  static CsvHead read(String text, char delimiter, CsvLayout.Overrides overrides)
      throws IOException {
    CsvHead usual =
        new CsvHead(text, delimiter, overrides.quotes().orElse(Quotes.DOUBLED), overrides);
    if (overrides.quotes().isPresent() || !text.contains("\\\"")) {
      return usual;
    }
    CsvHead escaped = new CsvHead(text, delimiter, Quotes.BACKSLASH, overrides);
    return escaped.brokenLines() < usual.brokenLines() ? escaped : usual;
  }

  private CsvHead(String text, char delimiter, Quotes quotes, CsvLayout.Overrides overrides)
      throws IOException {
    this.delimiter = delimiter;
    this.quotes = quotes;
    this.overrides = overrides;
    CsvParser parser = new CsvParser(new StringReader(text), delimiter, quotes);
    boolean gap = false;
    while (parser.next()) {
      List<String> cells =
          parser.cells().stream().map(cell -> cell == null ? "" : cell.strip()).toList();
      int filled = (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
      boolean empty = filled == 0 && !parser.isBroken();
      if (!empty) {
        lines.add(new Line(parser.line(), parser.text(), cells, filled, parser.isBroken(), gap));
      }
      gap = empty;
    }
    start = overrides.skip().isPresent() || !overrides.header().orElse(true) ? 0 : titleLines();
  }

  /** The number of records as wide as the table's first, if that has several cells. */
  long score() {
    int width = lines.isEmpty() ? 0 : lines.get(start).cells().size();
    return width < 2
        ? 0
        : lines.stream()
            .skip(start)
            .filter(line -> !line.broken() && line.cells().size() == width)
            .count();
  }

  private long brokenLines() {
    return lines.stream().filter(Line::broken).count();
  }

  /** A title is one or more sparse records, above a header that is as full as the rows. */
  private int titleLines() {
    int[] filled = lines.stream().mapToInt(Line::filled).sorted().toArray();
    int fullest = 0;
    for (int i = 1; i < lines.size(); i++) {
      Line above = lines.get(i - 1);
      Line line = lines.get(i);
      fullest = Math.max(fullest, above.filled());
      if (line.filled() > fullest && !line.broken()) {
        boolean apart =
            line.afterGap()
                || 2 * fullest < line.filled()
                || (2 * fullest == line.filled() && above.cells().size() == line.cells().size());
        boolean wide = line.filled() >= filled[filled.length / 2];
        boolean fitsBelow =
            i + 1 == lines.size()
                ? line.afterGap()
                : lines.get(i + 1).cells().size() >= line.filled();
        if (apart
            && wide
            && fitsBelow
            && line.cells().stream().allMatch(CsvHead::canBeName)
            && !isData(i)) {
          return i;
        }
      }
    }
    return 0;
  }

  private static boolean canBeName(String cell) {
    return !isDigits(cell) || PERIOD.matcher(cell).matches();
  }

  private static boolean isDigits(String cell) {
    return DIGITS.matcher(cell).matches();
  }

  /**
   * Whether a record has a number or date above every column of them. Years and dates above other
   * numbers are names, as in {@code country,2025,2026}.
   */
  private boolean isData(int index) {
    List<String> cells = lines.get(index).cells();
    if (index + 1 == lines.size()) {
      return !cells.stream().allMatch(CsvHead::canBeName);
    }
    boolean alike = false;
    for (int column = 0; column < cells.size(); column++) {
      String cell = cells.get(column);
      List<String> below = cell.isEmpty() ? List.of() : below(index, column);
      if (!below.isEmpty() && below.stream().allMatch(CsvHead::isDigits)) {
        if (!isDigits(cell)) {
          return false;
        }
        alike |= !canBeName(cell) || below.stream().allMatch(CsvHead::canBeName);
      }
    }
    return alike;
  }

  private List<String> below(int index, int column) {
    return lines.stream()
        .skip(index + 1L)
        .filter(line -> column < line.cells().size())
        .map(line -> line.cells().get(column))
        .filter(cell -> !cell.isEmpty())
        .toList();
  }

  /** The layout of a file in which these records follow {@code skipped} lines. */
  CsvLayout layout(String file, long skipped) {
    if (lines.isEmpty()) {
      return new CsvLayout(delimiter, quotes, skipped, "", false, List.of(), Set.of(), 0, false);
    }
    Line first = lines.get(start);
    if (first.text().indexOf('\0') >= 0) {
      throw TarnException.failed(
          file + " starts with zero bytes. If it is text, set encoding, such as to utf-16le.");
    }
    boolean header = overrides.header().orElseGet(() -> first.broken() || !isData(start));
    if (first.broken()) {
      throw TarnException.failed(
          "%s, line %s: %s. The table's first line has a broken quote. Mend it, or set skip or quotes."
              .formatted(file, skipped + first.number(), Reject.quote(first.text())));
    }
    List<String> given = header ? first.cells() : Collections.nCopies(first.cells().size(), "");
    List<String> names = Names.distinct(given);
    Set<String> unnamed = new HashSet<>();
    int leastCells = 0;
    for (int i = 0; i < names.size(); i++) {
      if (header && given.get(i).isEmpty()) {
        unnamed.add(names.get(i));
      } else {
        leastCells = i + 1;
      }
    }
    return new CsvLayout(
        delimiter,
        quotes,
        skipped + first.number() - 1,
        start == 0 ? "" : lines.getFirst().text(),
        header,
        names,
        unnamed,
        leastCells,
        quotes != Quotes.NONE && lines.stream().skip(start).allMatch(this::isAllQuoted));
  }

  private boolean isAllQuoted(Line line) {
    return line.text().startsWith("\"")
        && line.text().split(Pattern.quote("\"" + delimiter + "\""), -1).length
            >= line.cells().size();
  }
}
