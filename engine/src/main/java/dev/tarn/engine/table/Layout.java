package dev.tarn.engine.table;

import java.util.List;

/** How a compaction arranges the rows within a partition. */
public sealed interface Layout {
  /** Leaves them in their order. */
  record BinPack() implements Layout {}

  /** Sorts them by these keys; without any, by the table's own sort order. */
  record Sort(List<Alteration.SortKey> keys) implements Layout {}

  /** Puts together those that are close in all of these columns. */
  record ZOrder(List<String> columns) implements Layout {}
}
