package dev.tarn.engine.flow;

import dev.tarn.engine.data.Column;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Rows that a node remembers, found by key. They may outgrow memory, and a checkpoint writes only
 * what has changed. NULL is a key like any other, and a key may have many rows.
 *
 * <p>A query that it gives holds until rows are removed or the step ends. It does not see rows that
 * are added after it was made.
 */
public interface StateTable {
  /**
   * What a table holds. Rows that were saved with fewer or narrower columns are read in these.
   *
   * @param key the names of the columns by which rows are found; none for a plain bag of rows
   */
  record Shape(List<Column> columns, List<String> key) {
    public Shape {
      columns = List.copyOf(columns);
      key = List.copyOf(key);
    }
  }

  /** So many rows with the table's columns, which are cheap to read again. */
  record Rows(String query, long count) {}

  /** Adds a query's rows, which have the table's columns in order. */
  default void add(String query) {
    append(query);
  }

  /** As {@link #add}, and gives the rows back without a copy. */
  Rows append(String query);

  /**
   * A query for the rows with some keys.
   *
   * @param keys gives the key's columns in order, perhaps with repeats, and may be run often
   */
  String matching(String keys);

  /** As {@link #matching}, but perhaps with other rows, which is cheaper before a join by key. */
  String around(String keys);

  /** Removes the rows with some keys, and keeps them at hand until the step ends. */
  default Rows take(String keys) {
    return take(keys, rows -> rows);
  }

  /**
   * The same for some of those rows.
   *
   * @param choice makes a query for them of one for all with the keys. It passes on every column,
   *     since there may be more than the table's.
   */
  Rows take(String keys, UnaryOperator<String> choice);

  /** Removes the rows with some keys, given as for {@link #matching}. */
  void remove(String keys);

  /** Removes the rows in which a {@code bigint} column is below a bound. */
  void removeBelow(String column, long bound);

  /** A query for all rows. */
  String all();

  long size();
}
