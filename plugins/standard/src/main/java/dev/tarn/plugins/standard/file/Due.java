package dev.tarn.plugins.standard.file;

import dev.tarn.engine.flow.Micros;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A watched file that may hold unread rows, and how long it has been waited for. */
final class Due {
  /** A file that has not changed for so long is taken to be complete. */
  private static final long STILL = Micros.of(Duration.ofSeconds(2));

  /** Later files wait so long for it, which is enough for it to be found still. */
  private static final long PATIENCE = Micros.of(Duration.ofSeconds(3));

  private InputFile file;

  /** When the file was first asked about as it is, for one whose time of change lies ahead. */
  private long noticed = Micros.END;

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
    return file.modified().to(TimeUnit.MICROSECONDS) <= Micros.of(Instant.now()) - STILL;
  }

  InputFile file() {
    return file;
  }

  void see(InputFile seen) {
    noticed = seen.equals(file) ? noticed : Micros.END;
    file = seen;
  }

  /**
   * Whether it has not changed for long enough. It is looked at again to tell, so that a file that
   * waited its turn is not taken for still on the word of an earlier look.
   */
  boolean isStill(long now) {
    noticed = Math.min(noticed, now);
    return (isOld(file) || now - noticed >= STILL)
        && InputFile.find(file.path(), file.name()).filter(file::equals).isPresent();
  }

  boolean isAwaited() {
    return wait != null;
  }

  /** Whether another try, before it is still, might get further. */
  boolean isWorthTrying() {
    return wait == null || (wait.stop() == Harvester.Stop.MID_LINE && !wait.file().equals(file));
  }

  /** Notes a try that stopped short, and says whether that is where the first one stopped. */
  boolean stopped(Harvester.Stop stop, long offset, long now) {
    wait =
        wait == null
            ? new Wait(stop, file, offset, now)
            : new Wait(stop, file, wait.offset(), wait.since());
    return wait.offset() == offset;
  }

  /** Whether the files after it should still wait, to keep the order of names. */
  boolean holdsUpOthers(long now) {
    return wait != null && now - wait.since() < PATIENCE;
  }
}
