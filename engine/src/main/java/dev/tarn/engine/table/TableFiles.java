package dev.tarn.engine.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The files that a table is made of, as of one metadata file. What it reads is cached for the whole
 * lake, so going from one snapshot to the next reads only the manifests that are new. Safe to share
 * among threads. A file that is missing or damaged is a {@code TarnException} that names it.
 */
public interface TableFiles {
  TableName table();

  /** The table's row in the catalog, as each column with its value. */
  List<Map.Entry<String, String>> catalogRow();

  /** The metadata files that the table's log remembers, oldest first, and then the current one. */
  List<MetadataFile> metadataFiles();

  /**
   * The place in {@link #metadataFiles} of the first that had a snapshot, if that is among them.
   */
  Optional<Integer> introducing(long snapshot);

  /**
   * The recorded path of a snapshot's manifest list; empty in the oldest tables, which have none.
   */
  String manifestList(long snapshot);

  /** A snapshot's manifests, oldest first. */
  List<Manifest> manifests(long snapshot);

  /** All of a manifest's entries in their order, those of deleted files too. */
  List<FileEntry> entries(Manifest manifest);

  /** A snapshot's data and delete files, by the age of their manifests. */
  default List<FileEntry> live(long snapshot) {
    return manifests(snapshot).stream()
        .filter(manifest -> manifest.live().files() > 0)
        .flatMap(manifest -> entries(manifest).stream())
        .filter(FileEntry::isLive)
        .toList();
  }

  /** What one of a manifest's entries records of each column. */
  List<ColumnStatistics> statistics(Manifest manifest, FileEntry entry);

  /** What each of a manifest's entries records of a column, named as it is now. */
  List<Optional<ColumnStatistics>> statistics(Manifest manifest, String column);

  /** What scans read and skip under a filter. Nothing is read until it is asked. */
  ScanPlanner planner(RowFilter filter);

  /** The fields of a partition spec, spelt as in {@link TableWrite}. */
  List<String> partitioning(int spec);

  /** The size that a recorded file has on the disk now; empty if it is not there. */
  Optional<Long> sizeOnDisk(String path);

  /** A query for the rows that a Parquet file holds, whatever deletes there are. */
  String storedRows(FileEntry file);

  /** A query for the rows that a delete file hides in a snapshot, with their places. */
  String hiddenRows(FileEntry delete, long snapshot);

  /** A metadata file's JSON, indented, with at most the last {@code most} items of each list. */
  String json(MetadataFile file, int most);
}
