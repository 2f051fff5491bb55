package dev.tarn.engine.pipeline;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The rules for nodes' names, which SQL and {@code node.port} use. */
public final class NodeNames {
  private static final Pattern VALID = Pattern.compile("[\\p{L}\\p{M}\\p{Nd}_-]++");

  private NodeNames() {}

  /** Why a node cannot have this name; empty if it can. */
  public static Optional<String> refusal(String name) {
    return VALID.matcher(name).matches()
        ? Optional.empty()
        : Optional.of("\"" + name + "\" cannot be a node's name. Use letters, digits, _ and -.");
  }

  /** Names with the same key clash, because SQL ignores case. */
  public static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
