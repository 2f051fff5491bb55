package dev.tarn.engine.flow;

import dev.tarn.engine.data.Column;
import java.util.List;

/**
 * Rows that a node remembers, found by key. They may outgrow memory, and a checkpoint writes only
 * what has changed. NULL is a key like any other, and a key may have many rows.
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

  /** Adds a query's rows, which have the table's columns in order. */
  void add(String query);

  /**
   * A query for the rows with some keys, which holds until the table changes.
   *
   * @param keys gives the key's columns in order, perhaps with repeats, and may be run often
   */
  String matching(String keys);

  /** Removes the rows with some keys, given as for {@link #matching}. */
  void remove(String keys);

  /** Removes the rows in which a {@code bigint} column is below a bound. */
  void removeBelow(String column, long bound);

  /** A query for all rows, which holds until the table changes. */
  String all();

  long size();
}
