package dev.tarn.engine.data;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.tarn.engine.data.DataType.Simple;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/**
 * SQL that writes values as JSON text. DuckDB's own {@code to_json} drops a decimal's trailing
 * zeros, widens floats, writes a bare {@code NaN}, and leaves the {@code T} out of times.
 */
public final class JsonText {
  private JsonText() {}

  /** An expression over {@code columns} that gives the row as one line holding a JSON object. */
  public static String object(List<Column> columns) {
    return members(columns, Sql::name, 0);
  }

  /** An expression that gives a value of {@code type} as JSON text, or NULL for NULL. */
  public static String value(String value, DataType type) {
    return value(value, type, 0);
  }

  private static String members(List<Column> fields, UnaryOperator<String> access, int depth) {
    StringJoiner parts = new StringJoiner(", ", "concat('{', ", ")");
    String comma = "";
    for (Column field : fields) {
      parts.add(Sql.text(comma + new TextNode(field.name()) + ":"));
      parts.add(orNull(access.apply(field.name()), field.type(), depth));
      comma = ",";
    }
    return parts.add("'}'").toString();
  }

  private static String orNull(String value, DataType type, int depth) {
    return "coalesce(" + value(value, type, depth) + ", 'null')";
  }

  private static String value(String value, DataType type, int depth) {
    String item = "json_item_" + depth;
    return switch (type) {
      case Simple simple -> simple(value, simple);
      // Without room for a whole digit, DuckDB writes .5, which is not JSON.
      case DataType.Decimal decimal ->
          decimal.precision() == decimal.scale()
              ? "replace(" + text(value) + ", '.', '0.')"
              : text(value);
      case DataType.ListOf list ->
          "('[' || " + joined(value, item, orNull(item, list.element(), depth + 1)) + " || ']')";
      case DataType.MapOf map -> {
        String key = value("struct_extract(" + item + ", 'key')", map.key(), depth + 1);
        String entry =
            "CASE WHEN starts_with(%1$s, '\"') THEN %1$s ELSE %2$s END || ':' || %3$s"
                .formatted(
                    key,
                    general(key),
                    orNull("struct_extract(" + item + ", 'value')", map.value(), depth + 1));
        yield "('{' || " + joined("map_entries(" + value + ")", item, entry) + " || '}')";
      }
      case DataType.Struct struct ->
          "CASE WHEN %s IS NOT NULL THEN %s END"
              .formatted(
                  value,
                  members(
                      struct.fields(),
                      name -> "struct_extract(" + value + ", " + Sql.text(name) + ")",
                      depth));
      case DataType.Other _ -> general(value);
    };
  }

  private static String simple(String value, Simple type) {
    String text = text(value);
    return switch (type) {
      case FLOAT, DOUBLE ->
          ("CASE WHEN isfinite(%1$s) THEN %2$s WHEN isnan(%1$s) THEN '\"NaN\"'"
                  + " WHEN %1$s > 0 THEN '\"Infinity\"' WHEN %1$s < 0 THEN '\"-Infinity\"' END")
              .formatted(value, text);
      // A line break in valid JSON can only be white space.
      case JSON -> "replace(replace(" + text + ", chr(10), ' '), chr(13), ' ')";
      case DATE, TIMESTAMP_S, TIMESTAMP_MS, TIMESTAMP, TIMESTAMP_NS -> quoted(moment(value));
      case TIMESTAMPTZ -> quoted(withOffsetMinutes(moment(value)));
      case TIMETZ -> quoted(withOffsetMinutes(text));
      default -> type.isInteger() || type == Simple.BOOLEAN ? text : general(value);
    };
  }

  /** ISO 8601 gives years before 1 a sign where DuckDB adds "(BC)". */
  private static String moment(String value) {
    return ("replace(CASE WHEN year(%1$s) < 1 THEN printf('%%+05d', year(%1$s))"
            + " || regexp_replace(%2$s, '^\\d+| \\(BC\\)', '', 'g') ELSE %2$s END, ' ', 'T')")
        .formatted(value, text(value));
  }

  private static String withOffsetMinutes(String text) {
    return "regexp_replace(" + text + ", '[+-]\\d\\d$', '\\0:00')";
  }

  private static String joined(String list, String item, String itemText) {
    return "array_to_string(list_transform(%s, lambda %s: %s), ',')"
        .formatted(list, item, itemText);
  }

  private static String quoted(String text) {
    return "('\"' || " + text + " || '\"')";
  }

  private static String general(String value) {
    return "CASE WHEN " + value + " IS NOT NULL THEN " + text("to_json(" + value + ")") + " END";
  }

  private static String text(String value) {
    return "CAST(" + value + " AS VARCHAR)";
  }
}
