package dev.tarn.engine.stream.window;

/**
 * Rows of one key that are put into windows together: either one row, or rows of one slice of time
 * that all come before any window of theirs closes. One object stands for each piece in turn.
 */
final class Piece {
  final Content content;
  Key key = new Key(new Object[0]);

  /** The place of its first row. */
  long place;

  long earliest;
  long latest;

  Piece(Content content) {
    this.content = content;
  }

  long size() {
    return Math.abs(content.rows);
  }
}
