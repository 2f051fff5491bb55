package dev.tarn.engine.plan;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.lake.RowHistory;
import dev.tarn.engine.lake.TableScan;
import dev.tarn.engine.lake.Tables;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.TableWrite;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The lake, and the tables that the project's pipelines will write but have not yet. A pipeline
 * that reads one can so be checked in a fresh clone, though not run.
 */
final class FutureTables implements Tables {
  private final Surroundings surroundings;
  private final LakeView lake;
  private final Set<String> planning;
  private final Map<TableName, Optional<Unwritten>> found = new HashMap<>();

  /** A table whose columns are known from the pipeline that writes it. */
  record Unwritten(TableWrite write, String pipeline, List<Column> columns) implements TableScan {
    String advice() {
      return write.table()
          + " does not exist yet. Run the pipeline "
          + pipeline
          + " first, which writes it.";
    }

    @Override
    public OptionalLong snapshot() {
      return OptionalLong.empty();
    }

    @Override
    public OptionalLong rowCount() {
      return OptionalLong.empty();
    }

    @Override
    public String sql(RowFilter filter) {
      throw TarnException.failed(advice());
    }
  }

  /**
   * {@code planning} holds the texts that are being planned already, which are not planned again.
   */
  FutureTables(Surroundings surroundings, LakeView lake, Set<String> planning) {
    this.surroundings = surroundings;
    this.lake = lake;
    this.planning = planning;
  }

  @Override
  public TableScan scan(TableName table, TableVersion version) {
    try {
      return lake.scan(table, version);
    } catch (TarnException e) {
      if (!version.equals(TableVersion.CURRENT) || lake.has(table)) {
        throw e;
      }
      return found.computeIfAbsent(table, this::find).orElseThrow(() -> e);
    }
  }

  @Override
  public TableScan metadata(TableName table, String kind) {
    return lake.metadata(table, kind);
  }

  @Override
  public TableScan changes(TableName table, TableVersion from, TableVersion to) {
    return lake.changes(table, from, to);
  }

  @Override
  public RowHistory history(TableName table) {
    return lake.history(table);
  }

  private Optional<Unwritten> find(TableName table) {
    for (Path file : surroundings.project().pipelines()) {
      Optional<Unwritten> written =
          plan(file, table).stream()
              .flatMap(plan -> plan.nodes().stream())
              .filter(
                  node ->
                      node.operation() instanceof Operation.WriteTable write
                          && write.write().table().equals(table))
              .map(
                  node ->
                      new Unwritten(
                          ((Operation.WriteTable) node.operation()).write(),
                          Project.pipelineName(file),
                          node.columns(NodeType.MAIN)))
              .findFirst();
      if (written.isPresent()) {
        return written;
      }
    }
    return Optional.empty();
  }

  private Optional<Plan> plan(Path file, TableName table) {
    try {
      PipelineDocument document = surroundings.project().read(file);
      return document.text().toLowerCase(Locale.ROOT).contains(table.toString())
              && !planning.contains(document.text())
          ? Optional.of(new Planner(surroundings, document, planning).plan(Map.of(), Map.of()))
          : Optional.empty();
    } catch (TarnException unreadable) {
      surroundings.files().cancellation().check();
      return Optional.empty();
    }
  }
}
