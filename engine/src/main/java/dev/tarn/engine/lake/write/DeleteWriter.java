package dev.tarn.engine.lake.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.MetadataColumns.DELETE_FILE_PATH;
import static org.apache.iceberg.MetadataColumns.DELETE_FILE_POS;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.io.Checksum;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.io.ParquetFooter;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.schema.WriteSettings;
import dev.tarn.engine.lake.splice.PositionFile;
import dev.tarn.engine.lake.write.ParquetCopy.Written;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.deletes.DVFileWriter;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;

/** Writes a table's delete files, and describes them for Iceberg. */
public final class DeleteWriter {
  private final Session session;
  private final TableMetadata table;
  private final TableIO io;
  private final NewFiles newFiles;

  public DeleteWriter(Session session, TableMetadata table, TableIO io, NewFiles newFiles) {
    this.session = session;
    this.table = table;
    this.io = io;
    this.newFiles = newFiles;
  }

  /**
   * Writes a delete of every older row that has one of the query's keys, in any partition.
   *
   * @param spec one of the table's that has no fields
   */
  public DeleteFile keys(List<NestedField> key, PartitionSpec spec, String query) {
    Written written = copy(key).whole(query, scratch().resolve("keys.parquet"));
    Metrics metrics =
        new FileMetrics(table).of(ParquetFooter.read(written.file()).groups(), Map.of());
    return adopt(written, spec)
        .ofEqualityDeletes(key.stream().mapToInt(NestedField::fieldId).toArray())
        .withMetrics(metrics)
        .build();
  }

  /**
   * Writes positions that are deleted from each data file, as the table's format has it written.
   */
  public List<DeleteFile> of(Map<DataFile, BitSet> deleted) {
    if (deleted.isEmpty()) {
      return List.of();
    }
    return table.formatVersion() >= 3 ? vectors(deleted) : positions(deleted);
  }

  /** Writes a deletion vector for each data file, with all that is deleted from it. */
  private List<DeleteFile> vectors(Map<DataFile, BitSet> deleted) {
    String path = io.recorded("data/" + UUID.randomUUID() + "-deletes.puffin");
    DVFileWriter writer =
        Deletes.writeDVs(
            EncryptedFiles.plainAsEncryptedOutput(io.writingTo(newFiles).newOutputFile(path)),
            _ -> null);
    try (writer) {
      deleted.forEach(
          (file, positions) -> {
            PositionDeleteIndex index = Deletes.toPositionIndex(CloseableIterable.empty());
            positions.stream().forEach(index::delete);
            writer.delete(file.location(), index, table.spec(file.specId()), file.partition());
          });
    } catch (IOException e) {
      throw TarnException.cannot("write " + io.real(path), e);
    }
    return writer.result().deleteFiles();
  }

  /** Writes a file of position deletes for each data file. */
  private List<DeleteFile> positions(Map<DataFile, BitSet> deleted) {
    Path file = scratch().resolve("positions.parquet");
    List<DeleteFile> written = new ArrayList<>();
    deleted.forEach(
        (data, positions) -> {
          PositionFile.write(file, data.location(), positions);
          written.add(
              positionFile(
                  new Written(
                      file, positions.cardinality(), file.toFile().length(), Map.of(), Map.of()),
                  data));
        });
    return written;
  }

  /** Writes one file of position deletes from a query of their two columns, in no partition. */
  public DeleteFile positions(String query) {
    Written written =
        copy(List.of(DELETE_FILE_PATH, DELETE_FILE_POS))
            .whole(query, scratch().resolve("positions.parquet"));
    return adopt(written, PartitionSpec.unpartitioned())
        .ofPositionDeletes()
        .withRecordCount(written.rows())
        .build();
  }

  /** Older readers tell from the bounds of the path that the deletes are of one file. */
  private DeleteFile positionFile(Written written, DataFile data) {
    Map<Integer, ByteBuffer> bounds =
        Map.of(DELETE_FILE_PATH.fieldId(), ByteBuffer.wrap(data.location().getBytes(UTF_8)));
    return adopt(written, table.spec(data.specId()))
        .ofPositionDeletes()
        .withPartition(data.partition())
        .withReferencedDataFile(data.location())
        .withMetrics(new Metrics(written.rows(), null, null, null, null, bounds, bounds))
        .build();
  }

  private ParquetCopy copy(List<NestedField> fields) {
    return new ParquetCopy(session, WriteSettings.of(table.properties()), fields, false);
  }

  private Path scratch() {
    return newFiles.scratchFolder(io.folder().resolve("data"));
  }

  private FileMetadata.Builder adopt(Written written, PartitionSpec spec) {
    String name = "data/" + UUID.randomUUID() + "-deletes" + Checksum.ending(written.file());
    newFiles.move(written.file(), io.folder().resolve(name));
    return FileMetadata.deleteFileBuilder(spec)
        .withPath(io.recorded(name))
        .withFormat(FileFormat.PARQUET)
        .withFileSizeInBytes(written.bytes());
  }
}
