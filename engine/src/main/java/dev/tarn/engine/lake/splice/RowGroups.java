package dev.tarn.engine.lake.splice;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Writes a Parquet file from chunks that are ready. */
final class RowGroups implements AutoCloseable {
  private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  private final OutputStream out;
  private final List<RowGroup> groups = new ArrayList<>();
  private long offset = MAGIC.length;

  RowGroups(Path file) throws IOException {
    out = new BufferedOutputStream(Files.newOutputStream(file));
    out.write(MAGIC);
  }

  /** Takes a chunk for each column. */
  void add(List<Chunk> chunks) throws IOException {
    List<ColumnChunk> columns = new ArrayList<>();
    long start = offset;
    long plainBytes = 0;
    for (Chunk chunk : chunks) {
      columns.add(new ColumnChunk(0).setMeta_data(chunk.at(offset)));
      out.write(chunk.pages());
      offset += chunk.pages().length;
      plainBytes += chunk.column().getTotal_uncompressed_size();
    }
    groups.add(
        new RowGroup(columns, plainBytes, chunks.getFirst().column().getNum_values())
            .setFile_offset(start)
            .setTotal_compressed_size(offset - start));
  }

  /** Writes {@code footer} with the row groups, and returns the number of rows. */
  long finish(FileMetaData footer) throws IOException {
    long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer.setRow_groups(groups).setNum_rows(rows), bytes);
    bytes.writeTo(out);
    BytesUtils.writeIntLittleEndian(out, bytes.size());
    out.write(MAGIC);
    return rows;
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
