package dev.tarn.engine.table;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A request to change some of a table's rows, in the form of a MERGE. A DELETE or an UPDATE is one
 * with no source, so that none of the table's rows is matched. Conditions and values are DuckDB
 * expressions.
 *
 * @param alias the name by which the expressions call the table
 * @param clauses a row goes to the first that is for its kind and whose condition is true
 * @param scope adds to a query the definitions of the relations that the expressions read
 */
public record RowChange(
    TableName table,
    String branch,
    Command command,
    String alias,
    Optional<Source> source,
    List<Clause> clauses,
    UnaryOperator<String> scope) {

  /** Which of the table's properties say how the change is written. */
  public enum Command {
    DELETE,
    UPDATE,
    MERGE
  }

  /**
   * The rows to match with the table's.
   *
   * @param query runs once
   * @param filter what {@code on} requires of the table's rows
   * @param keys equalities that {@code on} requires
   */
  public record Source(String query, String alias, String on, RowFilter filter, List<Key> keys) {}

  /** A column of the table and the column of the source that it must equal. */
  public record Key(String column, String sourceColumn) {}

  /** The kinds of row. */
  public enum Match {
    /** A row of the table, with the row of the source that it matches. */
    BOTH,
    /** A row of the source that matches none of the table's. */
    SOURCE_ONLY,
    /** A row of the table that matches none of the source's. */
    TABLE_ONLY
  }

  /**
   * What happens to some rows.
   *
   * @param filter what the condition requires of the table's rows
   */
  public record Clause(Match match, Optional<String> condition, RowFilter filter, Action action) {}

  /** What becomes of a row. Values update a row of the table, and insert one of the source. */
  public sealed interface Action {
    /** The row goes. */
    record Delete() implements Action {}

    /** Some fields get values. The others keep theirs, or in a new row get their defaults. */
    record Assign(List<Assignment> assignments) implements Action {}

    /** The columns get these values, in order. */
    record AssignInOrder(List<String> values) implements Action {}

    /** Each column gets the value of the source's column of that name. */
    record AssignByName() implements Action {}
  }

  /**
   * A value for a field.
   *
   * @param path a column's name, and then those of fields within it
   */
  public record Assignment(List<String> path, String value) {}

  /** How many rows a change inserted, updated and deleted. */
  public record Outcome(long inserted, long updated, long deleted) {}
}
