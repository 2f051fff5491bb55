package dev.tarn.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Lets one run of a pipeline on a branch go at a time. The system frees it if the process dies. */
final class RunLock implements AutoCloseable {
  /**
   * Closing any channel to a file can free this process's lock on it, so threads settle it here.
   */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private RunLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  static RunLock take(Project project, String pipeline, String branch) {
    // A branch's name can be anything, and may differ from another's only in case.
    String name = pipeline + "." + UUID.nameUUIDFromBytes(branch.getBytes(UTF_8));
    try {
      Path file =
          Files.createDirectories(project.scratchFolder().resolve("locks"))
              .toRealPath()
              .resolve(name + ".lock");
      Optional<RunLock> lock = Optional.empty();
      if (HELD.add(file)) {
        try {
          lock = lock(file);
        } finally {
          if (lock.isEmpty()) {
            HELD.remove(file);
          }
        }
      }
      return lock.orElseThrow(
          () ->
              TarnException.failed(
                  pipeline + " is already running. Wait for that run to end, or cancel it."));
    } catch (IOException e) {
      throw TarnException.cannot("write in " + project.scratchFolder(), e);
    }
  }

  private static Optional<RunLock> lock(Path file) throws IOException {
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
    return lock == null ? Optional.empty() : Optional.of(new RunLock(file, channel));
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
