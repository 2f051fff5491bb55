package dev.tarn.engine.lake.splice;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.RandomAccessFile;
import org.apache.parquet.format.ColumnMetaData;

/**
 * One column of one row group, apart from any file.
 *
 * @param dictionaryBytes the length of its first page if that is a dictionary; otherwise 0
 */
@SuppressWarnings("ArrayRecordComponent") // Pages are large, and are never compared.
record Chunk(ColumnMetaData column, byte[] pages, long dictionaryBytes) {
  static Chunk read(RandomAccessFile file, ColumnMetaData column) throws IOException {
    long start =
        column.isSetDictionary_page_offset()
            ? column.getDictionary_page_offset()
            : column.getData_page_offset();
    byte[] pages = new byte[Math.toIntExact(column.getTotal_compressed_size())];
    file.seek(start);
    file.readFully(pages);
    return new Chunk(column, pages, column.getData_page_offset() - start);
  }

  /** What a footer says of it when it lies at {@code offset}. Its bloom filter is left behind. */
  ColumnMetaData at(long offset) {
    ColumnMetaData placed =
        new ColumnMetaData(
                requireNonNull(column.getType()),
                requireNonNull(column.getEncodings()),
                requireNonNull(column.getPath_in_schema()),
                requireNonNull(column.getCodec()),
                column.getNum_values(),
                column.getTotal_uncompressed_size(),
                pages.length,
                offset + dictionaryBytes)
            .setStatistics(column.getStatistics());
    return dictionaryBytes > 0 ? placed.setDictionary_page_offset(offset) : placed;
  }
}
