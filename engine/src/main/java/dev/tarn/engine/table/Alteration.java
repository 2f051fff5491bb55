package dev.tarn.engine.table;

import dev.tarn.engine.data.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A change of a table's definition. It rewrites no file. A column is given by its path, such as
 * {@code points, element, x}, and a transform is spelt as in {@link TableWrite}.
 */
public sealed interface Alteration {
  /** Adds a column at the end of the table, whose path is empty, or of a struct. */
  record AddColumn(List<String> parent, Field field) implements Alteration {}

  /** Changes a column that is there. */
  record OfColumn(List<String> path, ColumnChange change) implements Alteration {}

  /**
   * Drops a partition field, adds one, or both.
   *
   * @param dropped its name or its transform
   * @param name for the one that is added
   */
  record Repartition(Optional<String> dropped, Optional<String> added, Optional<String> name)
      implements Alteration {}

  /** Sets the order in which rows are written; without keys, that of the input. */
  record Order(List<SortKey> keys) implements Alteration {}

  /** Sets some properties and removes others. */
  record Configure(Map<String, String> set, Set<String> unset) implements Alteration {}

  /** Gives a branch or a tag this retention and no other, wherever it points by then. */
  record Retain(String ref, RefChange.Retention retention) implements Alteration {}

  /** One key of an order: a column or a transform of one. */
  record SortKey(String transform, boolean descending, boolean nullsFirst) {}

  /** What can happen to a column. */
  sealed interface ColumnChange {}

  /** Drops it. */
  record Drop() implements ColumnChange {}

  /** Renames it. */
  record Rename(String name) implements ColumnChange {}

  /** Gives it a wider type. */
  record Widen(DataType type) implements ColumnChange {}

  /** Forbids or allows NULL in it. */
  record Require(boolean required) implements ColumnChange {}

  /** Sets its comment. */
  record Comment(String text) implements ColumnChange {}

  /** Moves it after a sibling, or else to the front. */
  record Move(Optional<String> after) implements ColumnChange {}
}
