package dev.tarn.engine.sql;

import dev.tarn.engine.problem.Span;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;

/** The table and branch that a statement changes, and where the script names them. */
public record Target(TableName table, String branch, Span span) {
  @Override
  public String toString() {
    return branch.equals(TableVersion.MAIN)
        ? table.toString()
        : "branch " + branch + " of " + table;
  }
}
