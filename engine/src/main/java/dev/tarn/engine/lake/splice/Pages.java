package dev.tarn.engine.lake.splice;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;

/** Compresses the pages of one new chunk. */
final class Pages {
  private final int level;
  private final ByteArrayOutputStream out;
  private final Set<Encoding> encodings = new TreeSet<>(Set.of(Encoding.PLAIN, Encoding.RLE));
  private int dictionaryBytes;
  private long plainBytes;
  private long rows;

  Pages(int level, int expectedBytes) {
    this.level = level;
    this.out = new ByteArrayOutputStream(expectedBytes);
  }

  /** Must come first, if at all. */
  void dictionary(int words, byte[] page) throws IOException {
    write(
        new PageHeader()
            .setType(PageType.DICTIONARY_PAGE)
            .setDictionary_page_header(new DictionaryPageHeader(words, Encoding.PLAIN)),
        page);
    dictionaryBytes = out.size();
  }

  void data(int count, Encoding encoding, byte[] page) throws IOException {
    write(
        new PageHeader()
            .setType(PageType.DATA_PAGE)
            .setData_page_header(new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE)),
        page);
    encodings.add(encoding);
    rows += count;
  }

  Chunk chunk(SchemaElement column, Statistics statistics) {
    return new Chunk(
        new ColumnMetaData(
                requireNonNull(column.getType()),
                List.copyOf(encodings),
                List.of(requireNonNull(column.getName())),
                CompressionCodec.ZSTD,
                rows,
                plainBytes,
                out.size(),
                0)
            .setStatistics(statistics),
        out.toByteArray(),
        dictionaryBytes);
  }

  /** A number of at most eight bits, {@code count} times, as Parquet encodes levels and indexes. */
  static byte[] run(int count, int number) throws IOException {
    ByteArrayOutputStream run = new ByteArrayOutputStream();
    org.apache.parquet.bytes.BytesUtils.writeUnsignedVarInt(count << 1, run);
    run.write(number);
    return run.toByteArray();
  }

  private void write(PageHeader header, byte[] page) throws IOException {
    byte[] packed = new byte[Math.toIntExact(Zstd.compressBound(page.length))];
    int length =
        (int) Zstd.compressByteArray(packed, 0, packed.length, page, 0, page.length, level);
    int before = out.size();
    Util.writePageHeader(
        header.setUncompressed_page_size(page.length).setCompressed_page_size(length), out);
    plainBytes += out.size() - before + page.length;
    out.write(packed, 0, length);
  }
}
