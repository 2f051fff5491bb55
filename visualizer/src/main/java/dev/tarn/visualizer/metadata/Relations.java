package dev.tarn.visualizer.metadata;

import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.table.Deletes;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.visualizer.metadata.Outline.Leaf;
import dev.tarn.visualizer.metadata.Outline.Limb;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The ties between cards that only their manifests' entries show. */
final class Relations {
  /** A tie from one card to another. */
  record Pair(Part from, Part to) {}

  private final Change change;
  private final List<Limb> limbs;
  private final Map<String, List<FileEntry>> members = new HashMap<>();

  Relations(Change change, List<Limb> limbs) {
    this.change = change;
    this.limbs = limbs;
  }

  /** From each dropped manifest to the files that it listed, which new manifests now mention. */
  List<Pair> formerOwners() {
    List<Leaf> moved =
        limbs.stream()
            .filter(limb -> limb.fate() == Fate.NEW)
            .flatMap(limb -> limb.leaves().stream())
            .filter(leaf -> leaf.fate() != Fate.NEW)
            .toList();
    List<Pair> pairs = new ArrayList<>();
    for (Limb limb : limbs) {
      if (limb.fate() == Fate.DROPPED && !moved.isEmpty()) {
        Set<String> listed =
            limb.manifests().stream()
                .flatMap(manifest -> change.entries(manifest).stream())
                .filter(FileEntry::isLive)
                .map(FileEntry::id)
                .collect(toSet());
        moved.stream()
            .filter(leaf -> entries(leaf).stream().anyMatch(entry -> listed.contains(entry.id())))
            .forEach(leaf -> pairs.add(new Pair(limb.part(), leaf.part())));
      }
    }
    return pairs;
  }

  /** From the snapshot's delete files to the data files that they may hide rows of. */
  List<Pair> hiding() {
    List<Pair> pairs = new ArrayList<>();
    for (Leaf delete : live(true)) {
      Deletes index = new Deletes(entries(delete));
      live(false).stream()
          .filter(data -> entries(data).stream().anyMatch(index::touch))
          .forEach(data -> pairs.add(new Pair(delete.part(), data.part())));
    }
    return pairs;
  }

  private List<Leaf> live(boolean deletes) {
    return limbs.stream()
        .filter(limb -> limb.manifests().getFirst().holdsDeletes() == deletes)
        .flatMap(limb -> limb.leaves().stream())
        .filter(leaf -> leaf.fate() != Fate.DROPPED)
        .toList();
  }

  private List<FileEntry> entries(Leaf leaf) {
    return members.computeIfAbsent(
        leaf.part().id(),
        _ ->
            leaf.part() instanceof Part.Files group
                ? change.members(group).stream().map(Part.OneFile::entry).toList()
                : List.of(((Part.OneFile) leaf.part()).entry()));
  }
}
