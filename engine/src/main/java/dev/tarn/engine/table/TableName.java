package dev.tarn.engine.table;

import dev.tarn.engine.problem.TarnException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A lake table's name. Both parts are kept in lower case, since SQL ignores case. */
public record TableName(String namespace, String name) implements Comparable<TableName> {
  private static final Pattern PART =
      Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_-]{0,63}");

  public TableName {
    if (!isPart(namespace) || !isPart(name)) {
      throw notAName(namespace + "." + name);
    }
    namespace = namespace.toLowerCase(Locale.ROOT);
    name = name.toLowerCase(Locale.ROOT);
  }

  /** Whether {@code text} can be a namespace or a name. */
  public static boolean isPart(String text) {
    return PART.matcher(text).matches();
  }

  /** Reads {@code namespace.name}. */
  public static TableName parse(String text) {
    List<String> parts = List.of(text.strip().split("\\.", -1));
    if (parts.size() != 2) {
      throw notAName(text);
    }
    return new TableName(parts.getFirst(), parts.getLast());
  }

  private static TarnException notAName(String text) {
    return TarnException.invalid(
        "\""
            + text
            + "\" is not a table name. Write namespace.name, such as shop.orders, each part of up"
            + " to 64 letters, digits, _ and -.");
  }

  @Override
  public int compareTo(TableName other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public String toString() {
    return namespace + "." + name;
  }
}
