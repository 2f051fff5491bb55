package dev.tarn.engine.pipeline;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A setting's value as the file has it, before it is checked against the setting's type. */
public sealed interface Value {
  /**
   * A single value.
   *
   * @param kind what YAML 1.2 takes the text for. Settings read the text whatever its kind, so
   *     {@code 0.10} keeps its zero; the kind gives a parameter its type.
   */
  record Scalar(String text, Kind kind) implements Value {}

  /** A list. */
  record Items(List<Value> items) implements Value {
    public Items {
      items = List.copyOf(items);
    }
  }

  /** A map, in the file's order. */
  record Entries(Map<String, Value> entries) implements Value {
    public Entries {
      entries = Collections.unmodifiableMap(new LinkedHashMap<>(entries));
    }
  }

  /** The kinds of scalar in YAML's core schema. */
  enum Kind {
    TEXT,
    NUMBER,
    FLAG,
    NULL
  }

  static Scalar text(String text) {
    return new Scalar(text, Kind.TEXT);
  }
}
