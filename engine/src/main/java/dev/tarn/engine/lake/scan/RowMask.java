package dev.tarn.engine.lake.scan;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/**
 * The condition that skips rows by position: a look-up in one constant string of bits. An anti join
 * would cost as much, and lose the rows' order.
 */
final class RowMask {
  /** The most rows that one mask covers, since DuckDB counts bits in an integer. */
  static final long MAX_ROWS = 2_000_000_000;

  /** A gap of this many empty bytes is shorter as a count than written out. */
  private static final int LONG_GAP = 512;

  private RowMask() {}

  /** The bits that a file takes in a mask. */
  static long bits(FileQuery.Part part) {
    return part.skipped().isEmpty() ? 0 : Math.ceilDiv(part.file().recordCount(), 8) * 8;
  }

  /** A WHERE clause over {@code read_parquet} of these files; empty if no row is skipped. */
  static String where(List<FileQuery.Part> parts) {
    byte[] mask = new byte[(int) (parts.stream().mapToLong(RowMask::bits).sum() / 8)];
    if (mask.length == 0) {
      return "";
    }
    List<String> offsets = new ArrayList<>();
    int offset = 0;
    for (FileQuery.Part part : parts) {
      offsets.add(part.skipped().isEmpty() ? "NULL" : Long.toString(8L * offset));
      byte[] skipped = part.skipped().toByteArray();
      for (int i = 0; i < skipped.length; i++) {
        // DuckDB counts from a byte's highest bit.
        mask[offset + i] = (byte) (Integer.reverse(skipped[i]) >>> 24);
      }
      offset += (int) (bits(part) / 8);
    }
    return " WHERE get_bit(CAST(%s AS BIT), CAST(%s + file_row_number AS INTEGER)) IS DISTINCT FROM 1"
        .formatted(blob(mask), FileQuery.byFile(offsets, FileQuery.INDEX_IN_RUN));
  }

  private static String blob(byte[] bytes) {
    StringJoiner pieces = new StringJoiner(", ", "unhex(concat(", "))");
    int written = 0;
    int gap = 0;
    for (int i = 0; i <= bytes.length; i++) {
      if (i < bytes.length && bytes[i] == 0) {
        gap++;
        continue;
      }
      if (gap >= LONG_GAP) {
        pieces.add(hex(bytes, written, i - gap)).add("repeat('00', " + gap + ")");
        written = i;
      }
      gap = 0;
    }
    return pieces.add(hex(bytes, written, bytes.length)).toString();
  }

  private static String hex(byte[] bytes, int from, int to) {
    return "'" + HexFormat.of().formatHex(bytes, from, to) + "'";
  }
}
