package dev.tarn.engine.lake.catalog;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.TableName;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A writer's turn to commit to some tables. One who has lost a race makes a lock file for the
 * table, and from then on all its writers queue, so that quick commits cannot starve a slow one.
 * Only fairness rests on this: the catalog's swap keeps commits apart. So whoever cannot have a
 * turn, because its holder hangs or the file system has no locks, goes ahead without.
 */
public final class Turn implements AutoCloseable {
  private static final String FOLDER = ".turns";
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final long POLL_NANOS = 1_000_000;

  /** Closing any channel to a file frees this process's lock on it, so its threads queue here. */
  private static final Map<Path, ReentrantLock> QUEUES = new ConcurrentHashMap<>();

  private final Cancellation cancellation;
  private final long deadline = System.nanoTime() + PATIENCE.toNanos();
  private final List<ReentrantLock> queues = new ArrayList<>();
  private final List<FileChannel> channels = new ArrayList<>();

  private Turn(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  /** Waits for the turn. The system ends it if the process dies. */
  static Turn take(
      Path lake, Collection<TableName> tables, boolean hasLost, Cancellation cancellation) {
    Turn turn = new Turn(cancellation);
    try {
      for (TableName table : new TreeSet<>(tables)) {
        Path file = lake.resolve(FOLDER).resolve(table + ".lock");
        if (hasLost || Files.exists(file)) {
          turn.lock(
              Files.createDirectories(lake.resolve(FOLDER))
                  .toRealPath()
                  .resolve(file.getFileName()));
        }
      }
    } catch (IOException noLocks) {
      // The commit races, as it would with another engine's.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return turn;
  }

  private void lock(Path file) throws IOException, InterruptedException {
    ReentrantLock queue = QUEUES.computeIfAbsent(file, _ -> new ReentrantLock(true));
    if (queue.isHeldByCurrentThread()) {
      return;
    }
    while (!queue.tryLock(100, TimeUnit.MILLISECONDS)) {
      if (!isPatient()) {
        return;
      }
    }
    queues.add(queue);
    FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    channels.add(channel);
    while (channel.tryLock() == null && isPatient()) {
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  private boolean isPatient() {
    return !cancellation.isCancelled() && System.nanoTime() - deadline < 0;
  }

  @Override
  public void close() {
    for (FileChannel channel : channels) {
      try {
        channel.close();
      } catch (IOException closedAnyway) {
        // Nothing was written to it, and its lock goes with its descriptor.
      }
    }
    queues.forEach(ReentrantLock::unlock);
  }
}
