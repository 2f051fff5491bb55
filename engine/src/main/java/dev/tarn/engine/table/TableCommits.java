package dev.tarn.engine.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A table at one moment, for those who follow it commit by commit. The rows of all its snapshots
 * have the columns that it has now. Where a snapshot is empty, so is the table.
 */
public interface TableCommits {
  /** The table on the branch that is followed. */
  TableInfo info();

  /** What tells the table from a later one of the same name. */
  String id();

  /** What stays the same until anything is committed to the table. */
  String revision();

  /** For each column, what tells it from a later one of the same name. */
  Map<String, Integer> fieldIds();

  /** The snapshot that a version stands for. */
  OptionalLong find(TableVersion version);

  /** A query that holds at least those of a snapshot's rows that pass a filter. */
  String rows(OptionalLong snapshot, RowFilter filter);

  /** All of a snapshot's rows. */
  Places all(OptionalLong snapshot);

  /** The rows that a commit added, if it is known to have done nothing else. */
  Optional<Places> appended(long snapshot);

  /** A query for the rows that differ between two snapshots, then DELETE or INSERT. */
  String changes(OptionalLong from, OptionalLong to);

  /** Whether a commit was an upsert or a merge by this key. */
  boolean matchedBy(long snapshot, List<String> key);

  /** Rows in files, each at a place that it keeps. Deleted rows leave theirs empty. */
  interface Places {
    /** A number above every place. */
    long extent();

    /** Whether each place has a row. */
    boolean isDense();

    /**
     * A query for the rows at some places, with a last column that counts places from {@code from}.
     *
     * @param place its quoted name
     */
    String slice(long from, long to, String place);

    /** These rows, and after them others of the same table. */
    Places then(Places others);
  }
}
