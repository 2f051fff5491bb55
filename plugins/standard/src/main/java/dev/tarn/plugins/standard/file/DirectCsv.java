package dev.tarn.plugins.standard.file;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.data.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * A query that reads delimited files with DuckDB's parallel reader, or from {@link PlainScans}. It
 * gives what {@link Converter} would, or fails: DuckDB's casts round and forgive, so each value's
 * spelling is checked first, unless {@link PlainRows} has converted it.
 */
final class DirectCsv {
  /** Each run of files with one layout is a scan of its own, and many scans plan slowly. */
  private static final int MOST_SCANS = 32;

  private final TextInput input;
  private final Findings findings;
  private final String fail;
  private final Optional<PlainScans> plain;

  private DirectCsv(TextInput input, Findings findings, String fail, Optional<PlainScans> plain) {
    this.plain = plain;
    this.input = input;
    this.findings = findings;
    this.fail = fail;
  }

  /**
   * The query, if there is one for these findings.
   *
   * @param fail an expression that stops the query
   * @param plain where the rows come from, if they are taken to be plain
   */
  static Optional<String> query(
      TextInput input, Findings findings, String fail, Optional<PlainScans> plain) {
    List<CsvLayout> layouts = findings.layouts();
    if (!supports(findings)) {
      return Optional.empty();
    }
    DirectCsv direct = new DirectCsv(input, findings, fail, plain);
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

  static boolean supports(Findings findings) {
    return findings.fields().stream().allMatch(field -> isSupported(field.reading()))
        && findings.layouts().stream()
            .allMatch(
                layout ->
                    layout.quotes() != CsvParser.Quotes.BACKSLASH
                        && ((layout.delimiter() > ' ' && layout.delimiter() <= '~')
                            || layout.delimiter() == '\t'));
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
    List<String> required = new ArrayList<>();
    for (Findings.Field field : findings.fields()) {
      String cell = cells.get(field.key());
      boolean sure = cell == null || (plain.isPresent() && PlainCells.converts(field.reading()));
      String value =
          sure
              ? "CAST("
                  + Objects.requireNonNullElse(cell, "NULL")
                  + " AS "
                  + field.reading().type().sql()
                  + ")"
              : value(requireNonNull(cell), field.reading());
      if (!sure
          && (field.hidden() || (field.declared() && field.reading() instanceof Reading.Typed))) {
        required.add(value + " IS NULL");
      }
      if (!field.hidden()) {
        select.add(value + " AS " + Sql.name(field.name()));
      }
    }
    String all = String.join(", ", cells.values());
    String filled =
        "CASE WHEN c0 >= '!' OR trim(concat(%1$s)) <> '' THEN true WHEN coalesce(%1$s) IS NULL THEN false ELSE %2$s END"
            .formatted(all, fail);
    List<Column> texts =
        cells.values().stream().map(cell -> new Column(cell, Simple.VARCHAR)).toList();
    return "SELECT "
        + select
        + " FROM "
        + plain
            .map(scans -> scans.relation(files, layout) + " WHERE true")
            .orElseGet(() -> reader(files, layout, texts) + " WHERE " + filled)
        + (required.isEmpty() ? "" : " AND len([" + String.join(", ", required) + "]) > 0");
  }

  private String value(String raw, Reading reading) {
    String cell =
        input.missing().isEmpty()
            ? raw
            : "CASE WHEN %1$s NOT IN (%2$s) THEN %1$s END"
                .formatted(raw, input.missing().stream().map(Sql::text).collect(joining(", ")));
    if (!(reading instanceof Reading.Typed typed)) {
      String wrong =
          reading instanceof Reading.Text ? "prefix(%1$s, ' ') OR suffix(%1$s, ' ')" : "%1$s <> ''";
      return ("CASE WHEN " + wrong + " THEN %2$s ELSE %1$s END").formatted(cell, fail);
    }
    String otherwise = "CASE WHEN %s <> '' THEN %s END".formatted(cell, fail);
    String text =
        typed.notation().equals(new Notation.Numbers(','))
            ? "translate(" + cell + ", ',.', '.,')"
            : cell;
    if (typed.unsettled().contains(".")) {
      text = "CASE WHEN NOT %s THEN %s END".formatted(matches(text, "-?\\d{1,3}\\.\\d{3}"), text);
    }
    return "coalesce(%s, %s)".formatted(String.join(", ", attempts(text, typed)), otherwise);
  }

  /** Expressions that each give the exact value or NULL, the cheapest first. */
  private static List<String> attempts(String text, Reading.Typed reading) {
    DataType type = reading.type();
    String value = "TRY_CAST(%s AS %s)".formatted(text, type.sql());
    String printsAlike = "CAST(%s AS VARCHAR) = %s".formatted(value, text);
    String spelling = matches(text, Spellings.of(reading).orElseThrow());
    List<String> attempts = new ArrayList<>();
    if (type == Simple.DOUBLE) {
      return List.of(
          when("%s AND (strlen(%s) <= 15 OR %s)".formatted(spelling, text, printsAlike), value));
    } else if (type.isNumber()) {
      attempts.add(when(printsAlike, value));
    } else if (type == Simple.DATE) {
      attempts.add(when("strlen(%s) = 10 AND %s".formatted(text, printsAlike), value));
    } else if (type == Simple.TIMESTAMP) {
      attempts.add(
          when(
              "strlen(" + text + ") = 19 AND " + text + " >= '1'",
              parse(text, Stream.of("%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S"))));
    }
    attempts.add(when(spelling, value));
    if (reading.notation() instanceof Notation.Dates(boolean dayFirst)
        && type != Simple.TIMESTAMPTZ) {
      List<String> days =
          reading.unsettled().isEmpty()
              ? List.of("%d.%m.%Y", dayFirst ? "%d/%m/%Y" : "%m/%d/%Y")
              : List.of("%d.%m.%Y");
      List<String> times = type == Simple.DATE ? List.of("") : List.of(" %H:%M:%S", " %H:%M", "");
      String local =
          parse(text, days.stream().flatMap(day -> times.stream().map(time -> day + time)));
      attempts.add(
          when(
              matches(text, "\\d\\d?[./]\\d\\d?[./]\\d{4}( \\d\\d?(:\\d\\d){1,2})?"),
              "CAST(%s AS %s)".formatted(local, type.sql())));
    }
    return attempts;
  }

  private static String when(String condition, String value) {
    return "CASE WHEN " + condition + " THEN " + value + " END";
  }

  private static String matches(String text, String pattern) {
    return "regexp_full_match(" + text + ", " + Sql.text(pattern) + ")";
  }

  private static String parse(String text, Stream<String> formats) {
    return "try_strptime("
        + text
        + ", "
        + formats.map(Sql::text).collect(joining(", ", "[", "]"))
        + ")";
  }
}
