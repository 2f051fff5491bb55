package dev.tarn.plugins.standard.file;

import java.util.concurrent.TimeUnit;

/**
 * How far a watched file has been read. Its form is part of the stored format.
 *
 * @param size the file's, when all of it had been read; else -1
 * @param modified its time of change then, in microseconds
 * @param offset how many of its bytes must stay as they are
 * @param sum their checksum
 * @param passed the lines before the offset; or for a file that is read only once it is whole, the
 *     rows that have been taken
 * @param head the bytes that a delimited file's layout was guessed from
 * @param openQuote the line of a rejected quote that later text might yet close; else 0
 * @param gone whether the file has been missed since, so that its name is free for another
 */
record Mark(
    long size,
    long modified,
    long offset,
    long sum,
    long passed,
    int head,
    long openQuote,
    boolean gone) {
  static final Mark START = new Mark(-1, 0, 0, 0, 0, 0, 0, false);

  /** The mark of a file that has been read in part. */
  static Mark at(Trail trail, long passed, int head, long openQuote) {
    return new Mark(-1, 0, trail.offset(), trail.sum(), passed, head, openQuote, false);
  }

  boolean wasReadToItsEnd() {
    return size >= 0;
  }

  /** Whether the file is just as it was when all of it had been read. */
  boolean covers(InputFile file) {
    return equals(atEndOf(file));
  }

  Mark atEndOf(InputFile file) {
    long changed = file.modified().to(TimeUnit.MICROSECONDS);
    return new Mark(file.size(), changed, offset, sum, passed, head, openQuote, false);
  }

  Mark missed() {
    return new Mark(size, modified, offset, sum, passed, head, openQuote, true);
  }
}
