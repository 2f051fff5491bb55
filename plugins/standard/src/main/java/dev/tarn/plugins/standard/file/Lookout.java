package dev.tarn.plugins.standard.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Notices files that appear, change and go. A look is cheap however many there are: it lists only
 * when a folder has changed, and checks the files that changed last and a few others in turn.
 */
final class Lookout {
  private static final int LIVELY = 64;
  private static final int OTHERS_A_LOOK = 128;

  /** Looking takes no more than this share of the time. */
  private static final int REST_FACTOR = 10;

  /** A folder's time of change may be as coarse as this. */
  private static final Duration GRAIN = Duration.ofSeconds(2);

  /** Some file systems keep no such time. */
  private static final Duration LONGEST_UNLISTED = Duration.ofSeconds(30);

  private final Glob glob;
  private final Consumer<InputFile> changed;
  private final Consumer<String> gone;

  /** The one that was checked longest ago comes first. */
  private final LinkedHashMap<Path, InputFile> files = new LinkedHashMap<>();

  private final LinkedHashSet<Path> lively = new LinkedHashSet<>();
  private final Map<Path, Instant> folders = new HashMap<>();
  private Instant listed = Instant.EPOCH;
  private long restsUntil = System.nanoTime();

  Lookout(Glob glob, Consumer<InputFile> changed, Consumer<String> gone) {
    this.glob = glob;
    this.changed = changed;
    this.gone = gone;
  }

  /** Reports every file that there is, and returns their names. */
  Set<String> begin() {
    list();
    files.values().stream()
        .sorted(Comparator.comparing(InputFile::modified))
        .forEach(file -> stir(file.path()));
    return files.values().stream().map(InputFile::name).collect(Collectors.toSet());
  }

  /** Reports changes since the last look. One to a file that has long been still may take more. */
  void look() {
    long began = System.nanoTime();
    if (began - restsUntil < 0) {
      return;
    }
    if (mayHaveNewFiles()) {
      list();
    }
    Stream.concat(lively.stream(), files.keySet().stream().limit(OTHERS_A_LOOK))
        .distinct()
        .toList()
        .forEach(this::check);
    restsUntil = began + REST_FACTOR * (System.nanoTime() - began);
  }

  private boolean mayHaveNewFiles() {
    return folders.isEmpty()
        || listed.plus(LONGEST_UNLISTED).isBefore(Instant.now())
        || folders.entrySet().stream()
            .anyMatch(
                folder ->
                    Duration.between(folder.getValue(), listed).abs().compareTo(GRAIN) < 0
                        || !folder.getValue().equals(modified(folder.getKey())));
  }

  private void list() {
    listed = Instant.now();
    folders.clear();
    Set<Path> found = new HashSet<>();
    glob.walk(folder -> folders.put(folder, modified(folder)), found::add);
    files.keySet().stream().filter(path -> !found.remove(path)).toList().forEach(this::check);
    found.forEach(this::check);
  }

  private static Instant modified(Path folder) {
    try {
      return Files.getLastModifiedTime(folder).toInstant();
    } catch (IOException notThereYet) {
      return Instant.EPOCH;
    }
  }

  private void check(Path path) {
    InputFile before = files.remove(path);
    InputFile now = InputFile.find(path, glob.name(path)).orElse(null);
    if (now != null) {
      files.put(path, now);
      if (!now.equals(before)) {
        stir(path);
        changed.accept(now);
      }
    } else if (before != null) {
      lively.remove(path);
      gone.accept(before.name());
    }
  }

  private void stir(Path path) {
    lively.addLast(path);
    if (lively.size() > LIVELY) {
      lively.removeFirst();
    }
  }
}
