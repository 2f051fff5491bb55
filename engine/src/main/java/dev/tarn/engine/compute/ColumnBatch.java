package dev.tarn.engine.compute;

import java.util.Arrays;

/**
 * Rows as arrays of primitives, for Java to fill and DuckDB to read with no object for a row. A
 * column holds VARCHAR as UTF-8, or else a number: a BIGINT or INTEGER, a DECIMAL of up to 18
 * digits without its point, a DATE in days or a TIMESTAMP in microseconds.
 */
public final class ColumnBatch {
  private static final int FIRST_CAPACITY = 64;

  /** For text, where each row's bytes end. */
  final long[][] numbers;

  final long[][] nulls;
  final byte[][] texts;
  private final int[] textLengths;
  private int capacity = FIRST_CAPACITY;
  private int rows;

  public ColumnBatch(int columns) {
    numbers = new long[columns][FIRST_CAPACITY];
    nulls = new long[columns][FIRST_CAPACITY / Long.SIZE];
    texts = new byte[columns][0];
    textLengths = new int[columns];
  }

  public int rows() {
    return rows;
  }

  /** Sets a cell of the row that is being filled. */
  public void setNumber(int column, long value) {
    numbers[column][rows] = value;
  }

  public void setNull(int column) {
    numbers[column][rows] = textLengths[column];
    nulls[column][rows / Long.SIZE] |= 1L << rows;
  }

  /** Adds to a cell's text. Once whole it must be valid UTF-8, which DuckDB does not check. */
  public void addText(int column, byte[] bytes, int from, int to) {
    int start = textLengths[column];
    int end = start + to - from;
    if (end + Long.BYTES > texts[column].length) {
      texts[column] = Arrays.copyOf(texts[column], end + end / 2 + Long.BYTES);
    }
    System.arraycopy(bytes, from, texts[column], start, to - from);
    textLengths[column] = end;
    numbers[column][rows] = end;
  }

  /** A cell's number, also in the row that is being filled. */
  public long number(int column, int row) {
    return numbers[column][row];
  }

  public boolean isNull(int column, int row) {
    return (nulls[column][row / Long.SIZE] & (1L << row)) != 0;
  }

  /** Forgets the cells of the row that is being filled. */
  public void dropRow() {
    for (int column = 0; column < textLengths.length; column++) {
      nulls[column][rows / Long.SIZE] &= ~(1L << rows);
      if (textLengths[column] > 0) {
        textLengths[column] = rows == 0 ? 0 : (int) numbers[column][rows - 1];
      }
    }
  }

  /** Ends a row, every cell of which has been set. */
  public void endRow() {
    if (++rows == capacity) {
      capacity *= 2;
      Arrays.setAll(numbers, column -> Arrays.copyOf(numbers[column], capacity));
      Arrays.setAll(nulls, column -> Arrays.copyOf(nulls[column], capacity / Long.SIZE));
    }
  }

  /** Empties the batch and keeps its arrays. */
  public void clear() {
    rows = 0;
    Arrays.fill(textLengths, 0);
    for (long[] bits : nulls) {
      Arrays.fill(bits, 0);
    }
  }
}
