package dev.tarn.plugins.standard.file;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a delimited file. */
final class CsvRows implements LineEntries {
  private final String file;
  private final CsvLayout layout;
  private final List<String> missing;
  private final Reader text;
  private final CsvParser parser;
  private boolean started;

  CsvRows(InputFile file, TextInput input, CsvLayout layout) throws IOException {
    this(file.name(), file.open(input.encoding()), 1, true, input, layout);
  }

  /** The rows of a part of a file, which if it is the top has any title and header. */
  CsvRows(
      String file, Reader text, long firstLine, boolean isTop, TextInput input, CsvLayout layout) {
    this.missing = input.missing();
    this.file = file;
    this.layout = layout;
    this.text = text;
    this.parser = new CsvParser(text, layout.delimiter(), layout.quotes(), firstLine);
    this.started = !isTop;
  }

  @Override
  public @Nullable Entry next() throws IOException {
    if (!started) {
      started = true;
      parser.skip(layout.skip());
      if (layout.header()) {
        parser.next();
      }
    }
    while (parser.next()) {
      if (parser.isBroken()) {
        return reject(
            "A quote is not closed, or text follows it. Write a quote inside quotes twice, or set"
                + " quotes to backslash or none.");
      }
      List<@Nullable Value> values = new ArrayList<>(parser.cells().size());
      int used = 0;
      for (String cell : parser.cells()) {
        boolean empty = cell == null || (layout.allQuoted() && cell.isEmpty());
        values.add(
            cell == null || empty || missing.contains(cell)
                ? null
                : new Value.Scalar(cell, Value.Kind.CELL));
        used = empty ? used : values.size();
      }
      if (used > 0) {
        return row(values, used);
      }
    }
    return null;
  }

  /** Empty cells may be extra, and cells may be absent under a header's trailing delimiters. */
  private Entry row(List<@Nullable Value> values, int used) {
    int width = layout.names().size();
    if (used > width || values.size() < layout.leastCells()) {
      return reject(
          "The row has %s %s, but the table has %s. Mend the row, or set delimiter or skip."
              .formatted(values.size(), values.size() == 1 ? "cell" : "cells", width));
    }
    while (values.size() < width) {
      values.add(null);
    }
    return new Entry.Row(file, parser.line(), new Value.Members(layout.names(), values));
  }

  private Reject reject(String cause) {
    return Reject.ofRow(file, parser.line(), cause, text());
  }

  @Override
  public long nextLine() {
    return parser.nextLine();
  }

  @Override
  public boolean isUnclosed() {
    return parser.isUnclosed();
  }

  @Override
  public boolean sawPadding() {
    return parser.sawPadding();
  }

  @Override
  public String text() {
    return parser.text();
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
