package dev.tarn.engine.sql;

import dev.tarn.engine.problem.Span;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.util.Optional;

/**
 * The table that a statement changes, and where the script names it.
 *
 * @param named the branch, if the statement names one
 */
public record Target(TableName table, Optional<String> named, Span span) {
  /** The version that the statement changes. */
  public TableVersion version() {
    return named.<TableVersion>map(TableVersion.Named::new).orElse(TableVersion.CURRENT);
  }

  @Override
  public String toString() {
    return named.map(branch -> "branch " + branch + " of ").orElse("") + table;
  }
}
