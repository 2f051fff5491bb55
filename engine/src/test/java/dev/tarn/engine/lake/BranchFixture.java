package dev.tarn.engine.lake;

import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.RefOutcome;
import dev.tarn.engine.table.TableMerge;
import dev.tarn.engine.table.TableWrite;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Runs SQL, writes and merges on any branch of the fixture's lake. */
abstract class BranchFixture extends ScriptFixture {
  /** Does something with the fixture's lake on another branch. */
  <T> T on(String branch, Supplier<T> work) {
    Lake whole = lake;
    lake = lake.on(branch);
    try {
      return work.get();
    } finally {
      lake = whole;
    }
  }

  List<String> sqlOn(String branch, String script) {
    return on(branch, () -> sql(script));
  }

  /** The rows of the fixture's table on a branch, sorted. */
  List<String> rowsOn(String branch) {
    return sqlOn(branch, "FROM shop.t ORDER BY ALL");
  }

  void upsert(String branch, String query) {
    on(
        branch,
        () ->
            commit(
                new TableWrite(TABLE, TableWrite.Mode.UPSERT, List.of(), Map.of(), List.of("id")),
                query));
  }

  RefOutcome apply(RefOperation operation) {
    return lake.apply(operation, session);
  }

  RefOutcome branch(String name) {
    return apply(new RefOperation.Create(name, true, "main"));
  }

  RefOutcome merge(String source, String target) {
    return apply(new RefOperation.Merge(source, target));
  }

  List<TableMerge.Way> ways(RefOutcome outcome) {
    return outcome.merges().stream().map(TableMerge::way).toList();
  }

  void compact(String branch) {
    sqlOn(
        branch,
        "CALL rewrite_data_files(table => 'shop.t', options => map('rewrite-all', 'true'))");
  }

  void expire() {
    sql(
        "CALL expire_snapshots(table => 'shop.t', older_than => TIMESTAMP '2100-01-01', retain_last"
            + " => 1)");
  }
}
