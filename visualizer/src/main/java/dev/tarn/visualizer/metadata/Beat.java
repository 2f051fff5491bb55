package dev.tarn.visualizer.metadata;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.Manifest;
import dev.tarn.visualizer.history.Captions;
import java.util.ArrayList;
import java.util.List;

/** The stages of a commit, in their order. Each writes one level of the tree, from the bottom. */
enum Beat {
  FILES("files"),
  MANIFESTS("manifests"),
  LIST("manifest list"),
  METADATA("metadata"),
  SWAP("catalog");

  static final List<Beat> ALL = List.of(values());

  private final String level;

  Beat(String level) {
    this.level = level;
  }

  String level() {
    return level;
  }

  boolean hasReached(Beat other) {
    return compareTo(other) >= 0;
  }

  String caption(Change change) {
    if (!change.isListed()) {
      return "This snapshot's files cannot be listed.";
    }
    return switch (this) {
      case FILES -> files(change);
      case MANIFESTS -> manifests(change);
      case LIST -> list(change);
      case METADATA ->
          "A new metadata file adds the snapshot, but the catalog "
              + (change.replaced().isEmpty() && change.snapshot().parent().isEmpty()
                  ? "does not know of it yet."
                  : "still points at the old one.");
      case SWAP ->
          Captions.of(change.snapshot())
              + ": the catalog's pointer swaps, and "
              + outcome(change)
              + ".";
    };
  }

  private static String files(Change change) {
    String written = both(change, Fate.NEW);
    return written.isEmpty()
        ? "This commit writes no data file: it changes only what the metadata lists."
        : "First the commit writes " + written + ", which no reader can see yet.";
  }

  private static String manifests(Change change) {
    int written = change.manifests(Fate.NEW).size();
    if (written == 0) {
      return "No file came or went, so the commit needs no new manifest.";
    }
    List<String> deeds = new ArrayList<>();
    long added = files(change, Fate.NEW);
    long kept =
        change.manifests(Fate.NEW).stream()
            .map(Manifest::existing)
            .mapToLong(Manifest.Count::files)
            .sum();
    long removed = files(change, Fate.DROPPED);
    if (added > 0) {
      deeds.add(Counts.of(added, "file") + " as added");
    }
    if (removed > 0) {
      deeds.add(Counts.of(removed, "file") + " as removed");
    }
    if (kept > 0) {
      deeds.add(Counts.of(kept, "file") + " as carried over");
    }
    return Counts.of(written, "new manifest")
        + (written == 1 ? " lists " : " list ")
        + (deeds.isEmpty() ? "no file" : joined(deeds))
        + ".";
  }

  private static String list(Change change) {
    int reused = change.manifests(Fate.REUSED).size();
    int dropped = change.manifests(Fate.DROPPED).size();
    List<String> deeds = new ArrayList<>();
    deeds.add("names " + Counts.of(change.manifests(Fate.NEW).size(), "new manifest"));
    if (reused > 0) {
      deeds.add("reuses " + Counts.grouped(reused) + " unchanged");
    }
    if (dropped > 0) {
      deeds.add("leaves out " + Counts.of(dropped, "old one"));
    }
    return "The snapshot's manifest list " + joined(deeds) + ".";
  }

  private static String outcome(Change change) {
    long reused = files(change, Fate.REUSED);
    long removed = files(change, Fate.DROPPED);
    if (removed > 0) {
      return Counts.of(removed, "file")
          + (removed == 1 ? " stays" : " stay")
          + " only for older snapshots";
    } else if (change.count(Fate.NEW, true).files() > 0) {
      return "the deletes hide rows without rewriting a file";
    }
    return reused == 0
        ? "readers see it all at once"
        : Counts.of(reused, "older file") + (reused == 1 ? " is" : " are") + " reused untouched";
  }

  private static String both(Change change, Fate fate) {
    List<String> kinds = new ArrayList<>();
    for (boolean deletes : List.of(false, true)) {
      long files = change.count(fate, deletes).files();
      if (files > 0) {
        kinds.add(Counts.of(files, deletes ? "delete file" : "data file"));
      }
    }
    return String.join(" and ", kinds);
  }

  static long files(Change change, Fate fate) {
    return change.count(fate, false).files() + change.count(fate, true).files();
  }

  private static String joined(List<String> items) {
    return items.size() == 1
        ? items.getFirst()
        : String.join(", ", items.subList(0, items.size() - 1)) + " and " + items.getLast();
  }
}
