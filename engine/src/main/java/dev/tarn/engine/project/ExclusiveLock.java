package dev.tarn.engine.project;

import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A lock on a file that one thread of one process has. The system frees it if the process dies. */
public final class ExclusiveLock implements AutoCloseable {
  /**
   * Closing any channel to a file can free this process's lock on it, so threads settle it here.
   */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private ExclusiveLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Makes the file and its folder if need be. Empty if somebody has the lock. */
  public static Optional<ExclusiveLock> tryTake(Path folder, String name) {
    try {
      Path file = Files.createDirectories(folder).toRealPath().resolve(name);
      Optional<ExclusiveLock> lock = Optional.empty();
      if (HELD.add(file)) {
        try {
          lock = lock(file);
        } finally {
          if (lock.isEmpty()) {
            HELD.remove(file);
          }
        }
      }
      return lock;
    } catch (IOException e) {
      throw TarnException.cannot("write in " + folder, e);
    }
  }

  private static Optional<ExclusiveLock> lock(Path file) throws IOException {
    FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    FileLock lock = null;
    try {
      lock = channel.tryLock();
    } finally {
      if (lock == null) {
        channel.close();
      }
    }
    return lock == null ? Optional.empty() : Optional.of(new ExclusiveLock(file, channel));
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw TarnException.cannot("unlock " + file, e);
    } finally {
      HELD.remove(file);
    }
  }
}
