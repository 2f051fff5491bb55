package dev.tarn.engine.node;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.data.JsonText;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.data.Types;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * How DuckDB writes rows in one format.
 *
 * @param select the expressions to write
 * @param options those of {@code COPY}
 */
public record Export(String select, String options) {
  /** The value of DuckDB's {@code compression} option for a text file that is not packed. */
  public static final String UNPACKED = "'none'";

  /** One array of objects. {@code compression} is a value of DuckDB's option of that name. */
  public static Export json(List<Column> columns, String compression) {
    return new Export(
        JsonText.object(columns),
        text(compression) + "HEADER false, PREFIX '[\n', NEW_LINE ',\n', SUFFIX '\n]\n'");
  }

  public static Export jsonLines(List<Column> columns, String compression) {
    return new Export(JsonText.object(columns), text(compression) + "HEADER false");
  }

  public static Export parquet(List<Column> columns) {
    return new Export(
        columns.stream().map(Export::forParquet).collect(joining(", ")),
        "FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1");
  }

  private static String text(String compression) {
    return "FORMAT csv, QUOTE '', ESCAPE '', COMPRESSION " + compression + ", ";
  }

  /** The statement that writes the rows of {@code query}. */
  String statement(String query, Path file) {
    return "COPY (SELECT %s FROM (%s)) TO %s (%s, USE_TMP_FILE false, RETURN_FILES)"
        .formatted(select, query, Sql.text(file.toString()), options);
  }

  /** DuckDB would write 128-bit integers as doubles, and drop microseconds and offsets. */
  private static String forParquet(Column column) {
    DataType stored =
        Types.mapLeaves(
            column.type(),
            type ->
                switch (type) {
                  case Simple.HUGEINT, Simple.UHUGEINT -> new DataType.Decimal(38, 0);
                  case Simple.INTERVAL, Simple.TIMETZ -> Simple.VARCHAR;
                  default -> type;
                });
    String name = Sql.name(column.name());
    return stored.equals(column.type())
        ? name
        : "CAST(%1$s AS %2$s) AS %1$s".formatted(name, stored.sql());
  }

  /** DuckDB's own quoting would leave out spaces around a value, which readers then drop. */
  public static Export delimited(List<Column> columns, String delimiter, String compression) {
    String needsQuotes =
        "[\"\r\n" + delimiter + (columns.size() == 1 ? ",;|\t" : "") + "]|^ | $|^$";
    Pattern oddName = Pattern.compile(needsQuotes + "|[,;|\t]");
    // A row of nothing but NULLs would be an empty line, so one of its cells is written as "".
    Column marker =
        columns.stream()
            .filter(column -> isBare(column.type()))
            .findFirst()
            .orElse(columns.getFirst());
    String allNull =
        columns.stream()
            .map(column -> Sql.name(column.name()) + " IS NULL")
            .collect(joining(" AND "));
    StringJoiner select = new StringJoiner(", ");
    for (Column column : columns) {
      String cell = cell(column, needsQuotes);
      if (column.equals(marker)) {
        cell =
            "coalesce(CAST(%s AS VARCHAR), CASE WHEN %s THEN '\"\"' END)".formatted(cell, allNull);
      }
      String name = column.name();
      select.add(
          cell
              + " AS "
              + Sql.name(
                  oddName.matcher(name).find() ? '"' + name.replace("\"", "\"\"") + '"' : name));
    }
    return new Export(
        select.toString(), text(compression) + "HEADER true, DELIMITER " + Sql.text(delimiter));
  }

  /** Whether its values never need quotes. */
  private static boolean isBare(DataType type) {
    return type.isNumber()
        || type == Simple.BOOLEAN
        || type == Simple.DATE
        || type.sql().startsWith("TIME");
  }

  private static String cell(Column column, String needsQuotes) {
    String name = Sql.name(column.name());
    DataType type = column.type();
    if (isBare(type)) {
      return name;
    }
    String text =
        type instanceof Simple || type instanceof DataType.Other
            ? "CAST(" + name + " AS VARCHAR)"
            : JsonText.value(name, type);
    return "CASE WHEN regexp_matches(%1$s, %2$s) THEN '\"' || replace(%1$s, '\"', '\"\"') || '\"' ELSE %1$s END"
        .formatted(text, Sql.text(needsQuotes));
  }
}
