package dev.tarn.engine.lake.compact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.change.Target;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.table.FileFilter;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableVersion;
import java.net.URLDecoder;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.DeleteFileSet;

/** The head of a branch, and all its data files with their deletes. */
record BranchFiles(Scanner scanner, String branch, TableState state, List<PlannedFile> files) {
  static BranchFiles of(PendingTable table, Draft draft, String branch) {
    draft.requireBranch(branch);
    TableMetadata definition = draft.metadata(branch);
    WritePlan.requireWritable(table.name(), definition);
    TableState state = Target.head(draft, definition, branch);
    return new BranchFiles(
        table.scanner(), branch, state, table.scanner().plan(state, RowFilter.ANY));
  }

  /** The files that pass a filter. */
  List<PlannedFile> chosenBy(FileFilter filter, Session session) {
    return switch (filter.of(
        state.name(), TypeMapping.columns(state.schema().asStruct()), session)) {
      case FileFilter.ByBounds(RowFilter rows) -> allowing(rows);
      case FileFilter.ByRows(String condition) ->
          session.list(
              "SELECT DISTINCT %s FROM (%s) AS %s WHERE (%s\n) ORDER BY 1"
                  .formatted(
                      LiveInput.FILE,
                      scanner.locatedSql(state, files),
                      Sql.name(state.name().name()),
                      condition),
              row -> files.get(row.getInt(1)));
    };
  }

  private List<PlannedFile> allowing(RowFilter rows) {
    if (rows.equals(RowFilter.ANY)) {
      return files;
    }
    Set<String> paths = paths(scanner.plan(state, rows));
    return files.stream().filter(file -> paths.contains(file.data().location())).toList();
  }

  static Set<String> paths(List<PlannedFile> files) {
    return files.stream().map(file -> file.data().location()).collect(toSet());
  }

  /** The paths that a table has more than once, as other engines allow. */
  static Set<String> repeated(List<PlannedFile> files) {
    Set<String> seen = new HashSet<>();
    return files.stream()
        .map(file -> file.data().location())
        .filter(path -> !seen.add(path))
        .collect(toSet());
  }

  /** The delete files that can remove no row, once some data files have gone. */
  DeleteFileSet deadWithout(List<PlannedFile> gone) {
    Set<String> paths = paths(gone);
    DeleteFileSet dead = DeleteFileSet.of(scanner.deleteFiles(state));
    for (PlannedFile file : files) {
      if (!paths.contains(file.data().location())) {
        file.equalityDeletes().forEach(dead::remove);
        file.positionDeletes().stream()
            .filter(delete -> dead.contains(delete) && hasPositionsOf(delete, file.data()))
            .forEach(dead::remove);
      }
    }
    return dead;
  }

  /** A delete file can be for a whole partition, and name only some of its data files. */
  private boolean hasPositionsOf(DeleteFile delete, DataFile data) {
    PlannedFile alone = new PlannedFile(data, List.of(delete), List.of());
    return ContentFileUtil.isFileScoped(delete)
        || !scanner.deletedPositions(state, List.of(alone)).getFirst().isEmpty();
  }

  /** Starts a snapshot on this head. The caller has seen to conflicts. */
  RewriteFiles rewrite(Table table, Map<String, String> summary) {
    RewriteFiles rewrite =
        table.newRewrite().validateFromSnapshot(state.snapshot().orElseThrow().snapshotId());
    summary.forEach(rewrite::set);
    return rewrite;
  }

  /** Such as "shop.orders on dev". */
  String title() {
    return state.name() + (branch.equals(TableVersion.MAIN) ? "" : " on " + branch);
  }

  /** Such as "ts_day=2026-03-01/country=DE"; empty without partitioning. */
  String partition(ContentFile<?> file) {
    return URLDecoder.decode(
        state.metadata().spec(file.specId()).partitionToPath(file.partition()), UTF_8);
  }
}
