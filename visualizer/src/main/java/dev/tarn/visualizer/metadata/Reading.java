package dev.tarn.visualizer.metadata;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.TableFiles;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads a table's files for one frame. Whatever cannot be read is left out, and noted. */
public final class Reading {
  private final TableFiles files;
  private final Set<String> notes = new LinkedHashSet<>();

  public Reading(TableFiles files) {
    this.files = files;
  }

  /** {@code which} names the snapshot in a note, such as "this snapshot". */
  public Optional<List<Manifest>> manifests(long snapshot, String which) {
    String path = files.manifestList(snapshot);
    if (!path.isEmpty() && files.sizeOnDisk(path).isEmpty()) {
      note(
          "The manifest list of %s is missing. If that has not just expired, restore %s from a backup."
              .formatted(which, FileEntry.nameOf(path)));
      return Optional.empty();
    }
    return attempt(() -> files.manifests(snapshot));
  }

  public <T> Optional<T> attempt(Supplier<T> reading) {
    try {
      return Optional.of(reading.get());
    } catch (TarnException e) {
      note(e.getMessage());
      return Optional.empty();
    }
  }

  /** Whether a file is gone from the disk, which is then noted. */
  public boolean isMissing(String path) {
    boolean missing = !path.isEmpty() && files.sizeOnDisk(path).isEmpty();
    if (missing && notes.stream().noneMatch(note -> note.contains(" is missing"))) {
      note(FileEntry.nameOf(path) + " is missing. Restore it from a backup.");
    }
    return missing;
  }

  public void noteExpiredParent() {
    note("The snapshot before this one has expired, so what this commit replaced is not shown.");
  }

  private void note(String sentence) {
    notes.add(sentence);
  }

  /** The first two things amiss. */
  public String notes() {
    return String.join(" ", notes.stream().limit(2).toList());
  }
}
