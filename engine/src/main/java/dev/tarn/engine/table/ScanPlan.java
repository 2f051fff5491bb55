package dev.tarn.engine.table;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a scan of one snapshot reads and skips under a filter.
 *
 * @param manifests those that list any live file, oldest first
 */
public record ScanPlan(List<Listed> manifests) {
  /** The ways to rule a file out, in the order in which a scan tries them. */
  public enum Cause {
    /** The partition ranges of its manifest, which is never opened. */
    MANIFEST,
    PARTITION,
    /** The least and greatest values, and the counts of NULLs, of its columns. */
    BOUNDS,
    /** It is a delete file that applies to no data file that is read. */
    UNNEEDED
  }

  /**
   * Why something is not read.
   *
   * @param condition the first of the filter's ANDed parts that rules it out
   */
  public record Skip(Cause cause, RowFilter condition) {}

  /** A live file, which is read unless it has a skip. */
  public record Verdict(FileEntry file, Optional<Skip> skip) {}

  /** A manifest, with its live files in their order. */
  public record Listed(Manifest manifest, Optional<Skip> skip, List<Verdict> files) {}

  public Stream<Verdict> files() {
    return manifests.stream().flatMap(listed -> listed.files().stream());
  }

  /** The data and delete files that are read. */
  public List<FileEntry> read() {
    return files().filter(it -> it.skip().isEmpty()).map(Verdict::file).toList();
  }
}
