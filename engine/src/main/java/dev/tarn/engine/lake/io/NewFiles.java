package dev.tarn.engine.lake.io;

import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * Files and folders made for a commit that has not happened yet. Only what was made through this
 * object can be deleted through it. Safe to share among threads, as Iceberg's workers do.
 */
public final class NewFiles {
  /** How the name of a scratch folder starts. */
  public static final String SCRATCH_PREFIX = ".writing-";

  private static final int CREATE_ATTEMPTS = 10;
  private static final Executor SYNCING =
      Executors.newFixedThreadPool(8, Thread.ofPlatform().daemon().name("tarn-sync").factory());

  private final Set<Path> files = new LinkedHashSet<>();
  private final List<Path> retired = new ArrayList<>();
  private final Set<Path> synced = new HashSet<>();
  private final List<CompletableFuture<Optional<TarnException>>> syncing = new ArrayList<>();
  private final Deque<Path> folders = new ArrayDeque<>();
  private final List<Path> scratch = new ArrayList<>();

  private interface Creation {
    void at(Path path) throws IOException;
  }

  /** Creates an empty file, which must not exist yet, and its folders. */
  public synchronized void add(Path file) {
    create(file, Files::createFile);
    files.add(file);
  }

  /** Creates a folder in {@code parent} that is removed, with all it holds, whatever happens. */
  public synchronized Path scratchFolder(Path parent) {
    Path folder = parent.resolve(SCRATCH_PREFIX + UUID.randomUUID());
    create(folder, Files::createDirectory);
    scratch.add(folder);
    return folder;
  }

  /** Moves a file out of a scratch folder. */
  public synchronized void move(Path from, Path to) {
    create(to, target -> Files.move(from, target));
    files.add(to);
  }

  /** Deletes a file, if it is one of these. */
  public synchronized void discard(Path file) {
    if (files.remove(file)) {
      delete(file);
    }
  }

  /** Leaves one of these files out of the commit. It can be read until the rest are discarded. */
  public synchronized void retire(Path file) {
    if (files.remove(file)) {
      retired.add(file);
    }
  }

  /** Waits until the files, and their names in their folders, would survive a power cut. */
  public void sync() {
    startSync();
    finishSync();
  }

  /** Begins what {@link #sync} waits for. The files so far must be complete. */
  public synchronized void startSync() {
    List<Path> fresh = files.stream().filter(synced::add).toList();
    Set<Path> parents = new HashSet<>();
    fresh.forEach(file -> parents.add(file.getParent()));
    folders.forEach(folder -> parents.add(folder.getParent()));
    if (!fresh.isEmpty()) {
      syncing.addAll(start(fresh, parents));
    }
  }

  private synchronized void finishSync() {
    List<CompletableFuture<Optional<TarnException>>> begun = List.copyOf(syncing);
    syncing.clear();
    finish(begun);
  }

  /** Waits until some files, and the names in some folders, would survive a power cut. */
  public static void sync(List<Path> files, Set<Path> parents) {
    finish(start(files, parents));
  }

  /** Waits that overlap share the file system's own commit. */
  private static List<CompletableFuture<Optional<TarnException>>> start(
      List<Path> files, Set<Path> parents) {
    return Stream.concat(files.stream(), parents.stream())
        .map(
            path ->
                CompletableFuture.supplyAsync(() -> force(path, parents.contains(path)), SYNCING))
        .toList();
  }

  private static void finish(List<CompletableFuture<Optional<TarnException>>> begun) {
    List<TarnException> failures = begun.stream().flatMap(wait -> wait.join().stream()).toList();
    if (!failures.isEmpty()) {
      throw failures.getFirst();
    }
  }

  private static Optional<TarnException> force(Path path, boolean isFolder) {
    try (FileChannel channel =
        FileChannel.open(path, isFolder ? StandardOpenOption.READ : StandardOpenOption.WRITE)) {
      channel.force(true);
      return Optional.empty();
    } catch (IOException e) {
      // Windows and some network file systems cannot sync a folder.
      return isFolder ? Optional.empty() : Optional.of(TarnException.cannot("write " + path, e));
    }
  }

  /** Gives the files up to a commit, so that they are never deleted. */
  public synchronized void keep() {
    files.clear();
  }

  /** Deletes the files not kept, and the folders that this leaves empty. */
  public synchronized void discard() {
    for (Path folder : scratch) {
      try (Stream<Path> contents = Files.walk(folder)) {
        contents.sorted(Comparator.reverseOrder()).forEach(NewFiles::delete);
      } catch (IOException | UncheckedIOException gone) {
        // DuckDB may have removed it after a failure.
      }
    }
    files.forEach(NewFiles::delete);
    retired.forEach(NewFiles::delete);
    folders.forEach(NewFiles::delete);
    scratch.clear();
    retired.clear();
    files.clear();
    folders.clear();
  }

  /** Tries again if another writer, giving up, removes an empty folder that this one needs. */
  private void create(Path path, Creation creation) {
    for (int attempt = 1; ; attempt++) {
      try {
        createParents(path);
        creation.at(path);
        return;
      } catch (IOException e) {
        if (!(e instanceof NoSuchFileException) || attempt == CREATE_ATTEMPTS) {
          throw TarnException.cannot("write " + path, e);
        }
      }
    }
  }

  private void createParents(Path path) throws IOException {
    Path parent = path.getParent();
    if (parent != null && !Files.isDirectory(parent)) {
      createParents(parent);
      Files.createDirectories(parent);
      folders.push(parent);
    }
  }

  /** Deletes a file that nothing refers to, or an empty folder, if that can be done. */
  public static void delete(Path path) {
    try {
      Files.deleteIfExists(path);
    } catch (IOException inUse) {
      // A folder that others have filled stays. A file that stays is one that no table refers to.
    }
  }
}
