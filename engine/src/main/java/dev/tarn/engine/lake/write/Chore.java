package dev.tarn.engine.lake.write;

import dev.tarn.engine.table.MaintenanceReport;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** One request for maintenance, on the {@link PendingTable} that it was made with. */
public interface Chore {
  /** Says what would be done. It writes and stages nothing. */
  MaintenanceReport plan();

  /**
   * Does the work and stages it, to take effect with the transaction.
   *
   * @param summary extra entries for the summary of a snapshot that it makes
   * @param progress hears what share of the work is done, from 0 to 1
   */
  MaintenanceReport stage(Map<String, String> summary, DoubleConsumer progress);
}
