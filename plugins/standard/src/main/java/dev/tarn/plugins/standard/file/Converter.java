package dev.tarn.plugins.standard.file;

import dev.tarn.engine.problem.Cancellation;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Applies the readings that a survey found to an input's rows, one after another. */
final class Converter implements AutoCloseable {
  private final Conversion conversion;
  private final int width;
  private final Cursor cursor;

  Converter(TextInput input, Findings findings, Cancellation cancellation) {
    this.conversion = new Conversion(input, findings.fields());
    this.width = findings.fields().size();
    this.cursor = new Cursor(input, cancellation);
  }

  /**
   * The next good row, with a cell for each field, or null at the end.
   *
   * @param rejects takes the bad rows before it
   * @throws Conversion.Surprise if a guess was wrong
   */
  @Nullable String @Nullable [] nextRow(Consumer<Reject> rejects) {
    for (Entry entry; (entry = next()) != null; ) {
      @Nullable String[] cells = new String[width];
      Reject reject = conversion.convert(entry, cursor::text, cells, true);
      if (reject == null) {
        return cells;
      }
      rejects.accept(reject);
    }
    return null;
  }

  /** The next bad row, or null at the end. Guesses play no part, since they reject nothing. */
  @Nullable Reject nextReject() {
    @Nullable String[] cells = new String[width];
    for (Entry entry; (entry = next()) != null; ) {
      Reject reject = conversion.convert(entry, cursor::text, cells, false);
      if (reject != null) {
        return reject;
      }
    }
    return null;
  }

  private @Nullable Entry next() {
    Entry entry;
    do {
      entry = cursor.next();
    } while (entry == null && cursor.nextFile());
    return entry;
  }

  @Override
  public void close() {
    cursor.close();
  }
}
