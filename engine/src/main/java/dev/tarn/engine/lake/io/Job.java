package dev.tarn.engine.lake.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonWritableChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Work that is under way on a lake, in any process, and whose files a clean-up must leave. A job
 * locks one byte of an empty file, at an offset that tells when it began. So it writes nothing, and
 * the system ends it if its process dies.
 */
public final class Job implements AutoCloseable {
  private static final String FILE_NAME = ".running";
  private static final long SLOTS_A_MILLISECOND = 1024;

  /** The byte held while looking for jobs, so that two who look do not take each other for one. */
  private static final long LOOKING = 0;

  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** How long a job is taken to last where the file system cannot tell. */
  private static final Duration LONGEST = Duration.ofDays(1);

  /** Closing any channel to a file frees all of a process's locks on it, so each lake has one. */
  private static final Map<Path, Register> REGISTERS = new HashMap<>();

  private final Path lake;
  private final Object owner;
  private final Register register;
  private final long slot;
  private @Nullable FileLock lock;

  private static final class Register {
    final TreeMap<Long, Job> jobs = new TreeMap<>();
    @Nullable FileChannel channel;
  }

  private Job(Path lake, Object owner, Instant since) {
    this.lake = lake;
    this.owner = owner;
    this.register = REGISTERS.computeIfAbsent(lake, _ -> new Register());
    long free = since.toEpochMilli() * SLOTS_A_MILLISECOND;
    while (register.jobs.containsKey(free)) {
      free++;
    }
    this.slot = free;
  }

  /**
   * Begins a job that sees the lake as it was at {@code since}.
   *
   * @param owner the same for all jobs that belong together, which are not each other's concern
   */
  public static Job begin(Path lake, Object owner, Instant since) {
    synchronized (REGISTERS) {
      Job job = new Job(real(lake), owner, since);
      job.register.jobs.put(job.slot, job);
      job.show(false);
      return job;
    }
  }

  /** When the oldest of others' jobs began. */
  public static Optional<Instant> oldest(Path lake, Object owner) {
    synchronized (REGISTERS) {
      try (Job asking = begin(lake, owner, Instant.now())) {
        LongStream here =
            asking.register.jobs.values().stream()
                .filter(job -> !job.owner.equals(owner))
                .mapToLong(job -> job.slot);
        return LongStream.concat(here, asking.oldestElsewhere().stream()).min().stream()
            .mapToObj(slot -> Instant.ofEpochMilli(slot / SLOTS_A_MILLISECOND))
            .findFirst();
      } catch (IOException | NonWritableChannelException noLocks) {
        return Optional.of(Instant.now().minus(LONGEST));
      }
    }
  }

  /** Makes the lake's file of locks if it has none yet. Only who writes anyway may do that. */
  public void insist() {
    synchronized (REGISTERS) {
      show(true);
    }
  }

  private void show(boolean creates) {
    try {
      Path file = lake.resolve(FILE_NAME);
      if (register.channel == null && (creates || Files.exists(file))) {
        register.channel =
            creates || Files.isWritable(file)
                ? FileChannel.open(
                    file,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.CREATE)
                : FileChannel.open(file, StandardOpenOption.READ);
      }
      FileChannel channel = register.channel;
      for (Job job : register.jobs.values()) {
        if (channel != null && job.lock == null) {
          job.lock = await(channel, job.slot, true);
        }
      }
    } catch (IOException noLocks) {
      // A clean-up finds the same, and then leaves all that is recent.
    }
  }

  private OptionalLong oldestElsewhere() throws IOException {
    FileChannel channel = register.channel;
    if (channel == null) {
      return OptionalLong.empty();
    }
    try (var _ = await(channel, LOOKING, false)) {
      // A process cannot test the bytes that it has locked itself, only those between.
      long from = LOOKING + 1;
      for (long to :
          Stream.concat(register.jobs.keySet().stream(), Stream.of(Long.MAX_VALUE)).toList()) {
        while (!isFree(channel, from, to)) {
          long first = firstTaken(channel, from, to);
          if (!isFree(channel, first, first + 1)) {
            return OptionalLong.of(first);
          }
          // That job ended during the search.
        }
        from = to + 1;
      }
      return OptionalLong.empty();
    }
  }

  private static long firstTaken(FileChannel channel, long start, long end) throws IOException {
    long from = start;
    for (long to = end; to - from > 1; ) {
      long middle = from + (to - from) / 2;
      if (isFree(channel, from, middle)) {
        from = middle;
      } else {
        to = middle;
      }
    }
    return from;
  }

  private static boolean isFree(FileChannel channel, long from, long to) throws IOException {
    if (from == to) {
      return true;
    }
    try (FileLock lock = channel.tryLock(from, to - from, false)) {
      return lock != null;
    }
  }

  /** Polls, since an interrupt during a blocking wait would close the channel for all. */
  private static FileLock await(FileChannel channel, long slot, boolean shared) throws IOException {
    for (long deadline = System.nanoTime() + PATIENCE.toNanos();
        System.nanoTime() - deadline < 0;
        LockSupport.parkNanos(200_000)) {
      FileLock lock = channel.tryLock(slot, 1, shared);
      if (lock != null) {
        return lock;
      }
    }
    throw new IOException("Another process keeps the lock");
  }

  /** The path without links, as far as it exists. */
  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      Path parent = path.getParent();
      return parent == null ? path : real(parent).resolve(path.getFileName());
    }
  }

  @Override
  public void close() {
    synchronized (REGISTERS) {
      if (!register.jobs.remove(slot, this)) {
        return;
      }
      boolean isLast = register.jobs.isEmpty();
      if (isLast) {
        REGISTERS.remove(lake);
      }
      try (var _ = isLast ? register.channel : null;
          var _ = lock) {
        lock = null;
      } catch (IOException freedAnyway) {
        // The lock goes with the channel.
      }
    }
  }
}
