package dev.tarn.engine.stream.window;

import dev.tarn.engine.stream.window.Slot.Fold;
import java.nio.LongBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is known of some rows: how many stand, and their totals or else the pieces they are kept in.
 */
final class Content {
  private final Fold[] folds;
  final long[] totals;
  long rows;
  private @Nullable Longs pieces;

  Content(Fold[] folds) {
    this.folds = folds;
    this.totals = new long[folds.length];
    for (int i = 0; i < folds.length; i++) {
      totals[i] = folds[i].neutral;
    }
  }

  /** Another, of no rows. */
  Content blank() {
    return new Content(folds);
  }

  Longs pieces() {
    if (pieces == null) {
      pieces = new Longs();
    }
    return pieces;
  }

  void add(Content other) {
    rows += other.rows;
    for (int i = 0; i < totals.length; i++) {
      totals[i] = folds[i].apply(totals[i], other.totals[i]);
    }
    if (other.pieces != null) {
      pieces().addAll(other.pieces);
    }
  }

  /** Takes out rows that were added. If that cannot be done exactly it says so, and is spoilt. */
  boolean subtract(Content other) {
    rows -= other.rows;
    for (int i = 0; i < totals.length; i++) {
      if (folds[i] == Fold.SUM) {
        totals[i] -= other.totals[i];
      } else if (folds[i] == Fold.FLOAT_SUM
          || (totals[i] == other.totals[i] && totals[i] != folds[i].neutral)) {
        return false;
      }
    }
    return other.pieces == null;
  }

  /** The content as it is now, which must not be added to. */
  Content snapshot() {
    Content snapshot = blank();
    snapshot.rows = rows;
    System.arraycopy(totals, 0, snapshot.totals, 0, totals.length);
    snapshot.pieces = pieces == null ? null : pieces.snapshot();
    return snapshot;
  }

  void write(Longs out) {
    out.add(rows);
    for (long total : totals) {
      out.add(total);
    }
    out.add(pieces == null ? 0 : pieces.size());
    if (pieces != null) {
      out.addAll(pieces);
    }
  }

  /** Reads what {@link #write} wrote, the totals with {@code totals}. */
  static Content read(LongBuffer in, Fold[] folds, Function<LongBuffer, long[]> totals) {
    Content content = new Content(folds);
    content.rows = in.get();
    System.arraycopy(totals.apply(in), 0, content.totals, 0, folds.length);
    for (long left = in.get(); left > 0; left--) {
      content.pieces().add(in.get());
    }
    return content;
  }
}
