package dev.tarn.engine.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Reads one type in the form that DuckDB prints. */
final class TypeReader {
  private static final Map<String, DataType> SIMPLE = simpleTypes();

  private final String text;
  private int position;

  TypeReader(String text) {
    this.text = text;
  }

  DataType read() {
    DataType type = base();
    while (take("[")) {
      String size = until("]");
      position++;
      type =
          new DataType.ListOf(
              type, size.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(size)));
    }
    return type;
  }

  private DataType base() {
    if (take("DECIMAL(")) {
      int precision = Integer.parseInt(until(",").strip());
      position++;
      int scale = Integer.parseInt(until(")").strip());
      position++;
      return new DataType.Decimal(precision, scale);
    }
    if (take("MAP(")) {
      DataType key = read();
      position += ", ".length();
      DataType value = read();
      position++;
      return new DataType.MapOf(key, value);
    }
    if (take("STRUCT(")) {
      List<Column> fields = new ArrayList<>();
      do {
        String name = until(" ");
        position++;
        fields.add(new Column(unquote(name), read()));
      } while (take(", "));
      position++;
      return new DataType.Struct(fields);
    }
    String name = until(",)[");
    return SIMPLE.getOrDefault(name, new DataType.Other(name));
  }

  private boolean take(String expected) {
    boolean found = text.startsWith(expected, position);
    position += found ? expected.length() : 0;
    return found;
  }

  /** The text up to the first of {@code stops} that is outside quotes and parentheses. */
  private String until(String stops) {
    int start = position;
    int depth = 0;
    char quote = 0;
    for (; position < text.length(); position++) {
      char next = text.charAt(position);
      if (quote != 0) {
        quote = next == quote ? 0 : quote;
      } else if (depth == 0 && stops.indexOf(next) >= 0) {
        break;
      } else if (next == '"' || next == '\'') {
        quote = next;
      } else if (next == '(' || next == ')') {
        depth += next == '(' ? 1 : -1;
      }
    }
    return text.substring(start, position);
  }

  private static String unquote(String name) {
    return name.startsWith("\"")
        ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
        : name;
  }

  private static Map<String, DataType> simpleTypes() {
    Map<String, DataType> types = new HashMap<>();
    for (DataType.Simple type : DataType.Simple.values()) {
      types.put(type.name(), type);
    }
    types.put("TIMESTAMP WITH TIME ZONE", DataType.Simple.TIMESTAMPTZ);
    types.put("TIME WITH TIME ZONE", DataType.Simple.TIMETZ);
    return Map.copyOf(types);
  }
}
