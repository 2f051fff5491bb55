package dev.tarn.engine.table;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.DataType;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a {@link Maintenance} would do, or did.
 *
 * @param sentence all of it in plain words, in the tense that fits
 * @param removed the files that a rewrite replaces, or that a clean-up deletes from the disk
 * @param added the files written; in a plan, an estimate
 * @param snapshots the ids of those expired
 * @param paths the files deleted from the disk, in order
 * @param groups which files a compaction rewrites together
 */
public record MaintenanceReport(
    String sentence,
    Map<Kind, Amount> removed,
    Map<Kind, Amount> added,
    List<Long> snapshots,
    List<Path> paths,
    List<Group> groups) {
  /** The columns of {@link #row}. */
  public static final List<Column> COLUMNS =
      List.of(
          new Column("snapshots_removed", DataType.Simple.BIGINT),
          new Column("files_removed", DataType.Simple.BIGINT),
          new Column("bytes_removed", DataType.Simple.BIGINT),
          new Column("files_added", DataType.Simple.BIGINT),
          new Column("bytes_added", DataType.Simple.BIGINT),
          new Column("plan", DataType.Simple.VARCHAR));

  /** What a file is for. */
  public enum Kind {
    DATA("data file"),
    POSITION_DELETES("position delete file"),
    EQUALITY_DELETES("equality delete file"),
    MANIFEST("manifest"),
    MANIFEST_LIST("manifest list"),
    STATISTICS("statistics file"),
    ORPHAN("orphan file");

    private final String noun;

    Kind(String noun) {
      this.noun = noun;
    }

    public String noun() {
      return noun;
    }
  }

  /** A number of files, and their size together. */
  public record Amount(long files, long bytes) {
    public static final Amount NONE = new Amount(0, 0);

    public static Amount total(Collection<Amount> amounts) {
      return amounts.stream().reduce(NONE, Amount::plus);
    }

    public Amount plus(Amount other) {
      return new Amount(files + other.files, bytes + other.bytes);
    }

    /** Such as "12 data files (3.4 MB)". */
    public String describe(String noun) {
      return Counts.of(files, noun) + " (" + Counts.bytes(bytes) + ")";
    }
  }

  /**
   * Files that are rewritten together.
   *
   * @param partition such as {@code day=2026-03-01}; empty if there is no partitioning
   * @param outputs what they become. A plan does not know how many partitions the files of an
   *     earlier partitioning will fill.
   */
  public record Group(String partition, List<Input> inputs, Amount outputs) {}

  /** A file to rewrite, by its recorded path. */
  public record Input(String path, long bytes) {}

  /** A report without groups. */
  public MaintenanceReport(
      String sentence,
      Map<Kind, Amount> removed,
      Map<Kind, Amount> added,
      List<Long> snapshots,
      List<Path> paths) {
    this(sentence, removed, added, snapshots, paths, List.of());
  }

  public MaintenanceReport withGroups(List<Group> others) {
    return new MaintenanceReport(sentence, removed, added, snapshots, paths, others);
  }

  /** There is nothing to do, for the reason that {@code sentence} gives. */
  public static MaintenanceReport nothing(String sentence) {
    return rewrite(sentence, Map.of(), Map.of());
  }

  /** Files take the place of others, which stay on the disk for older snapshots. */
  public static MaintenanceReport rewrite(
      String sentence, Map<Kind, Amount> removed, Map<Kind, Amount> added) {
    return new MaintenanceReport(sentence, removed, added, List.of(), List.of());
  }

  public Amount removed(Kind kind) {
    return removed.getOrDefault(kind, Amount.NONE);
  }

  public Amount added(Kind kind) {
    return added.getOrDefault(kind, Amount.NONE);
  }

  /** Whether it removes no file and no snapshot, and adds no file. */
  public boolean isEmpty() {
    return snapshots.isEmpty()
        && Amount.total(removed.values()).plus(Amount.total(added.values())).files() == 0;
  }

  /** The totals and the sentence, as text. */
  public List<String> row() {
    Amount out = Amount.total(removed.values());
    Amount in = Amount.total(added.values());
    return Stream.of(snapshots.size(), out.files(), out.bytes(), in.files(), in.bytes(), sentence)
        .map(Object::toString)
        .toList();
  }
}
