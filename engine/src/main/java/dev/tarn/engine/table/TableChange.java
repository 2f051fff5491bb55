package dev.tarn.engine.table;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a commit did to one table. */
public record TableChange(
    TableName table, TableWrite.Mode mode, long snapshot, long rows, int files) {
  /** For each table, the sums over some changes, with the last one's snapshot. */
  public static List<TableChange> totals(List<TableChange> earlier, List<TableChange> later) {
    Map<TableName, TableChange> totals = new LinkedHashMap<>();
    Stream.concat(earlier.stream(), later.stream())
        .forEach(change -> totals.merge(change.table(), change, TableChange::then));
    return List.copyOf(totals.values());
  }

  private TableChange then(TableChange next) {
    return new TableChange(table, next.mode, next.snapshot, rows + next.rows, files + next.files);
  }
}
