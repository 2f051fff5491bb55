package dev.tarn.engine.lake.write;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.io.Checksum;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.io.ParquetFooter;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.FileQuery;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.lake.schema.WriteSettings;
import dev.tarn.engine.lake.write.ParquetCopy.Written;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Comparators;

/** Has DuckDB write a query's rows as a table's Parquet files, and describes them for Iceberg. */
public final class DataWriter {
  private final Session session;
  private final WritePlan plan;
  private final TableIO io;
  private final NewFiles newFiles;
  private final PartitionSpec spec;
  private final PartitionKeys keys;
  private final FileMetrics metrics;
  private final ParquetCopy copy;

  /** What is known of all the rows of a file. */
  public record Placement(PartitionSpec spec, StructLike partition, SortOrder order) {}

  /** Writes the rows that {@code plan} makes of its input. */
  public DataWriter(Session session, WritePlan plan, TableIO io, NewFiles newFiles) {
    this(session, plan, plan.metadata().schema(), io, newFiles);
  }

  private DataWriter(
      Session session, WritePlan plan, Schema stored, TableIO io, NewFiles newFiles) {
    this.session = session;
    this.plan = plan;
    this.io = io;
    this.newFiles = newFiles;
    this.spec = plan.metadata().spec();
    this.keys = new PartitionKeys(spec);
    this.metrics = new FileMetrics(plan.metadata());
    this.copy = new ParquetCopy(session, plan.settings(), stored.columns(), metrics.countsNaNs());
  }

  /** Writes rows that have the table's own columns, and after them perhaps those of lineage. */
  public static DataWriter ofStoredRows(
      Session session, TableMetadata table, boolean withLineage, TableIO io, NewFiles newFiles) {
    return new DataWriter(
        session,
        new WritePlan(table, "*", WriteSettings.of(table.properties())),
        withLineage ? MetadataColumns.schemaWithRowLineage(table.schema()) : table.schema(),
        io,
        newFiles);
  }

  /** Runs the query once. The files' names sort in the order of the list. */
  public List<DataFile> write(String query) {
    Path scratch = newFiles.scratchFolder(io.folder().resolve("data"));
    String rows = plan.rows(query);
    String order = PartitionKeys.orderBy(session, plan.metadata().sortOrder());
    List<Written> written =
        spec.fields().isEmpty()
            ? inOrder(
                order.isEmpty() ? rows : "SELECT * FROM (" + rows + ") ORDER BY " + order, scratch)
            : byPartition(rows, order, scratch);
    String batch = UUID.randomUUID().toString();
    List<DataFile> files = new ArrayList<>();
    for (Written file : written) {
      session.cancellation().check();
      if (file.rows() > 0) {
        Placement placement =
            new Placement(spec, keys.partition(file.keys()), plan.metadata().sortOrder());
        files.add(
            adopt(file, placement, String.format(Locale.ROOT, "%s-%06d", batch, files.size())));
      }
    }
    return files;
  }

  /**
   * Writes a query's rows as they come, in one file of any size. Empty if it has none.
   *
   * @param runRows how many rows the query has from each row group that it reads; 0 if unknown
   * @param name for the file, without an ending
   */
  public Optional<DataFile> one(String query, long runRows, Placement placement, String name) {
    Path scratch = newFiles.scratchFolder(io.folder().resolve("data"));
    return Optional.of(copy.whole(query, scratch.resolve("whole.parquet"), runRows))
        .filter(file -> file.rows() > 0)
        .map(file -> adopt(file, placement, name));
  }

  /**
   * DuckDB gives up the order of rows when it limits the size of files. So it writes one file, and
   * the rare one that comes out too large is cut afterwards, between row groups.
   */
  private List<Written> inOrder(String rows, Path scratch) {
    Written whole = copy.whole(rows, scratch.resolve("whole.parquet"));
    long target = plan.settings().targetFileBytes();
    if (whole.bytes() <= target) {
      return List.of(whole);
    }
    List<Long> ends = new ArrayList<>();
    long end = 0;
    long bytes = 0;
    for (ParquetFooter.Group group : ParquetFooter.read(whole.file()).groups()) {
      end += group.rows();
      bytes += group.bytes();
      if (bytes >= target || end == whole.rows()) {
        ends.add(end);
        bytes = 0;
      }
    }
    if (ends.size() < 2) {
      return List.of(whole);
    }
    List<Written> parts = new ArrayList<>();
    long start = 0;
    for (long stop : ends) {
      parts.add(copy.whole(slice(whole.file(), start, stop), scratch.resolve(stop + ".parquet")));
      start = stop;
    }
    return parts;
  }

  /** A column of the table named {@code file_row_number} hides DuckDB's own. */
  private String slice(Path file, long start, long stop) {
    String all = "SELECT * FROM " + FileQuery.read(List.of(file), "");
    return plan.metadata().schema().caseInsensitiveFindField("file_row_number") == null
        ? "%s WHERE file_row_number >= %s AND file_row_number < %s".formatted(all, start, stop)
        : "%s LIMIT %s OFFSET %s".formatted(all, stop - start, start);
  }

  /** Partition values stay out of the paths, where some could not be spelt. */
  private List<Written> byPartition(String rows, String order, Path scratch) {
    List<Written> written =
        copy.split(
            "SELECT *, " + keys.selectList(session) + " FROM (" + rows + ")",
            keys.names(),
            scratch,
            // DuckDB does not keep a query's own order when it splits the rows.
            (order.isEmpty() ? "" : "ORDER BY (" + order + "), ")
                + "FILE_SIZE_BYTES "
                + plan.settings().targetFileBytes());
    return written.stream()
        .sorted(
            Comparator.comparing(
                file -> keys.partition(file.keys()), Comparators.forType(spec.partitionType())))
        .toList();
  }

  /**
   * As {@link #one}, by joining files without reading their rows. Empty if they do not suit that.
   */
  public Optional<DataFile> spliced(Splicing.Files files, Placement placement, String name) {
    Path scratch = newFiles.scratchFolder(io.folder().resolve("data"));
    return Splicing.write(files, copy, metrics, scratch).map(file -> adopt(file, placement, name));
  }

  private DataFile adopt(Written written, Placement placement, String stem) {
    String name = "data/" + stem + Checksum.ending(written.file());
    List<ParquetFooter.Group> groups = ParquetFooter.read(written.file()).groups();
    newFiles.move(written.file(), io.folder().resolve(name));
    DataFiles.Builder file =
        DataFiles.builder(placement.spec())
            .withPath(io.recorded(name))
            .withFormat(FileFormat.PARQUET)
            .withSortOrder(placement.order())
            .withFileSizeInBytes(written.bytes())
            .withMetrics(metrics.of(groups, written.statistics()))
            .withSplitOffsets(groups.stream().map(ParquetFooter.Group::offset).toList());
    if (placement.spec().isPartitioned()) {
      file.withPartition(placement.partition());
    }
    return file.build();
  }
}
