package dev.tarn.plugins.standard.file;

/** Reads a row that is spelt in the plainest way straight from its bytes, which are UTF-8. */
interface PlainReader {
  /** How many bytes after a row's line end may be looked at. */
  int LOOK_AHEAD = 32;

  /** In place of a position: the bytes are not plain. */
  int NOT_PLAIN = -1;

  /**
   * Sets the cells of a batch's next row, and returns the position after its line end. If it is not
   * plain, some cells may have been set.
   *
   * @param end the position after a line feed, beyond which no bytes are known
   */
  int row(byte[] bytes, int start, int end);

  /** Whether it is certain that each row so far has been one line. */
  default boolean keptToLines() {
    return true;
  }
}
