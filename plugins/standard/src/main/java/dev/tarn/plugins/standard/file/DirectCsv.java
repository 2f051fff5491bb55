package dev.tarn.plugins.standard.file;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.data.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * A query that reads delimited files with DuckDB's parallel reader. It gives what {@link Converter}
 * would, or fails: DuckDB's casts round and forgive, so each value's spelling is checked first.
 */
final class DirectCsv {
  /** Each run of files with one layout is a scan of its own, and many scans plan slowly. */
  private static final int MOST_SCANS = 32;

  private final Findings findings;
  private final String fail;

  private DirectCsv(Findings findings, String fail) {
    this.findings = findings;
    this.fail = fail;
  }

  /**
   * The query, if there is one for these findings.
   *
   * @param fail an expression that stops the query
   */
  static Optional<String> query(TextInput input, Findings findings, String fail) {
    List<CsvLayout> layouts = findings.layouts();
    if (!findings.fields().stream().allMatch(field -> isSupported(field.reading()))
        || !layouts.stream()
            .allMatch(layout -> layout.delimiter() > ' ' || layout.delimiter() == '\t')) {
      return Optional.empty();
    }
    DirectCsv direct = new DirectCsv(findings, fail);
    List<String> scans = new ArrayList<>();
    for (int from = 0, to = 1; to <= layouts.size(); to++) {
      CsvLayout layout = layouts.get(from);
      if (to == layouts.size()
          || !layouts.get(to).equals(layout)
          || input.files().get(to).compression() != input.files().get(from).compression()) {
        if (!layout.names().isEmpty()) {
          scans.add(direct.scan(input.files().subList(from, to), layout));
        }
        from = to;
      }
    }
    return scans.isEmpty() || scans.size() > MOST_SCANS
        ? Optional.empty()
        : Optional.of(String.join(" UNION ALL ", scans));
  }

  private static boolean isSupported(Reading reading) {
    return reading instanceof Reading.Text
        || reading.equals(Reading.Undecided.UNSEEN)
        || (reading instanceof Reading.Typed typed && Spellings.of(typed).isPresent());
  }

  /** The call of DuckDB's reader, with nothing left to its guessing. */
  static String reader(List<InputFile> files, CsvLayout layout, List<Column> columns) {
    return ("read_csv(%s, auto_detect = false, hive_partitioning = false, compression = %s, delim ="
            + " %s, quote = %s, escape = %s, skip = %s, header = %s, allow_quoted_nulls = %s,"
            + " columns = {%s})")
        .formatted(
            InputFile.sql(files),
            files.getFirst().compression().sql(),
            Sql.text(String.valueOf(layout.delimiter())),
            Sql.text(layout.quotes() == CsvParser.Quotes.NONE ? "" : "\""),
            Sql.text(
                switch (layout.quotes()) {
                  case DOUBLED -> "\"";
                  case BACKSLASH -> "\\";
                  case NONE -> "";
                }),
            layout.skip(),
            layout.header(),
            layout.allQuoted(),
            columns.stream()
                .map(column -> Sql.text(column.name()) + ": " + Sql.text(column.type().sql()))
                .collect(joining(", ")));
  }

  private String scan(List<InputFile> files, CsvLayout layout) {
    Map<String, String> cells = new LinkedHashMap<>();
    layout.names().forEach(name -> cells.put(Sql.fold(name), "c" + cells.size()));
    StringJoiner select = new StringJoiner(", ");
    // A query may not use a column, but its declared type or its emptiness must hold all the same.
    StringBuilder required = new StringBuilder();
    for (Findings.Field field : findings.fields()) {
      String cell = cells.get(field.key());
      String value =
          cell == null
              ? "CAST(NULL AS " + field.reading().type().sql() + ")"
              : value(cell, field.reading());
      if (cell != null
          && (field.hidden() || (field.declared() && field.reading() instanceof Reading.Typed))) {
        required.append(
            " WHEN %s IS NOT NULL AND %s IS NULL THEN %s"
                .formatted(cell, field.hidden() ? "NULL" : value, fail));
      }
      if (!field.hidden()) {
        select.add(value + " AS " + Sql.name(field.name()));
      }
    }
    String all = String.join(", ", cells.values());
    return ("SELECT %1$s FROM %2$s WHERE CASE%3$s WHEN c0 >= '!' THEN true WHEN trim(concat(%4$s))"
            + " <> '' THEN true WHEN coalesce(%4$s) IS NULL THEN false ELSE %5$s END")
        .formatted(
            select,
            reader(
                files,
                layout,
                cells.values().stream().map(cell -> new Column(cell, Simple.VARCHAR)).toList()),
            required,
            all,
            fail);
  }

  private String value(String cell, Reading reading) {
    if (!(reading instanceof Reading.Typed typed)) {
      String wrong =
          reading instanceof Reading.Text ? "prefix(%1$s, ' ') OR suffix(%1$s, ' ')" : "%1$s <> ''";
      return ("CASE WHEN " + wrong + " THEN %2$s ELSE %1$s END").formatted(cell, fail);
    }
    String text =
        typed.notation().equals(new Notation.Numbers(','))
            ? "translate(" + cell + ", ',.', '.,')"
            : cell;
    String value = "TRY_CAST(%s AS %s)".formatted(text, typed.type().sql());
    String spelling =
        "regexp_full_match(%s, %s)".formatted(text, Sql.text(Spellings.of(typed).orElseThrow()));
    String unambiguous =
        typed.unsettled().contains(".")
            ? " AND NOT regexp_matches(%s, '\\.\\d{3}$')".formatted(text)
            : "";
    // Printing a value again is the cheapest proof; the pattern allows for other exact spellings.
    String same = "CAST(%s AS VARCHAR) = %s".formatted(value, text);
    String exact =
        switch (typed.type()) {
          case Simple.DOUBLE -> "%s AND (%s OR strlen(%s) <= 15)".formatted(spelling, same, text);
          case DataType type when type.isInteger() -> same;
          default -> spelling;
        };
    return "CASE WHEN %s%s THEN coalesce(%s, %s) WHEN %s <> '' THEN %s END"
        .formatted(exact, unambiguous, value, fail, cell, fail);
  }
}
