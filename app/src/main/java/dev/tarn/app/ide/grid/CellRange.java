package dev.tarn.app.ide.grid;

import dev.tarn.engine.data.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The selected cells: a rectangle from where the selection began to where the cursor is. */
record CellRange(Position anchor, Position cursor) {
  /** A cell's place, counted from 0. */
  record Position(int row, int column) {
    /** The nearest cell that exists, where there is at least one. */
    Position within(Rows rows) {
      return new Position(
          Math.clamp(row, 0, rows.values().size() - 1),
          Math.clamp(column, 0, rows.columns().size() - 1));
    }
  }

  static CellRange all(Rows rows) {
    return new CellRange(
        new Position(Integer.MAX_VALUE, Integer.MAX_VALUE).within(rows), new Position(0, 0));
  }

  int top() {
    return Math.min(anchor.row, cursor.row);
  }

  int bottom() {
    return Math.max(anchor.row, cursor.row);
  }

  int left() {
    return Math.min(anchor.column, cursor.column);
  }

  int right() {
    return Math.max(anchor.column, cursor.column);
  }

  boolean contains(Position cell) {
    return cell.row >= top()
        && cell.row <= bottom()
        && cell.column >= left()
        && cell.column <= right();
  }

  /** The selected part of some rows. */
  Rows of(Rows rows) {
    List<List<@Nullable String>> values = new ArrayList<>();
    for (List<@Nullable String> row : rows.values().subList(top(), bottom() + 1)) {
      values.add(row.subList(left(), right() + 1));
    }
    return new Rows(rows.columns().subList(left(), right() + 1), values, false);
  }
}
