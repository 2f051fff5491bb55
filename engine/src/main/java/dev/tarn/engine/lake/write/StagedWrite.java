package dev.tarn.engine.lake.write;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.table.Insertion;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableWrite;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.TableMetadata;

/** The files of a {@link TableWrite}, and what it does to the table's columns and partitioning. */
public final class StagedWrite implements Edit {
  private final PendingTable table;
  private final String branch;
  private final TableWrite request;
  private final List<Column> input;
  private final Map<String, String> summary;
  private WritePlan plan;
  private TableIO io;
  private List<DataFile> files;
  private long snapshot;

  private StagedWrite(
      PendingTable table,
      String branch,
      TableWrite request,
      List<Column> input,
      String query,
      Map<String, String> summary) {
    this.table = table;
    this.branch = branch;
    this.request = request;
    this.input = input;
    this.summary = Map.copyOf(summary);
    Draft draft = table.draft();
    this.io = draft.io();
    this.plan = plan(draft);
    this.files = new DataWriter(table.session(), plan, io, table.dataFiles()).write(query);
  }

  /** Writes a query's rows as data files, and stages them. */
  public static StagedWrite stage(
      PendingTable table,
      String branch,
      TableWrite request,
      List<Column> input,
      String query,
      Map<String, String> summary) {
    StagedWrite write = new StagedWrite(table, branch, request, input, query, summary);
    table.defer(write);
    return write;
  }

  private long rows() {
    return files.stream().mapToLong(DataFile::recordCount).sum();
  }

  /** What the write did, once it is committed. */
  public TableChange change() {
    return new TableChange(table.name(), request.mode(), snapshot, rows(), files.size());
  }

  @Override
  public void applyTo(Draft draft) {
    boolean overwrites = request.mode() == TableWrite.Mode.OVERWRITE;
    if (overwrites) {
      draft.requireUnmoved(branch, "overwriting");
    }
    WritePlan next = plan(draft);
    if (!next.writesSameFilesAs(plan)) {
      rewrite(draft, next);
    }
    plan = next;

    snapshot =
        Inserts.commit(
            draft,
            plan.metadata(),
            new Insertion(table.name(), branch, overwrites, summary),
            files);
  }

  private WritePlan plan(Draft draft) {
    return draft.plan(branch, request, input);
  }

  /**
   * Others have changed the columns or the partitioning, so the files may carry ids that now mean
   * something else. Their rows are written again.
   */
  private void rewrite(Draft draft, WritePlan next) {
    if (!table.hasOnlyWrites()) {
      throw draft.conflict("changed its columns or partitioning", "Run again.");
    }
    TableMetadata metadata = plan.metadata();
    TableState written =
        new TableState(table.name(), metadata, io, metadata.schema(), Optional.empty(), files);
    List<Column> columns =
        TypeMapping.columns(written.schema().asStruct()).stream()
            .filter(column -> Column.find(input, column.name()).isPresent())
            .toList();
    List<DataFile> rewritten =
        new DataWriter(
                table.session(), next.from(table.name(), columns), draft.io(), table.dataFiles())
            .write(table.scanner().sql(written, RowFilter.ANY));
    files.forEach(file -> table.dataFiles().discard(io.real(file.location())));
    files = rewritten;
    io = draft.io();
  }
}
