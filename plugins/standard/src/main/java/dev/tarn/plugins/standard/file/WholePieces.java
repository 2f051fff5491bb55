package dev.tarn.plugins.standard.file;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.io.EOFException;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The pieces of a compressed file or a JSON document, which can be read only from the start. */
final class WholePieces implements Pieces {
  private static final int CHARACTERS = 1 << 20;

  private final InputFile file;
  private final Supplier<Piece> blanks;
  private final Cursor cursor;
  private long before;
  private int current;
  private Piece.Next after = Piece.Next.MORE;

  /** {@code input} has the one file. */
  WholePieces(TextInput input, Mark mark, Supplier<Piece> blanks, Cancellation cancellation) {
    this.file = input.files().getFirst();
    this.blanks = blanks;
    this.cursor = new Cursor(input, cancellation);
    cursor.nextFile();
    while (before < mark.passed() && cursor.next() != null) {
      before++;
    }
  }

  /**
   * Reads a file to its end to see whether it is whole.
   *
   * @param isComplete whether nobody is writing it, so that a fault is no sign of its being cut off
   */
  static boolean isWhole(TextInput input, boolean isComplete, Cancellation cancellation) {
    InputFile file = input.files().getFirst();
    try (Cursor cursor = new Cursor(input, cancellation)) {
      if (input.format() == FileFormat.JSON) {
        cursor.nextFile();
        while (cursor.next() != null) {
          cancellation.check();
        }
      } else {
        input.reading(file, () -> file.unpack(cancellation));
      }
      return true;
    } catch (TarnException e) {
      cancellation.check();
      if (isComplete && !isCutOff(e.getCause())) {
        throw e;
      }
      return false;
    }
  }

  private static boolean isCutOff(@Nullable Throwable cause) {
    return cause instanceof EOFException
        || (cause instanceof IOException
            && String.valueOf(cause.getMessage())
                .matches("(?s)(Not enough input bytes|Unexpected end-of-input).*"));
  }

  @Override
  public Piece next() {
    before += current;
    Piece piece = blanks.get();
    piece.clear(0);
    Entry entry = null;
    for (int read = 0;
        read < CHARACTERS && !piece.hasSample() && (entry = cursor.next()) != null;
        read += cursor.text().length() + 1) {
      piece.add(entry, cursor::text, 0);
    }
    current = piece.entries();
    after =
        piece.isSurprised()
            ? Piece.Next.SURPRISE
            : entry == null ? Piece.Next.END : Piece.Next.MORE;
    return piece;
  }

  @Override
  public Piece.Next after() {
    return after;
  }

  @Override
  public Optional<CsvLayout> layout() {
    return cursor.layout();
  }

  @Override
  public Mark pass(int entries, Trail trail) {
    if (before + entries > 0) {
      trail.readTo(file.size());
    }
    return Mark.at(trail, before + entries, 0, 0);
  }

  @Override
  public void close() {
    cursor.close();
  }
}
