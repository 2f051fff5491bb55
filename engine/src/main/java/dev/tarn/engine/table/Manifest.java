package dev.tarn.engine.table;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A manifest, as a manifest list describes it.
 *
 * @param path as recorded
 * @param holdsDeletes whether it lists delete files in place of data files
 * @param spec the id of its files' partition spec
 * @param addedBy the snapshot that wrote it
 * @param partitions for each partition field, what its files' values lie within
 */
public record Manifest(
    String path,
    long bytes,
    boolean holdsDeletes,
    int spec,
    long sequence,
    OptionalLong addedBy,
    Count added,
    Count existing,
    Count deleted,
    List<Range> partitions) {

  /** Some files, and the rows in them. */
  public record Count(long files, long rows) {
    public static final Count NONE = new Count(0, 0);

    public Count plus(Count other) {
      return new Count(files + other.files, rows + other.rows);
    }
  }

  /** The least and the greatest value of a partition field, if any is not NULL. */
  public record Range(
      String field, Optional<String> lower, Optional<String> upper, boolean hasNull) {}

  public Count live() {
    return added.plus(existing);
  }

  public Count count(FileEntry.Status status) {
    return switch (status) {
      case ADDED -> added;
      case EXISTING -> existing;
      case DELETED -> deleted;
    };
  }
}
