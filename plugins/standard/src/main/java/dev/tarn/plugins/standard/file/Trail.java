package dev.tarn.plugins.standard.file;

import dev.tarn.engine.problem.Cancellation;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The bytes of a file that have been read, as a checksum that shows when they are rewritten. */
final class Trail {
  private static final int ALWAYS_CHECKED = 1 << 18;
  private static final int LAST_BYTES = 256;

  /** A large file that keeps growing is checked in full for no more than this share of the time. */
  private static final int REST_FACTOR = 100;

  private final CRC32C sum = new CRC32C();
  private final Cancellation cancellation;
  private long offset;
  private byte[] last = {};
  private InputFile checked;
  private long trustedUntil = System.nanoTime();

  private Trail(InputFile file, Cancellation cancellation) {
    this.checked = file;
    this.cancellation = cancellation;
  }

  /**
   * The trail up to a mark; empty if the file no longer starts with those bytes.
   *
   * @param known the file's trail from earlier in this run
   */
  static Optional<Trail> resume(
      InputFile file, Mark mark, @Nullable Trail known, Cancellation cancellation) {
    if (known != null && known.offset == mark.offset() && known.vouchesFor(file)) {
      known.checked = file;
      return Optional.of(known);
    }
    Trail trail = new Trail(file, cancellation);
    long began = trail.trustedUntil;
    trail.readTo(mark.offset());
    trail.trustedUntil = began + REST_FACTOR * (System.nanoTime() - began);
    return Optional.of(trail)
        .filter(_ -> trail.offset == mark.offset() && trail.sum() == mark.sum());
  }

  private boolean vouchesFor(InputFile file) {
    return file.equals(checked)
        || (offset > ALWAYS_CHECKED
            && file.size() > checked.size()
            && System.nanoTime() - trustedUntil < 0
            && Arrays.equals(last, file.bytes(offset - last.length, last.length)));
  }

  /** Goes on to a position, or to the file's end if that comes first. */
  void readTo(long end) {
    while (offset < end) {
      cancellation.check();
      byte[] bytes = checked.bytes(offset, (int) Math.min(ALWAYS_CHECKED, end - offset));
      if (bytes.length == 0) {
        return;
      }
      add(bytes, 0, bytes.length);
    }
  }

  void add(byte[] bytes, int from, int to) {
    if (to > from) {
      sum.update(bytes, from, to - from);
      offset += to - from;
      last = Arrays.copyOfRange(bytes, Math.max(from, to - LAST_BYTES), to);
    }
  }

  long offset() {
    return offset;
  }

  long sum() {
    return sum.getValue();
  }
}
