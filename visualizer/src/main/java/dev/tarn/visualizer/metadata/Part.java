package dev.tarn.visualizer.metadata;

import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.MetadataFile;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.visualizer.scene.Target;
import java.util.List;
import java.util.stream.Stream;

/** Something in the tree that can be clicked. */
public sealed interface Part extends Target {
  /** Its shape's id, which is the same in every snapshot that has it. */
  String id();

  /** The table's row in the catalog. */
  record CatalogRow() implements Part {
    @Override
    public String id() {
      return "catalog";
    }
  }

  /** A metadata file. */
  record Metadata(MetadataFile file) implements Part {
    @Override
    public String id() {
      return "metadata:" + file.path();
    }
  }

  /** A snapshot's manifest list. */
  record ManifestList(long snapshot) implements Part {
    @Override
    public String id() {
      return "list:" + snapshot;
    }
  }

  /** A manifest. */
  record OneManifest(Manifest manifest) implements Part {
    @Override
    public String id() {
      return "manifest:" + manifest.path();
    }
  }

  /**
   * A data or delete file.
   *
   * @param snapshot the one whose tree shows it, or for a removed file that one's parent
   */
  record OneFile(Manifest manifest, FileEntry entry, long snapshot) implements Part {
    @Override
    public String id() {
      return idOf(entry);
    }

    static String idOf(FileEntry entry) {
      return "file:" + entry.id();
    }
  }

  /** Several manifests that are drawn as one. */
  record Manifests(String id, List<Manifest> manifests) implements Part {}

  /**
   * Several files that are drawn as one: the entries of some manifests that have one of some
   * statuses, but for those that are drawn by themselves.
   */
  record Files(
      String id,
      List<Manifest> manifests,
      List<FileEntry.Status> statuses,
      List<FileEntry> apart,
      long snapshot)
      implements Part {

    /** Reads the manifests. */
    public Stream<OneFile> members(TableFiles table) {
      return manifests.stream()
          .filter(manifest -> statuses.stream().anyMatch(it -> manifest.count(it).files() > 0))
          .flatMap(
              manifest ->
                  table.entries(manifest).stream()
                      .filter(entry -> statuses.contains(entry.status()) && !apart.contains(entry))
                      .map(entry -> new OneFile(manifest, entry, snapshot)));
    }

    /** Reads nothing. */
    public Manifest.Count count() {
      Manifest.Count all =
          manifests.stream()
              .flatMap(manifest -> statuses.stream().map(manifest::count))
              .reduce(Manifest.Count.NONE, Manifest.Count::plus);
      return new Manifest.Count(
          all.files() - apart.size(), all.rows() - apart.stream().mapToLong(FileEntry::rows).sum());
    }

    public boolean areDeletes() {
      return manifests.getFirst().holdsDeletes();
    }
  }
}
