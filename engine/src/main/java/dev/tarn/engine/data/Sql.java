package dev.tarn.engine.data;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.problem.TarnException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** Quotes names and values. Nothing else in Tarn puts a user's text into SQL. */
public final class Sql {
  private Sql() {}

  /** A quoted identifier. */
  public static String name(String name) {
    if (name.indexOf('\0') >= 0) {
      throw TarnException.invalid("A name cannot hold the character U+0000.");
    }
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Quoted identifiers, separated by commas. */
  public static String names(Collection<String> names) {
    return names.stream().map(Sql::name).collect(joining(", "));
  }

  /** A string literal. */
  public static String text(String value) {
    String quoted = "'" + value.replace("'", "''") + "'";
    return value.indexOf('\0') < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
  }

  /** A literal for one file to read. DuckDB's readers would take {@code * ? [} for a glob. */
  public static String file(Path file) {
    return text(withoutWildcards(file));
  }

  /** A literal for the files that a relative path or glob matches in a folder. */
  public static String files(Path folder, String pattern) {
    return text(withoutWildcards(folder) + "/" + pattern);
  }

  private static String withoutWildcards(Path path) {
    return path.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]");
  }

  /** A query with these columns and no rows. */
  public static String noRows(List<Column> columns) {
    return columns.stream()
        .map(column -> "CAST(NULL AS " + column.type().sql() + ") AS " + name(column.name()))
        .collect(joining(", ", "SELECT ", " WHERE false"));
  }

  /**
   * The form in which two names are equal if DuckDB takes them as the same: it folds ASCII only.
   */
  public static String fold(String name) {
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (letters[i] >= 'A' && letters[i] <= 'Z') {
        letters[i] = Character.toLowerCase(letters[i]);
      }
    }
    return new String(letters);
  }

  /** A select list that gives each column its type, and keeps its name. */
  public static String casts(List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                "CAST(%1$s AS %2$s) AS %1$s".formatted(name(column.name()), column.type().sql()))
        .collect(joining(", "));
  }
}
