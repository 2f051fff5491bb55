package dev.tarn.engine.audit;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.lake.TableScan;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.StagedTable;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * One staged table as its rules see it. Each query is made when it is first needed.
 *
 * @param columns those of the table as it would be published
 */
record Subject(
    TableName table,
    List<Column> columns,
    Supplier<String> written,
    Supplier<String> whole,
    Supplier<String> before) {

  /**
   * Finds the rows.
   *
   * @param head the snapshot of the staging branch that is audited
   * @param now the lake on the target, as it is
   * @param published the same, as it would be
   * @param keys a file that may hold an upsert's keys
   */
  static Subject of(StagedTable staged, long head, LakeView now, LakeView published, Path keys) {
    TableName table = staged.table();
    TableScan whole = published.scan(table, TableVersion.CURRENT);
    return new Subject(
        table,
        whole.columns(),
        () -> written(staged, head, published, whole.columns(), keys),
        () -> whole.sql(RowFilter.ANY),
        () ->
            now.has(table)
                ? now.scan(table, TableVersion.CURRENT).sql(RowFilter.ANY)
                : Sql.noRows(whole.columns()));
  }

  String rows(Rule.Scope scope) {
    return switch (scope) {
      case WRITTEN -> written.get();
      case TABLE -> whole.get();
    };
  }

  /** The live rows of the files that the run, or a mend of it, added. */
  private static String written(
      StagedTable staged, long head, LakeView view, List<Column> columns, Path keys) {
    TableScan added = view.added(staged.table(), staged.base(), head);
    String rows = added.sql(RowFilter.ANY);
    if (Files.exists(keys)) {
      rows = withKeys(rows, staged, head, view, keys);
    }
    return added.columns().equals(columns)
        ? rows
        : "SELECT %s FROM (%s)".formatted(Sql.casts(columns), rows);
  }

  /** Leaves out the rows that copy-on-write has only carried over into the new files. */
  private static String withKeys(
      String rows, StagedTable staged, long head, LakeView view, Path keys) {
    String wanted = Dossier.query(keys);
    if (head != staged.snapshot()) {
      TableScan mends =
          view.changes(staged.table(), Refs.version(staged.snapshot()), Refs.version(head));
      wanted +=
          " UNION ALL SELECT %s FROM (%s) WHERE %s = 'INSERT'"
              .formatted(
                  Sql.names(staged.key()),
                  mends.sql(RowFilter.ANY),
                  Sql.name(mends.columns().getLast().name()));
    }
    return "SELECT * FROM (%s) AS added SEMI JOIN (%s) AS wanted ON %s"
        .formatted(
            rows,
            wanted,
            staged.key().stream()
                .map(
                    column ->
                        "added.%s IS NOT DISTINCT FROM wanted.%<s".formatted(Sql.name(column)))
                .collect(joining(" AND ")));
  }
}
