package dev.tarn.engine.table;

import java.util.Optional;

/**
 * How well a table's files are kept, on one branch.
 *
 * @param smallFiles data files under three quarters of the target size that have another such file
 *     in their partition, so that a compaction can merge them
 * @param storedRows the rows in the data files, deleted ones included
 * @param deletedRows the entries of the delete files; an equality delete counts as one row
 * @param snapshots those retained, on all branches
 * @param expirable how many of them are past the table's retention
 * @param advice the one action that would help most; empty if the table needs none
 */
public record TableHealth(
    TableName table,
    MaintenanceReport.Amount dataFiles,
    long smallFiles,
    MaintenanceReport.Amount deleteFiles,
    long storedRows,
    long deletedRows,
    int snapshots,
    int expirable,
    int manifests,
    Optional<Advice> advice) {
  /**
   * An action, ready to plan.
   *
   * @param title a few words for a button, such as "Compact"
   * @param reason one sentence
   * @param sql the statement that does it
   */
  public record Advice(Maintenance request, String title, String reason, String sql) {}

  /** The share of the stored rows that are deleted, from 0 to 1. */
  public double deleteRatio() {
    return storedRows == 0 ? 0 : Math.min(1, (double) deletedRows / storedRows);
  }
}
