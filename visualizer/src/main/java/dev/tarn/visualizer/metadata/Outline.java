package dev.tarn.visualizer.metadata;

import static java.util.stream.Collectors.toMap;

import dev.tarn.engine.table.Deletes;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.FileEntry.Status;
import dev.tarn.engine.table.Manifest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Chooses which of a commit's manifests and files are drawn by themselves and which as groups, so
 * that they fit in a row. What the commit wrote gets the room first.
 */
final class Outline {
  /** A file or a group of files. */
  record Leaf(Part part, Fate fate) {}

  /** A manifest or a group of manifests, over its files. A dropped one has none of its own. */
  record Limb(Part part, Fate fate, List<Manifest> manifests, List<Leaf> leaves) {}

  /** How many cards a run of manifests, or of one limb's files, may take. */
  private record Detail(int newFiles, int newManifests, int oldManifests, int oldFiles) {}

  private static final List<UnaryOperator<Detail>> REFINEMENTS =
      List.of(
          it -> new Detail(it.newFiles + 1, it.newManifests, it.oldManifests, it.oldFiles),
          it -> new Detail(it.newFiles, it.newManifests + 1, it.oldManifests, it.oldFiles),
          it -> new Detail(it.newFiles, it.newManifests, it.oldManifests + 1, it.oldFiles),
          it -> new Detail(it.newFiles, it.newManifests, it.oldManifests, it.oldFiles + 1));

  private final Change change;
  private final Deletes newDeletes;
  private final boolean writesDeletes;

  /** A table may list a file twice, and then only one of its entries gets a card. */
  private final Set<String> drawn = new HashSet<>();

  private Outline(Change change) {
    this.change = change;
    this.writesDeletes = change.count(Fate.NEW, true).files() > 0;
    this.newDeletes =
        new Deletes(
            change.ofKind(Fate.NEW, true).stream()
                .flatMap(manifest -> change.entries(manifest).stream())
                .filter(entry -> entry.status() == Status.ADDED)
                .toList());
  }

  /** From left to right. Only if the fewest groups are more than {@code slots} does it overflow. */
  static List<Limb> of(Change change, int slots) {
    Outline outline = new Outline(change);
    Detail detail = new Detail(1, 1, 1, 1);
    for (int round = 1; round < slots; round++) {
      for (UnaryOperator<Detail> refinement : REFINEMENTS) {
        Detail finer = refinement.apply(detail);
        if (outline.slots(finer) <= slots) {
          detail = finer;
        }
      }
    }
    return outline.split(detail);
  }

  /** Counts without reading a manifest. */
  private long slots(Detail detail) {
    List<Limb> limbs = limbs(detail);
    long leaves =
        limbs.stream()
            .filter(limb -> limb.fate != Fate.DROPPED)
            .mapToLong(
                limb ->
                    Math.max(1, limb.leaves.stream().mapToLong(leaf -> cards(leaf, detail)).sum()))
            .sum();
    return Math.max(limbs.size(), leaves);
  }

  /** A few reused files out of many say nothing, unless the commit's deletes may be for them. */
  private long cards(Leaf leaf, Detail detail) {
    long files = ((Part.Files) leaf.part).count().files();
    if (leaf.fate != Fate.REUSED) {
      return Math.min(files, detail.newFiles);
    }
    return files <= detail.oldFiles ? files : writesDeletes ? detail.oldFiles : 1;
  }

  /** The limbs, each with one group for each fate of its files. */
  private List<Limb> limbs(Detail detail) {
    List<Limb> limbs = new ArrayList<>();
    for (boolean deletes : List.of(false, true)) {
      for (Fate fate : List.of(Fate.REUSED, Fate.DROPPED, Fate.NEW)) {
        List<Manifest> all = change.ofKind(fate, deletes);
        // Manifests that only say what an earlier commit removed need no card each.
        boolean spent = fate != Fate.NEW && all.stream().allMatch(it -> it.live().files() == 0);
        int most = fate == Fate.NEW ? detail.newManifests : spent ? 1 : detail.oldManifests;
        int grouped = all.size() <= most ? 0 : all.size() - most + 1;
        if (grouped > 0) {
          List<Manifest> older = all.subList(0, grouped);
          String id = groupId(fate, deletes, change.snapshot().id());
          limbs.add(limb(new Part.Manifests(id, older), fate, older));
        }
        for (Manifest manifest : all.subList(grouped, all.size())) {
          limbs.add(limb(new Part.OneManifest(manifest), fate, List.of(manifest)));
        }
      }
    }
    return limbs;
  }

  /** The reused manifests are one group throughout, which each commit's own then join. */
  static String groupId(Fate fate, boolean deletes, long snapshot) {
    return "manifests:"
        + (deletes ? "deletes:" : "data:")
        + (fate == Fate.REUSED ? "reused" : fate + ":" + snapshot);
  }

  static String filesId(String limb) {
    return "files:" + limb;
  }

  private Limb limb(Part part, Fate fate, List<Manifest> manifests) {
    long snapshot = change.snapshot().id();
    String id = filesId(part.id());
    Stream<Leaf> leaves =
        switch (fate) {
          case DROPPED -> Stream.empty();
          case REUSED -> {
            List<Status> live = List.of(Status.EXISTING, Status.ADDED);
            yield Stream.of(
                new Leaf(new Part.Files(id, manifests, live, List.of(), snapshot), fate));
          }
          case NEW ->
              Stream.of(Fate.values())
                  .map(
                      end ->
                          new Leaf(
                              new Part.Files(
                                  end == Fate.NEW ? id : id + ":" + end,
                                  manifests,
                                  List.of(Change.status(end)),
                                  List.of(),
                                  end == Fate.DROPPED
                                      ? change.snapshot().parent().orElse(snapshot)
                                      : snapshot),
                              end));
        };
    return new Limb(
        part,
        fate,
        manifests,
        leaves.filter(leaf -> ((Part.Files) leaf.part).count().files() > 0).toList());
  }

  private List<Limb> split(Detail detail) {
    return limbs(detail).stream()
        .map(
            limb ->
                new Limb(
                    limb.part,
                    limb.fate,
                    limb.manifests,
                    limb.leaves.stream()
                        .flatMap(leaf -> split(leaf, cards(leaf, detail)))
                        .toList()))
        .toList();
  }

  /** Takes files out of a group: those that the commit's deletes hide rows of, then the newest. */
  private Stream<Leaf> split(Leaf leaf, long cards) {
    Part.Files group = (Part.Files) leaf.part;
    long files = group.count().files();
    long wanted = cards == files ? cards : cards - 1;
    if (wanted == 0) {
      return Stream.of(leaf);
    }
    List<Part.OneFile> members = change.members(group).reversed();
    List<Part.OneFile> apart =
        Stream.concat(
                members.stream().filter(it -> it.entry().isData() && newDeletes.touch(it.entry())),
                members.stream())
            .filter(file -> !drawn.contains(file.id()))
            .collect(toMap(Part::id, file -> file, (first, _) -> first, LinkedHashMap::new))
            .values()
            .stream()
            .limit(wanted)
            .sorted(
                Comparator.comparingLong((Part.OneFile file) -> file.entry().sequence())
                    .thenComparing(file -> file.entry().partition().label())
                    .thenComparing(Part::id))
            .toList();
    apart.forEach(file -> drawn.add(file.id()));
    List<FileEntry> entries = apart.stream().map(Part.OneFile::entry).toList();
    Part rest =
        new Part.Files(group.id(), group.manifests(), group.statuses(), entries, group.snapshot());
    return Stream.<Part>concat(
            apart.size() == files ? Stream.empty() : Stream.of(rest), apart.stream())
        .map(part -> new Leaf(part, leaf.fate));
  }
}
