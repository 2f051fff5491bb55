package dev.tarn.engine.node;

/**
 * A user's SQL that was found to be what its setting asks for and to reach nothing but inputs and
 * lake tables, with its parameters filled in. Node types put {@code sql} into their query
 * unchanged, which is how an error finds its way back to the setting.
 *
 * @param random whether it can give another value each time that it is evaluated
 */
public record Fragment(String sql, boolean random) {
  @Override
  public String toString() {
    return sql;
  }
}
