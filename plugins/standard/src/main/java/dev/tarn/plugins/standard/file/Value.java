package dev.tarn.plugins.standard.file;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A value as a file spells it. A missing one is {@code null}. */
sealed interface Value {
  /** What the file itself says about a scalar. */
  enum Kind {
    /** A cell of a delimited file, which could be anything. */
    CELL,
    STRING,
    NUMBER,
    BOOLEAN
  }

  /** A single value; {@code text} is without quotes and escapes. */
  record Scalar(String text, Kind kind) implements Value {}

  /** A JSON array. */
  record Items(List<@Nullable Value> values) implements Value {}

  /** A JSON object, or a row. */
  record Members(List<String> names, List<@Nullable Value> values) implements Value {}

  /** A scalar's own text, or else JSON. */
  default String text() {
    return json(this);
  }

  /** Whether this is a cell that holds nothing but quotes and spaces. */
  default boolean isBlankCell() {
    return this instanceof Scalar(String text, Kind kind) && kind == Kind.CELL && text.isBlank();
  }

  /** Compact JSON, in which numbers are spelt as they were. */
  static String json(@Nullable Value value) {
    return switch (value) {
      case null -> "null";
      case Scalar(String text, Kind kind) ->
          kind == Kind.NUMBER || kind == Kind.BOOLEAN ? text : quoted(text);
      case Items items -> items.values().stream().map(Value::json).collect(joining(",", "[", "]"));
      case Members(List<String> names, List<@Nullable Value> values) ->
          IntStream.range(0, names.size())
              .mapToObj(i -> quoted(names.get(i)) + ":" + json(values.get(i)))
              .collect(joining(",", "{", "}"));
    };
  }

  static String quoted(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
