package dev.tarn.installer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The parts of a distribution, a folder each. A part is named for what it was made from and never
 * changes, so a rebuild makes only what differs and leaves a running Tarn its files.
 */
final class Store {
  /** Fills the folder of a new part. */
  interface Maker {
    void make(Path folder) throws IOException;
  }

  private static final String RETIRED = "retired";

  /** Covers a launch that races with a build, and the coarse start times of processes. */
  private static final Duration GRACE = Duration.ofMinutes(10);

  private final Path root;
  private final Set<Path> wanted = new HashSet<>();

  Store(Path root) throws IOException {
    this.root = Files.createDirectories(root);
  }

  /** The folder of the part that {@code inputs} describes, which is made if it is missing. */
  Path part(String inputs, Maker maker) throws IOException {
    String name = UUID.nameUUIDFromBytes(inputs.getBytes(UTF_8)).toString().substring(0, 13);
    Path folder = root.resolve(name);
    if (!Files.exists(folder)) {
      Path draft = Files.createDirectory(root.resolve("draft-" + UUID.randomUUID()));
      maker.make(draft);
      Files.move(draft, folder, ATOMIC_MOVE);
    }
    Files.deleteIfExists(folder.resolve(RETIRED));
    wanted.add(folder);
    return folder;
  }

  /** Retires the parts nobody asked this store for, and deletes those retired before a moment. */
  void sweep(Instant retiredBefore) throws IOException {
    List<Path> unwanted;
    try (Stream<Path> parts = Files.list(root)) {
      unwanted = parts.filter(part -> !wanted.contains(part)).toList();
    }
    for (Path part : unwanted) {
      Path mark = part.resolve(RETIRED);
      if (!Files.exists(mark)) {
        Files.createFile(mark);
      } else if (Files.getLastModifiedTime(mark).toInstant().isBefore(retiredBefore)) {
        // Renamed first, so that a half-deleted part is never taken for a whole one.
        delete(Files.move(part, root.resolve("draft-" + UUID.randomUUID())));
      }
    }
  }

  /** A moment before any running JVM started: no Tarn can be using a part retired by then. */
  static Instant beforeEveryJvm() {
    return ProcessHandle.allProcesses()
        .map(ProcessHandle::info)
        .filter(info -> info.command().orElse("").matches(".*[/\\\\]java(\\.exe)?"))
        .flatMap(info -> info.startInstant().stream())
        .min(Comparator.naturalOrder())
        .orElse(Instant.EPOCH)
        .minus(GRACE);
  }

  static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList().reversed()) {
        Files.delete(file);
      }
    }
  }
}
