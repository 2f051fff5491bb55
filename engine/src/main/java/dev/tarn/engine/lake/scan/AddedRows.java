package dev.tarn.engine.lake.scan;

import dev.tarn.engine.table.RowFilter;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Snapshot;

/**
 * The live rows of a table that lie in files added after one of its ancestors.
 *
 * @param ancestor empty for all the rows
 */
public record AddedRows(TableState table, Optional<Snapshot> ancestor, Scanner scanner) {
  public String sql(RowFilter filter) {
    long after = ancestor.map(Snapshot::sequenceNumber).orElse(-1L);
    List<PlannedFile> files =
        scanner.plan(table, filter).stream()
            .filter(file -> file.data().dataSequenceNumber() > after)
            .toList();
    return scanner.rows(table, files, scanner.deletedPositions(table, files)).plain();
  }
}
