package dev.tarn.engine.table;

import dev.tarn.engine.data.Counts;
import java.util.List;
import java.util.OptionalLong;

/**
 * One table's part in a staged run.
 *
 * @param key an upsert's key
 * @param audits the audit nodes that judge it; none if it only waits for the others
 * @param base where the staging branch left its target; empty if that had no snapshot
 * @param snapshot where the run left the staging branch. Later commits there are mends.
 * @param rows the number of rows that the run wrote
 * @param published the snapshot that publishing moved the target to
 */
public record StagedTable(
    TableName table,
    TableWrite.Mode mode,
    List<String> key,
    List<String> audits,
    OptionalLong base,
    long snapshot,
    long rows,
    OptionalLong published) {

  public StagedTable {
    key = List.copyOf(key);
    audits = List.copyOf(audits);
  }

  /** The write in a few words, such as "12 rows appended". */
  public String describe() {
    return Counts.of(rows, "row")
        + switch (mode) {
          case APPEND -> " appended";
          case OVERWRITE -> " in place of all others";
          case REPLACE_PARTITIONS -> " in place of their partitions";
          case UPSERT -> " upserted";
        };
  }

  public StagedTable publishedAs(long head) {
    return new StagedTable(table, mode, key, audits, base, snapshot, rows, OptionalLong.of(head));
  }

  /** For a branch that is published up to {@code head}, and goes on from there. */
  public StagedTable startingAt(long head) {
    return new StagedTable(
        table, mode, key, audits, OptionalLong.of(head), head, 0, OptionalLong.empty());
  }
}
