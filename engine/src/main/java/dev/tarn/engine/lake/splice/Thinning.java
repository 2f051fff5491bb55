package dev.tarn.engine.lake.splice;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * Takes rows out of a chunk. Nothing of them stays: not in its dictionary, and not in its bounds,
 * from which other engines answer {@code min} and {@code max}.
 */
final class Thinning {
  private final Chunk stored;
  private final BitSet dead;
  private final int level;
  private final PlainValues values;
  private final boolean wasOptional;
  private final boolean isOptional;
  private final boolean hadNulls;
  private final List<Page> pages = new ArrayList<>();
  private final SchemaElement column;
  private final BitSet unused = new BitSet();
  private byte[] dictionary = new byte[0];
  private int words;
  private long nulls;

  /**
   * What is left of a data page.
   *
   * @param levels which rows are NULL, encoded
   * @param plain its values, unless they are {@code indexes} into the dictionary
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Page(int rows, Encoding encoding, byte[] levels, byte[] plain, int[] indexes) {}

  /**
   * Gives the chunk definition levels if it is to be {@code optional}, as it must if it has any.
   */
  Thinning(Chunk stored, SchemaElement column, boolean optional, BitSet dead, int level) {
    this.wasOptional = Splice.isOptional(column);
    this.isOptional = optional;
    this.stored = stored;
    this.dead = dead;
    this.level = level;
    this.values = new PlainValues(column);
    this.hadNulls = requireNonNull(stored.column().getStatistics()).getNull_count() > 0;
    this.column = column;
  }

  Chunk run() throws IOException {
    read();
    int[] renumbered = new int[words];
    int kept = 0;
    for (int word = unused.nextClearBit(0); word < words; word = unused.nextClearBit(word + 1)) {
      renumbered[word] = kept++;
    }
    Pages out = new Pages(level, stored.pages().length + 1024);
    if (kept > 0) {
      out.dictionary(kept, values.without(dictionary, 0, words, unused));
    }
    int width = Math.max(1, BytesUtils.getWidthFromMaxInt(Math.max(0, kept - 1)));
    for (Page page : pages) {
      Encoding encoding = page.indexes().length > 0 ? page.encoding() : Encoding.PLAIN;
      byte[] body = page.plain();
      if (page.indexes().length > 0) {
        Arrays.setAll(page.indexes(), i -> renumbered[page.indexes()[i]]);
        body = encode(page.indexes(), width);
      }
      ByteBuffer whole =
          ByteBuffer.allocate(
                  (isOptional ? Integer.BYTES + page.levels().length : 0)
                      + (encoding == Encoding.PLAIN ? 0 : 1)
                      + body.length)
              .order(ByteOrder.LITTLE_ENDIAN);
      if (isOptional) {
        whole.putInt(page.levels().length).put(page.levels());
      }
      if (encoding != Encoding.PLAIN) {
        whole.put((byte) width);
      }
      out.data(page.rows(), encoding, whole.put(body).array());
    }
    return out.chunk(column, values.bounds().setNull_count(nulls));
  }

  private void read() throws IOException {
    byte[] bytes = stored.pages();
    ByteArrayInputStream in = new ByteArrayInputStream(bytes);
    for (int row = 0; in.available() > 0; ) {
      PageHeader header = Util.readPageHeader(in);
      byte[] page = new byte[header.getUncompressed_page_size()];
      Zstd.decompressByteArray(
          page,
          0,
          page.length,
          bytes,
          bytes.length - in.available(),
          header.getCompressed_page_size());
      in.skipNBytes(header.getCompressed_page_size());
      if (header.getType() == PageType.DICTIONARY_PAGE) {
        dictionary = page;
        words = requireNonNull(header.getDictionary_page_header()).getNum_values();
        unused.set(0, words);
      } else {
        DataPageHeader data =
            requireNonNull(header.getData_page_header(), "it has a page of an unknown kind");
        thin(page, data, dead.get(row, row + data.getNum_values()));
        row += data.getNum_values();
      }
    }
  }

  private void thin(byte[] page, DataPageHeader header, BitSet deadRows) throws IOException {
    int count = header.getNum_values();
    int rows = count - deadRows.cardinality();
    if (rows == 0) {
      return;
    }
    int start = wasOptional ? Integer.BYTES + BytesUtils.readIntLittleEndian(page, 0) : 0;
    BitSet deadValues = deadRows;
    byte[] levels;
    if (hadNulls) {
      int[] present = decode(page, Integer.BYTES, 1, count, new BitSet());
      deadValues = new BitSet();
      count = 0;
      for (int row = 0; row < present.length; row++) {
        if (present[row] == 1) {
          deadValues.set(count++, deadRows.get(row));
        }
      }
      nulls += rows - (count - deadValues.cardinality());
      levels = encode(decode(page, Integer.BYTES, 1, present.length, deadRows), 1);
    } else {
      levels = Pages.run(rows, 1);
    }
    Encoding encoding = requireNonNull(header.getEncoding());
    if (encoding == Encoding.PLAIN || count == 0) {
      pages.add(
          new Page(
              rows, encoding, levels, values.without(page, start, count, deadValues), new int[0]));
    } else {
      int[] indexes = decode(page, start + 1, page[start], count, deadValues);
      for (int index : indexes) {
        if (unused.get(index)) {
          unused.clear(index);
        }
      }
      pages.add(new Page(rows, encoding, levels, new byte[0], indexes));
    }
  }

  private static int[] decode(byte[] page, int start, int width, int count, BitSet skipped)
      throws IOException {
    var decoder =
        new RunLengthBitPackingHybridDecoder(
            width, new ByteArrayInputStream(page, start, page.length - start));
    int[] numbers = new int[count - skipped.cardinality()];
    for (int i = 0, kept = 0; i < count; i++) {
      int number = decoder.readInt();
      if (!skipped.get(i)) {
        numbers[kept++] = number;
      }
    }
    return numbers;
  }

  private static byte[] encode(int[] numbers, int width) throws IOException {
    try (var encoder =
        new RunLengthBitPackingHybridEncoder(
            width, 1 << 12, 1 << 20, HeapByteBufferAllocator.getInstance())) {
      for (int number : numbers) {
        encoder.writeInt(number);
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      encoder.toBytes().writeAllTo(bytes);
      return bytes.toByteArray();
    }
  }
}
