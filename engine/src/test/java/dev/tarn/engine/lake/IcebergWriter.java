package dev.tarn.engine.lake;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;

/** Writes the files of one partition with Iceberg's own writers, as another engine would. */
record IcebergWriter(Table table, PartitionSpec spec, StructLike partition) {
  record Place(DataFile file, long position) {}

  /** For a partition of the table's current spec. */
  static IcebergWriter of(Table table, Object... partition) {
    return new IcebergWriter(table, table.spec(), record(table.spec().partitionType(), partition));
  }

  static Record record(Types.StructType type, Object... values) {
    Record record = GenericRecord.create(type);
    for (int i = 0; i < values.length; i++) {
      record.set(i, values[i]);
    }
    return record;
  }

  DataFile data(Schema schema, List<Record> rows) throws IOException {
    DataWriter<Record> writer =
        Parquet.writeData(newFile())
            .schema(schema)
            .withSpec(spec)
            .withPartition(partition)
            .createWriterFunc(GenericParquetWriter::create)
            .build();
    try (writer) {
      writer.write(rows);
    }
    return writer.toDataFile();
  }

  DeleteFile equalityDeletes(Schema schema, List<Integer> fieldIds, List<Record> rows)
      throws IOException {
    EqualityDeleteWriter<Record> writer =
        Parquet.writeDeletes(newFile())
            .rowSchema(schema)
            .withSpec(spec)
            .withPartition(partition)
            .equalityFieldIds(fieldIds)
            .createWriterFunc(GenericParquetWriter::create)
            .buildEqualityWriter();
    try (writer) {
      writer.write(rows);
    }
    return writer.toDeleteFile();
  }

  DeleteFile positionDeletes(List<Place> places) throws IOException {
    PositionDeleteWriter<Record> writer =
        Parquet.writeDeletes(newFile())
            .withSpec(spec)
            .withPartition(partition)
            .buildPositionWriter();
    try (writer) {
      for (Place place : places) {
        writer.write(
            PositionDelete.<Record>create().set(place.file().location(), place.position()));
      }
    }
    return writer.toDeleteFile();
  }

  List<DeleteFile> vectors(List<Place> places) {
    BaseDVFileWriter writer =
        new BaseDVFileWriter(
            OutputFileFactory.builderFor(table, 1, 1).format(FileFormat.PUFFIN).build(), _ -> null);
    try (writer) {
      places.forEach(
          place -> writer.delete(place.file().location(), place.position(), spec, partition));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return writer.result().deleteFiles();
  }

  private OutputFile newFile() {
    return table.io().newOutputFile(table.location() + "/data/" + UUID.randomUUID() + ".parquet");
  }
}
