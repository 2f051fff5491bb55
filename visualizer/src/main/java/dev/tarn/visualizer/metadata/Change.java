package dev.tarn.visualizer.metadata;

import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.MetadataFile;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableFiles;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What one commit did to a table's files. Whatever cannot be read is left out, and noted. */
final class Change {
  private final TableFiles files;
  private final SnapshotInfo snapshot;
  private final Optional<SnapshotInfo> parent;
  private final Map<Fate, List<Manifest>> manifests = new EnumMap<>(Fate.class);
  private final Reading reading;
  private final Optional<MetadataFile> metadata;
  private final Optional<MetadataFile> replaced;
  private final boolean isListed;

  /**
   * @param ancestor the snapshot before it in its line, if any is left
   */
  Change(TableFiles files, SnapshotInfo snapshot, Optional<SnapshotInfo> ancestor) {
    this.files = files;
    reading = new Reading(files);
    this.snapshot = snapshot;

    List<MetadataFile> log = files.metadataFiles();
    Optional<Integer> place = files.introducing(snapshot.id());
    metadata = place.map(log::get);
    replaced = place.filter(it -> it > 0).map(it -> log.get(it - 1));
    Optional<List<Manifest>> listed = list(snapshot);
    isListed = listed.isPresent();
    List<Manifest> now = listed.orElse(List.of());
    Optional<List<Manifest>> earlier = listed.flatMap(_ -> ancestor).flatMap(this::list);
    // Expiry may tie a snapshot to a further ancestor, which lacks what was written in between.
    boolean skips =
        earlier
            .map(Change::paths)
            .filter(known -> now.stream().anyMatch(it -> !known.contains(it.path()) && !isOwn(it)))
            .isPresent();
    parent = ancestor.filter(_ -> !skips);
    Optional<List<Manifest>> before = earlier.filter(_ -> !skips);
    Set<String> were = paths(before.orElse(List.of()));
    Set<String> are = paths(now);
    List<Manifest> written =
        now.stream()
            .filter(manifest -> !were.contains(manifest.path()) && isOwn(manifest))
            .toList();
    Set<String> fresh = paths(written);
    manifests.put(Fate.NEW, written);
    manifests.put(Fate.REUSED, now.stream().filter(it -> !fresh.contains(it.path())).toList());
    manifests.put(
        Fate.DROPPED,
        before.orElse(List.of()).stream().filter(it -> !are.contains(it.path())).toList());
    if (parent.isEmpty() && snapshot.parent().isPresent()) {
      reading.noteExpiredParent();
    }
  }

  TableFiles files() {
    return files;
  }

  SnapshotInfo snapshot() {
    return snapshot;
  }

  Optional<SnapshotInfo> parent() {
    return parent;
  }

  /** The metadata file that the commit wrote, if the table's log remembers it. */
  Optional<MetadataFile> metadata() {
    return metadata;
  }

  /** The metadata file that the catalog pointed at until then. */
  Optional<MetadataFile> replaced() {
    return replaced;
  }

  /** Whether the snapshot's manifest list could be read. */
  boolean isListed() {
    return isListed;
  }

  List<Manifest> manifests(Fate fate) {
    return manifests.getOrDefault(fate, List.of());
  }

  /** The data files, or the delete files, that met a fate. */
  Manifest.Count count(Fate fate, boolean deletes) {
    Stream<Manifest.Count> listedAnew =
        ofKind(Fate.NEW, deletes).stream().map(manifest -> manifest.count(status(fate)));
    Stream<Manifest.Count> untouched =
        fate == Fate.REUSED ? ofKind(fate, deletes).stream().map(Manifest::live) : Stream.empty();
    return Stream.concat(listedAnew, untouched).reduce(Manifest.Count.NONE, Manifest.Count::plus);
  }

  List<Manifest> ofKind(Fate fate, boolean deletes) {
    return manifests(fate).stream().filter(it -> it.holdsDeletes() == deletes).toList();
  }

  /** How a new manifest marks the files that met a fate. */
  static FileEntry.Status status(Fate fate) {
    return switch (fate) {
      case DROPPED -> FileEntry.Status.DELETED;
      case REUSED -> FileEntry.Status.EXISTING;
      case NEW -> FileEntry.Status.ADDED;
    };
  }

  /** The files of a group, or none if a manifest of theirs cannot be read. */
  List<Part.OneFile> members(Part.Files group) {
    return reading.attempt(() -> group.members(files).toList()).orElse(List.of());
  }

  List<FileEntry> entries(Manifest manifest) {
    return reading.attempt(() -> files.entries(manifest)).orElse(List.of());
  }

  private boolean isOwn(Manifest manifest) {
    return manifest.addedBy().orElse(snapshot.id()) == snapshot.id();
  }

  Reading reading() {
    return reading;
  }

  private Optional<List<Manifest>> list(SnapshotInfo of) {
    return reading.manifests(
        of.id(), of.id() == snapshot.id() ? "this snapshot" : "the snapshot before");
  }

  private static Set<String> paths(List<Manifest> manifests) {
    return manifests.stream().map(Manifest::path).collect(toSet());
  }
}
