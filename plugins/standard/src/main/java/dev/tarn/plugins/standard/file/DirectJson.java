package dev.tarn.plugins.standard.file;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.data.Sql;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A query that reads JSON with DuckDB's parallel reader. It gives what {@link Converter} would, or
 * fails: DuckDB drops keys that it was not told of and rounds numbers, so each object must first
 * match a pattern of the known keys, in their known order, with exact spellings of their values.
 */
final class DirectJson {
  /** Matching slows down sharply once the pattern's automaton outgrows its memory. */
  private static final int LONGEST_PATTERN = 8_000;

  private static final String STRING = "\"([^\"\\\\]|\\\\.)*\"";

  /** Stands in the pattern for values that DuckDB might alter. No quoted key can hold it. */
  private static final String UNSAFE = "\0";

  private DirectJson() {}

  /**
   * The query, if there is one for these findings.
   *
   * @param fail an expression that stops the query
   */
  static Optional<String> query(TextInput input, Findings findings, String fail) {
    Map<String, Reading> fields = new LinkedHashMap<>();
    findings.fields().forEach(field -> fields.put(field.key(), field.reading()));
    String pattern = object(fields);
    Compression compression = input.files().getFirst().compression();
    if (pattern.length() > LONGEST_PATTERN
        || pattern.contains(UNSAFE)
        || !findings.fields().stream().allMatch(field -> field.key().equals(field.name()))
        || !input.files().stream().allMatch(file -> file.compression() == compression)) {
      return Optional.empty();
    }
    String values =
        "json_transform(json, %s)".formatted(Sql.text(structure(new Reading.Fields(fields))));
    // DuckDB forgives a trailing comma. One inside a string costs only time.
    String exact =
        "regexp_full_match(json, %s) AND NOT regexp_matches(json, ',\\s*[]}]')"
            .formatted(Sql.text(pattern));
    String objects =
        "read_json_objects(%s, format = '%s', compression = %s, hive_partitioning = false)"
            .formatted(
                InputFile.sql(input.files()),
                input.format() == FileFormat.JSONL ? "newline_delimited" : "array",
                compression.sql());
    return Optional.of(
        "SELECT fields.* FROM (SELECT %s AS fields FROM %s WHERE CASE WHEN %s THEN true ELSE %s END)"
            .formatted(values, objects, exact, fail));
  }

  private static String structure(Reading reading) {
    return switch (reading) {
      case Reading.Items items -> "[" + structure(items.item()) + "]";
      case Reading.Fields(Map<String, Reading> fields) ->
          fields.entrySet().stream()
              .map(field -> Value.quoted(field.getKey()) + ":" + structure(field.getValue()))
              .collect(joining(",", "{", "}"));
      default -> Value.quoted(reading.type().sql());
    };
  }

  private static String object(Map<String, Reading> fields) {
    return fields.entrySet().stream()
        .map(
            field ->
                "(%s\\s*:\\s*%s)?"
                    .formatted(
                        Value.quoted(field.getKey()).replaceAll("[\\p{Punct}]", "\\\\$0"),
                        member(field.getValue())))
        .collect(joining("", "\\{\\s*", "\\}"));
  }

  /** A value and what follows it. DuckDB itself refuses a missing comma. */
  private static String member(Reading reading) {
    return "(null|" + value(reading) + ")\\s*(,\\s*)?";
  }

  private static String value(Reading reading) {
    return switch (reading) {
      case Reading.Text _ -> STRING;
      case Reading.Items items -> "\\[\\s*(" + member(items.item()) + ")*\\]";
      case Reading.Fields struct -> object(struct.fields());
      case Reading.Typed typed when typed.type() == Simple.DOUBLE && !typed.declared() -> UNSAFE;
      case Reading.Typed typed ->
          Spellings.of(typed)
              .map(
                  spelling ->
                      typed.type().isNumber() || typed.type() == Simple.BOOLEAN
                          ? spelling
                          : "\"(" + spelling + ")\"")
              .orElse(UNSAFE);
      case Reading.Undecided undecided -> undecided.notations().isEmpty() ? "null" : UNSAFE;
      case Reading.Json _, Reading.Identifier _, Reading.Lookup _ -> UNSAFE;
    };
  }
}
