package dev.tarn.plugins.standard.file;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A watched file that may hold unread rows, and how long it has been waited for. */
final class Due {
  /** A file that has not changed for so long is taken to be complete. */
  private static final Duration STILL = Duration.ofSeconds(2);

  /** Later files wait so long for it, which is enough for it to be found still. */
  private static final Duration PATIENCE = STILL.plusSeconds(1);

  private InputFile file;
  private long noticed = System.nanoTime();
  private @Nullable Wait wait;

  /**
   * A stop before something unfinished.
   *
   * @param file as it was at the last try
   * @param offset where the first try stopped
   */
  private record Wait(Harvester.Stop stop, InputFile file, long offset, long since) {}

  Due(InputFile file) {
    this.file = file;
  }

  /** Whether a file's own time of change shows that it is still. */
  static boolean isOld(InputFile file) {
    return file.modified().toInstant().plus(STILL).isBefore(Instant.now());
  }

  InputFile file() {
    return file;
  }

  void see(InputFile now) {
    noticed = now.equals(file) ? noticed : System.nanoTime();
    file = now;
  }

  /**
   * Whether it has not changed for long enough. It is looked at again to tell, so that a file that
   * waited its turn is not taken for still on the word of an earlier look.
   */
  boolean isStill() {
    return (isOld(file) || hasPassed(noticed, STILL))
        && InputFile.find(file.path(), file.name()).filter(file::equals).isPresent();
  }

  private static boolean hasPassed(long since, Duration length) {
    return System.nanoTime() - since >= length.toNanos();
  }

  boolean isAwaited() {
    return wait != null;
  }

  /** Whether another try, before it is still, might get further. */
  boolean isWorthTrying() {
    return wait == null || (wait.stop() == Harvester.Stop.MID_LINE && !wait.file().equals(file));
  }

  /** Notes a try that stopped short, and says whether that is where the first one stopped. */
  boolean stopped(Harvester.Stop stop, long offset) {
    wait =
        wait == null
            ? new Wait(stop, file, offset, System.nanoTime())
            : new Wait(stop, file, wait.offset(), wait.since());
    return wait.offset() == offset;
  }

  /** Whether the files after it should still wait, to keep the order of names. */
  boolean holdsUpOthers() {
    return wait != null && !hasPassed(wait.since(), PATIENCE);
  }
}
