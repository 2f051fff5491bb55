package dev.tarn.engine.sql;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What a piece of SQL may refer to, besides lake tables. */
public sealed interface Scope {
  /**
   * A node's SQL.
   *
   * @param inputs the names of its inputs
   * @param parameters a SQL literal for each parameter, by folded name
   */
  record OfNode(List<String> inputs, Map<String, String> parameters) implements Scope {}

  /**
   * What the user types at a prompt, which may also read files, by paths that start at {@code
   * folder}.
   */
  record Console(Path folder) implements Scope {}
}
