package dev.tarn.engine.pipeline;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A setting's value as the file has it, before it is checked against the setting's type. */
public sealed interface Value {
  /**
   * A single value.
   *
   * @param kind what YAML 1.2 takes the text for. Settings read the text whatever its kind, so
   *     {@code 0.10} keeps its zero; the kind gives a parameter its type. A text that does not
   *     spell a value of the given kind is {@link Kind#TEXT}.
   */
  record Scalar(String text, Kind kind) implements Value {
    public Scalar {
      if (kind != Kind.TEXT && kind != Kind.of(text)) {
        kind = Kind.TEXT;
      }
    }
  }

  /** A list. */
  record Items(List<Value> items) implements Value {
    public Items {
      items = List.copyOf(items);
    }
  }

  /** A map, in the file's order. Order counts in equality, as it gives columns theirs. */
  record Entries(Map<String, Value> entries) implements Value {
    public Entries {
      entries = Collections.unmodifiableMap(new LinkedHashMap<>(entries));
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Entries that
          && List.copyOf(entries.entrySet()).equals(List.copyOf(that.entries.entrySet()));
    }

    @Override
    public int hashCode() {
      return entries.hashCode();
    }
  }

  /** The kinds of scalar in YAML's core schema. */
  enum Kind {
    TEXT,
    NUMBER,
    FLAG,
    NULL;

    private static final Pattern NUMERAL =
        Pattern.compile(
            "[-+]?(\\.[0-9]++|[0-9]++(\\.[0-9]*+)?)([eE][-+]?[0-9]++)?|0o[0-7]++|0x[0-9a-fA-F]++"
                + "|[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)");

    /** What YAML takes this text for when it has no quotes. */
    public static Kind of(String text) {
      return switch (text) {
        case "", "~", "null", "Null", "NULL" -> NULL;
        case "true", "True", "TRUE", "false", "False", "FALSE" -> FLAG;
        default -> text.charAt(0) <= '9' && NUMERAL.matcher(text).matches() ? NUMBER : TEXT;
      };
    }
  }

  /** The value that this text is when it has no quotes. */
  static Scalar plain(String text) {
    return new Scalar(text, Kind.of(text));
  }

  static Scalar text(String text) {
    return new Scalar(text, Kind.TEXT);
  }
}
