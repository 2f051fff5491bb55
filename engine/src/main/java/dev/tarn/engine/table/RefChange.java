package dev.tarn.engine.table;

/** A change of where a table's branches and tags point. It writes no rows. */
public sealed interface RefChange {
  /** Takes main back to one of its ancestors. */
  record RollBack(long snapshot) implements RefChange {}
}
