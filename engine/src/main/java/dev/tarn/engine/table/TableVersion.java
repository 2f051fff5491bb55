package dev.tarn.engine.table;

import java.time.Instant;

/** Which state of a table to read. */
public sealed interface TableVersion {
  /** The branch that every table has. */
  String MAIN = "main";

  TableVersion CURRENT = new Current();

  /** The head of main, with the table's current schema. */
  record Current() implements TableVersion {}

  /** A snapshot id, or the name of a branch or tag. */
  record Named(String idOrRef) implements TableVersion {}

  /** The snapshot that was current on main at that time. */
  record At(Instant time) implements TableVersion {}
}
