package dev.tarn.plugins.standard.file;

import java.util.Optional;

/** The pieces of one file, from a mark on. */
interface Pieces extends AutoCloseable {
  /** Moves to the next piece. There is one only if {@link #after} the last there was more. */
  Piece next();

  /** What follows the current piece. */
  Piece.Next after();

  /** The file's layout, if it is delimited. */
  Optional<CsvLayout> layout();

  /**
   * Takes a trail past the current piece's first entries.
   *
   * @param entries no fewer than at the last call for this piece
   */
  Mark pass(int entries, Trail trail);

  @Override
  void close();
}
