package dev.tarn.engine.lake.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tarn.engine.lake.io.Damage;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.table.ColumnStatistics;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.Manifest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.InternalData;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * Reads a manifest's rows as they lie in the file. Iceberg's own reader hides each entry's status
 * and snapshot, and skips those of deleted files.
 */
final class EntryReader {
  private static final int PATH_COLUMN = MetadataColumns.DELETE_FILE_PATH.fieldId();
  private static final List<NestedField> OUTLINE =
      List.of(DataFile.CONTENT, DataFile.FILE_PATH, DataFile.RECORD_COUNT, DataFile.FILE_SIZE);
  private static final List<NestedField> OF_DELETES =
      List.of(
          DataFile.REFERENCED_DATA_FILE,
          DataFile.CONTENT_OFFSET,
          DataFile.CONTENT_SIZE,
          DataFile.LOWER_BOUNDS,
          DataFile.UPPER_BOUNDS);
  private static final List<NestedField> STATISTICS =
      List.of(
          DataFile.LOWER_BOUNDS,
          DataFile.UPPER_BOUNDS,
          DataFile.VALUE_COUNTS,
          DataFile.NULL_VALUE_COUNTS,
          DataFile.NAN_VALUE_COUNTS,
          DataFile.COLUMN_SIZES);

  private final Manifest manifest;
  private final TableIO io;
  private final Specs specs;
  private final PartitionSpec spec;
  private final Map<List<Optional<Object>>, FileEntry.Partition> partitions = new HashMap<>();

  EntryReader(Manifest manifest, TableIO io, Specs specs) {
    this.manifest = manifest;
    this.io = io;
    this.specs = specs;
    this.spec = specs.spec(manifest.spec());
  }

  List<FileEntry> entries() {
    List<NestedField> fields = new ArrayList<>(OUTLINE);
    if (manifest.holdsDeletes()) {
      fields.addAll(OF_DELETES);
    }
    if (spec.isPartitioned()) {
      fields.add(
          NestedField.required(
              DataFile.PARTITION_ID, DataFile.PARTITION_NAME, spec.partitionType()));
    }
    List<FileEntry> entries = new ArrayList<>();
    read(fields, (row, file) -> entries.add(entry(row, file)));
    return List.copyOf(entries);
  }

  /** Every column of the entry at a place. */
  List<ColumnStatistics> statistics(int place) {
    List<ColumnStatistics> columns = new ArrayList<>();
    int[] seen = {0};
    read(
        STATISTICS,
        (_, file) -> {
          if (seen[0]++ == place) {
            TreeSet<Integer> ids = new TreeSet<>();
            STATISTICS.forEach(field -> ids.addAll(byColumn(file, field).keySet()));
            ids.forEach(id -> schemaWith(id).ifPresent(it -> columns.add(column(file, it, id))));
          }
        });
    return columns;
  }

  /** One column of every entry. */
  List<Optional<ColumnStatistics>> statistics(String name) {
    Schema schema = specs.metadata().schema();
    Optional<Integer> id =
        Optional.ofNullable(schema.caseInsensitiveFindField(name)).map(NestedField::fieldId);
    List<Optional<ColumnStatistics>> all = new ArrayList<>();
    read(
        STATISTICS,
        (_, file) ->
            all.add(
                id.map(found -> column(file, schema, found))
                    .filter(it -> it.values().isPresent() || it.lower().isPresent())));
    return all;
  }

  private void read(List<NestedField> fileFields, BiConsumer<Record, Record> visitor) {
    Path file = io.intact(manifest.path(), manifest.bytes());
    Schema projection =
        new Schema(
            NestedField.required(0, "status", Types.IntegerType.get()),
            NestedField.optional(1, "snapshot_id", Types.LongType.get()),
            NestedField.optional(3, "sequence_number", Types.LongType.get()),
            NestedField.required(2, "data_file", Types.StructType.of(fileFields)));
    try (CloseableIterable<Record> rows =
        InternalData.read(FileFormat.AVRO, io.newInputFile(manifest.path()))
            .project(projection)
            .build()) {
      rows.forEach(row -> visitor.accept(row, row.get(3, Record.class)));
    } catch (IOException | RuntimeException e) {
      throw Damage.of(file, e);
    }
  }

  private FileEntry entry(Record row, Record file) {
    Long offset = (Long) value(file, DataFile.CONTENT_OFFSET);
    int content = (Integer) requireNonNullElse(value(file, DataFile.CONTENT), 0);
    FileEntry.Kind kind =
        content == FileContent.DATA.id()
            ? FileEntry.Kind.DATA
            : content == FileContent.EQUALITY_DELETES.id()
                ? FileEntry.Kind.EQUALITY_DELETES
                : offset == null ? FileEntry.Kind.POSITION_DELETES : FileEntry.Kind.DELETION_VECTOR;
    return new FileEntry(
        String.valueOf(value(file, DataFile.FILE_PATH)),
        requireNonNullElse(offset, 0L),
        kind,
        switch (row.get(0, Integer.class)) {
          case 0 -> FileEntry.Status.EXISTING;
          case 1 -> FileEntry.Status.ADDED;
          default -> FileEntry.Status.DELETED;
        },
        requireNonNullElse(row.get(1, Long.class), manifest.addedBy().orElse(0)),
        requireNonNullElse(row.get(2, Long.class), manifest.sequence()),
        partition((StructLike) file.getField(DataFile.PARTITION_NAME)),
        (Long) file.getField(DataFile.RECORD_COUNT.name()),
        (Long)
            requireNonNullElse(
                value(file, DataFile.CONTENT_SIZE), file.getField(DataFile.FILE_SIZE.name())),
        kind == FileEntry.Kind.DATA || kind == FileEntry.Kind.EQUALITY_DELETES
            ? Optional.empty()
            : dataFile(file));
  }

  /** A file of positions may name its data file only through the bounds of its path column. */
  private static Optional<String> dataFile(Record file) {
    Object lower = byColumn(file, DataFile.LOWER_BOUNDS).get(PATH_COLUMN);
    return Optional.ofNullable(value(file, DataFile.REFERENCED_DATA_FILE))
        .or(
            () ->
                Optional.ofNullable(lower)
                    .filter(it -> it.equals(byColumn(file, DataFile.UPPER_BOUNDS).get(PATH_COLUMN)))
                    .map(it -> UTF_8.decode(((ByteBuffer) it).duplicate())))
        .map(Object::toString);
  }

  private FileEntry.Partition partition(@Nullable StructLike tuple) {
    List<Optional<Object>> values = new ArrayList<>();
    for (int i = 0; tuple != null && i < tuple.size(); i++) {
      values.add(Optional.ofNullable(tuple.get(i, Object.class)));
    }
    return partitions.computeIfAbsent(
        values,
        _ ->
            new FileEntry.Partition(
                spec.specId(),
                spec.fields().stream().limit(values.size()).map(PartitionField::name).toList(),
                IntStream.range(0, values.size())
                    .mapToObj(i -> Values.partition(spec, i, values.get(i).orElse(null)))
                    .toList()));
  }

  private Optional<Schema> schemaWith(int id) {
    return Stream.of(
            List.of(specs.metadata().schema()),
            specs.metadata().schemas().reversed(),
            List.of(new Schema(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS)))
        .flatMap(List::stream)
        .filter(schema -> schema.findField(id) != null)
        .findFirst();
  }

  private static ColumnStatistics column(Record file, Schema schema, int id) {
    return new ColumnStatistics(
        schema.findColumnName(id),
        Values.bound(
            schema.findType(id), (ByteBuffer) byColumn(file, DataFile.LOWER_BOUNDS).get(id)),
        Values.bound(
            schema.findType(id), (ByteBuffer) byColumn(file, DataFile.UPPER_BOUNDS).get(id)),
        count(file, DataFile.VALUE_COUNTS, id),
        count(file, DataFile.NULL_VALUE_COUNTS, id),
        count(file, DataFile.NAN_VALUE_COUNTS, id),
        count(file, DataFile.COLUMN_SIZES, id));
  }

  private static Optional<Long> count(Record file, NestedField field, int id) {
    return Optional.ofNullable((Long) byColumn(file, field).get(id));
  }

  @SuppressWarnings("unchecked") // Each of these fields maps field ids to values.
  private static Map<Integer, Object> byColumn(Record file, NestedField field) {
    return (Map<Integer, Object>) requireNonNullElse(value(file, field), Map.of());
  }

  private static @Nullable Object value(Record file, NestedField field) {
    return file.getField(field.name());
  }
}
