package dev.tarn.engine.lake;

import static org.apache.iceberg.types.Types.NestedField.optional;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.SqliteCatalog;
import dev.tarn.engine.lake.io.RecordedFile;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.table.TableName;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.InternalData;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestWriter;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.JsonUtil;

/**
 * Makes a table with a long history in seconds, by writing its metadata and no data files. It is
 * what hourly appends leave behind, with every hundred manifests merged into one.
 */
public final class HugeTable {
  private static final int MERGED_AT = 100;
  private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "id", Types.LongType.get()),
          optional(2, "ts", Types.TimestampType.withoutZone()),
          optional(3, "amount", Types.DoubleType.get()));
  private static final PartitionSpec SPEC = PartitionSpec.builderFor(SCHEMA).day("ts").build();

  private final Path folder;
  private final Random random = new Random(1);
  private final List<Record> merged = new ArrayList<>();
  private final List<Record> recent = new ArrayList<>();
  private final List<List<DataFile>> unmerged = new ArrayList<>();
  private long files;
  private long rows;
  private long bytes;

  private HugeTable(Path folder) {
    this.folder = folder;
  }

  /** Takes a lake's folder, a table's name, the number of snapshots and the files in each. */
  public static void main(String[] arguments) throws IOException {
    create(
        Path.of(arguments[0]),
        TableName.parse(arguments[1]),
        Integer.parseInt(arguments[2]),
        Integer.parseInt(arguments[3]));
  }

  /** The id of a snapshot, counted from 1. */
  public static long id(int number) {
    return (number * 0x9E3779B97F4A7C15L) >>> 1;
  }

  public static void create(Path lake, TableName name, int snapshots, int filesEach)
      throws IOException {
    Path folder = lake.toAbsolutePath().resolve(name.namespace()).resolve(name.name());
    Files.createDirectories(folder.resolve("metadata"));
    String metadata = new HugeTable(folder).write(snapshots, filesEach);
    new SqliteCatalog(lake)
        .swap(
            List.of(new Catalog.Swap(name, Optional.empty(), Optional.of(metadata))),
            List.of(),
            Map.of());
  }

  private String write(int count, int filesEach) throws IOException {
    TableMetadata empty =
        TableMetadata.newTableMetadata(SCHEMA, SPEC, TableIO.record(folder), Map.of());
    ObjectNode table = (ObjectNode) JsonUtil.mapper().readTree(TableMetadataParser.toJson(empty));
    ArrayNode snapshots = table.putArray("snapshots");
    ArrayNode log = table.putArray("snapshot-log");
    ArrayNode earlier = table.putArray("metadata-log");
    RecordedFile file = null;
    for (int number = 1; number <= count; number++) {
      long time = time(number).toEpochMilli();
      snapshots.add(commit(number, filesEach));
      log.addObject().put("timestamp-ms", time).put("snapshot-id", id(number));
      if (number >= count - 1) {
        table.put("last-sequence-number", number).put("last-updated-ms", time);
        table.put("current-snapshot-id", id(number));
        table
            .putObject("refs")
            .putObject("main")
            .put("snapshot-id", id(number))
            .put("type", "branch");
        file = file("metadata/" + (100_000 + number + "").substring(1) + "-0.metadata.json");
        JsonUtil.mapper().writeValue(file.file().toFile(), table);
        earlier.addObject().put("timestamp-ms", time).put("metadata-file", file.location());
      }
    }
    return file.location();
  }

  private ObjectNode commit(int number, int filesEach) throws IOException {
    List<DataFile> added = new ArrayList<>();
    long rowsBefore = rows;
    long bytesBefore = bytes;
    while (added.size() < filesEach) {
      added.add(dataFile(number));
    }
    unmerged.add(added);
    if (unmerged.size() < MERGED_AT) {
      recent.add(manifest(number, List.of(added)));
    } else {
      merged.add(manifest(number, unmerged));
      unmerged.clear();
      recent.clear();
    }
    RecordedFile list = file("metadata/snap-" + id(number) + ".avro");
    try (FileAppender<Record> writer =
        InternalData.write(FileFormat.AVRO, list)
            .schema(ManifestFile.schema())
            .named("manifest_file")
            .build()) {
      writer.addAll(recent.reversed());
      writer.addAll(merged.reversed());
    }
    ObjectNode snapshot = JsonUtil.mapper().createObjectNode();
    snapshot.put("snapshot-id", id(number)).put("sequence-number", number).put("schema-id", 0);
    snapshot.put("timestamp-ms", time(number).toEpochMilli()).put("manifest-list", list.location());
    if (number > 1) {
      snapshot.put("parent-snapshot-id", id(number - 1));
    }
    ObjectNode summary = snapshot.putObject("summary").put("operation", "append");
    Map.of(
            "added-data-files",
            (long) filesEach,
            "added-records",
            rows - rowsBefore,
            "added-files-size",
            bytes - bytesBefore,
            "total-data-files",
            files,
            "total-records",
            rows,
            "total-files-size",
            bytes,
            "total-delete-files",
            0L)
        .forEach((key, value) -> summary.put(key, value.toString()));
    return snapshot;
  }

  /** Writes the files of the latest commits as one manifest, and returns its row in a list. */
  private Record manifest(int number, List<List<DataFile>> commits) throws IOException {
    ManifestWriter<DataFile> writer =
        ManifestFiles.write(2, SPEC, file("metadata/" + number + "-m0.avro"), id(number));
    int first = number - commits.size() + 1;
    try (writer) {
      for (int at = first; at < number; at++) {
        for (DataFile file : commits.get(at - first)) {
          writer.existing(file, id(at), at, (long) at);
        }
      }
      commits.getLast().forEach(writer::add);
    }
    ManifestFile written = writer.toManifestFile();
    Record row = GenericRecord.create(ManifestFile.schema());
    row.setField("manifest_path", written.path());
    row.setField("manifest_length", written.length());
    row.setField("partition_spec_id", 0);
    row.setField("content", 0);
    row.setField("sequence_number", (long) number);
    row.setField("min_sequence_number", (long) first);
    row.setField("added_snapshot_id", id(number));
    row.setField("added_files_count", written.addedFilesCount());
    row.setField("existing_files_count", written.existingFilesCount());
    row.setField("deleted_files_count", 0);
    row.setField("added_rows_count", written.addedRowsCount());
    row.setField("existing_rows_count", written.existingRowsCount());
    row.setField("deleted_rows_count", 0L);
    row.setField("partitions", written.partitions());
    return row;
  }

  private DataFile dataFile(int number) {
    long count = 1_000L + random.nextInt(50_000);
    long size = count * (20 + random.nextInt(8));
    long micros = time(number).toEpochMilli() * 1000;
    double least = random.nextInt(900);
    PartitionData day = new PartitionData(SPEC.partitionType());
    day.set(0, (int) Duration.ofMillis(micros / 1000).toDays());
    DataFile file =
        DataFiles.builder(SPEC)
            .withPath(file("data/" + files + ".parquet").location())
            .withPartition(day)
            .withFileSizeInBytes(size)
            .withMetrics(
                new Metrics(
                    count,
                    null,
                    Map.of(1, count, 2, count, 3, count),
                    Map.of(1, 0L, 2, 0L, 3, 0L),
                    Map.of(3, 0L),
                    bounds(rows, micros, least),
                    bounds(rows + count - 1, micros + 3_599_000_000L, least + 100)))
            .build();
    files++;
    rows += count;
    bytes += size;
    return file;
  }

  private static Map<Integer, ByteBuffer> bounds(long id, long micros, double amount) {
    return Map.of(
        1, Conversions.toByteBuffer(SCHEMA.findType(1), id),
        2, Conversions.toByteBuffer(SCHEMA.findType(2), micros),
        3, Conversions.toByteBuffer(SCHEMA.findType(3), amount));
  }

  private static Instant time(int number) {
    return START.plus(Duration.ofHours(number));
  }

  private RecordedFile file(String relative) {
    Path file = folder.resolve(relative);
    return new RecordedFile(TableIO.record(file), file);
  }
}
