package dev.tarn.engine.lake;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.history.Keys;
import dev.tarn.engine.lake.history.RowDiff;
import dev.tarn.engine.lake.history.RowLog;
import dev.tarn.engine.lake.scan.FirstFiles;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.RowKey;
import dev.tarn.engine.table.TableVersion;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** The rows of one table through time. Its methods throw if there is no such version or column. */
public final class RowHistory {
  private final Function<TableVersion, VersionScan> versions;

  RowHistory(Function<TableVersion, VersionScan> versions) {
    this.versions = versions;
  }

  /** The columns {@code picked}, or without any, the best key that the table itself gives. */
  public RowKey key(TableVersion version, List<String> picked) {
    return Keys.of(versions.apply(version).state(), picked);
  }

  /** The exact number of rows, unless equality deletes make that a matter of reading them. */
  public OptionalLong count(TableVersion version) {
    VersionScan scan = versions.apply(version);
    if (scan.rowCount().isPresent()) {
      return scan.rowCount();
    }
    List<PlannedFile> files = scan.scanner().plan(scan.state(), RowFilter.ANY);
    if (files.stream().anyMatch(file -> !file.equalityDeletes().isEmpty())) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(
        files.stream().mapToLong(file -> file.data().recordCount()).sum()
            - scan.scanner().deletedPositions(scan.state(), files).stream()
                .mapToLong(BitSet::cardinality)
                .sum());
  }

  /** The files at the oldest or the newest end of a version. */
  public FirstFiles firstFiles(TableVersion version, boolean newestFirst) {
    VersionScan scan = versions.apply(version);
    return new FirstFiles(scan.state(), scan.scanner(), newestFirst);
  }

  /** What changed between two versions; without {@code from}, since the table was empty. */
  public RowDiff diff(Optional<TableVersion> from, TableVersion to, List<String> picked) {
    VersionScan target = versions.apply(to);
    TableState source =
        from.map(versions).map(VersionScan::state).orElseGet(() -> emptied(target.state()));
    return new RowDiff(source, target.state(), picked, target.scanner());
  }

  /** What each commit up to a version changed. */
  public RowLog log(TableVersion version, Cancellation cancellation) {
    VersionScan scan = versions.apply(version);
    return new RowLog(scan.state(), scan.scanner(), cancellation);
  }

  /** {@link #diff} as a relation. */
  public TableScan diffScan(TableVersion from, TableVersion to, List<String> picked) {
    RowDiff diff = diff(Optional.of(from), to, picked);
    return scan(diff.columns(), diff::sql);
  }

  /** {@link RowLog#changes} as a relation. */
  public TableScan logScan(TableVersion version, List<String> picked, Cancellation cancellation) {
    RowKey key = key(version, picked);
    RowLog log = log(version, cancellation);
    return scan(log.changeColumns(key), filter -> log.changes(key, filter));
  }

  /** {@link RowLog#blame} as a relation. */
  public TableScan blameScan(TableVersion version, Cancellation cancellation) {
    RowLog log = log(version, cancellation);
    return scan(log.blameColumns(), filter -> log.blame(filter, Optional.empty(), false));
  }

  private static TableScan scan(List<Column> columns, Function<RowFilter, String> query) {
    return new Scan(columns, OptionalLong.empty(), OptionalLong.empty(), query);
  }

  private static TableState emptied(TableState state) {
    return new TableState(
        state.name(), state.metadata(), state.io(), state.schema(), Optional.empty(), List.of());
  }
}
