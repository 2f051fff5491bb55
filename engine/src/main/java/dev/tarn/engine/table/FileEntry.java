package dev.tarn.engine.table;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A data or delete file, as a manifest lists it.
 *
 * @param path as recorded
 * @param offset where a deletion vector starts in its file, which may hold several; else 0
 * @param snapshot the one that added the file, or that deleted it
 * @param sequence its data sequence number, which says which deletes apply to which rows
 * @param rows for a delete file, the number of its deletes
 * @param bytes for a deletion vector, its own part of its file
 * @param dataFile the path of the one data file that a delete file is for, if it says
 */
public record FileEntry(
    String path,
    long offset,
    Kind kind,
    Status status,
    long snapshot,
    long sequence,
    Partition partition,
    long rows,
    long bytes,
    Optional<String> dataFile) {

  /** What a file holds. */
  public enum Kind {
    DATA("Data file"),
    POSITION_DELETES("Position delete file"),
    DELETION_VECTOR("Deletion vector"),
    EQUALITY_DELETES("Equality delete file");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  /** What the snapshot that wrote the manifest did with the file. */
  public enum Status {
    EXISTING,
    ADDED,
    DELETED
  }

  /**
   * A partition, with its values as people read them. Equal values of different specs differ.
   *
   * @param values one for each field; empty for NULL
   */
  public record Partition(int spec, List<String> fields, List<Optional<String>> values) {
    /** Such as {@code 2026-03-01 / eu}; empty if there are no fields. */
    public String label() {
      return values.stream().map(value -> value.orElse("NULL")).collect(joining(" / "));
    }

    /** Such as {@code ts_day=2026-03-01, region=eu}. */
    @Override
    public String toString() {
      return IntStream.range(0, fields.size())
          .mapToObj(i -> fields.get(i) + "=" + values.get(i).orElse("NULL"))
          .collect(joining(", "));
    }
  }

  /** The same in every manifest that lists this file, and in no other entry. */
  public String id() {
    return kind == Kind.DELETION_VECTOR ? path + "#" + offset : path;
  }

  public boolean isLive() {
    return status != Status.DELETED;
  }

  public boolean isData() {
    return kind == Kind.DATA;
  }

  /** The last part of a recorded path. */
  public static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
