package dev.tarn.engine.flow;

/** How the relation on an edge changes over time. */
public enum EdgeKind {
  /** All its rows come in one step. */
  BOUNDED,
  /** Rows keep coming and are never withdrawn. */
  APPEND_ONLY,
  /** Rows keep coming and can be withdrawn. */
  CHANGING,
  /** Window results, each of which replaces the earlier ones of its window. */
  ACCUMULATING_PANES,
  /** Window results, each of which adds to the earlier ones of its window. */
  DISCARDING_PANES
}
