package dev.tarn.engine.stream.window;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.stream.window.Slot.Fold;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;

/** A step's pieces, in the order of their places. */
final class Pieces {
  /** The columns after the key and before the totals. */
  static final List<String> FIELDS =
      List.of("place", "earliest", "latest", "size", "sign", "id", "behind");

  private static final int PLACE = 0;
  private static final int EARLIEST = 1;
  private static final int LATEST = 2;
  private static final int SIZE = 3;
  private static final int SIGN = 4;
  private static final int ID = 5;
  private static final int BEHIND = 6;

  private final Fold[] folds;
  private final boolean keepsRows;
  private final Key[] keys;
  private final long[][] columns;
  private int size;

  /** Reads rows that have a key, the {@link #FIELDS} and the totals. */
  Pieces(Measures measures, Session session, Workbench.Held rows) {
    folds = measures.totals().folds();
    keepsRows = measures.kept().isPresent();
    keys = new Key[Math.toIntExact(rows.count())];
    columns = new long[FIELDS.size() + folds.length][keys.length];
    session.chunks(rows.rows(), rows.count(), chunk -> read(chunk, measures.keys()));
  }

  /** Whether rows that must be taken singly share a piece, because they share a place. */
  boolean hasTies() {
    return IntStream.range(0, size).anyMatch(i -> columns[BEHIND][i] == 1 && columns[SIZE][i] > 1);
  }

  /** Visits each piece's key and earliest time. */
  void forEachStart(ObjLongConsumer<Key> visitor) {
    for (int i = 0; i < size; i++) {
      visitor.accept(keys[i], columns[EARLIEST][i]);
    }
  }

  void forEach(Consumer<Piece> visitor) {
    long[] order = new long[size];
    int shift = Integer.SIZE - Integer.numberOfLeadingZeros(size);
    Arrays.setAll(order, i -> Math.multiplyExact(columns[PLACE][i], 1L << shift) + i);
    Arrays.sort(order);
    Piece piece = new Piece(new Content(folds));
    for (long entry : order) {
      int i = (int) (entry & ((1L << shift) - 1));
      if (keepsRows) {
        piece = new Piece(new Content(folds));
        piece.content.pieces().add(columns[ID][i]);
      }
      long sign = columns[SIGN][i];
      piece.key = keys[i];
      piece.place = columns[PLACE][i];
      piece.earliest = columns[EARLIEST][i];
      piece.latest = columns[LATEST][i];
      piece.content.rows = sign * columns[SIZE][i];
      for (int slot = 0; slot < folds.length; slot++) {
        piece.content.totals[slot] = sign * columns[FIELDS.size() + slot][i];
      }
      visitor.accept(piece);
    }
  }

  private void read(DuckDBDataChunkReader chunk, Keys format) {
    Key[] read = format.read(chunk);
    System.arraycopy(read, 0, keys, size, read.length);
    for (int column = 0; column < columns.length; column++) {
      DuckDBReadableVector vector = chunk.vector((long) format.size() + column);
      Fold fold = column < FIELDS.size() ? Fold.SUM : folds[column - FIELDS.size()];
      long[] values = columns[column];
      if (fold.isFloat()) {
        double neutral = Double.longBitsToDouble(fold.neutral);
        for (int row = 0; row < read.length; row++) {
          values[size + row] = Double.doubleToLongBits(vector.getDouble(row, neutral));
        }
      } else {
        for (int row = 0; row < read.length; row++) {
          values[size + row] = vector.getLong(row, fold.neutral);
        }
      }
    }
    size += read.length;
  }
}
