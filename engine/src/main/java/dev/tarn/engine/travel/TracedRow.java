package dev.tarn.engine.travel;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A row as text, with what became of it. A null cell is SQL's NULL.
 *
 * @param before its values before an update; otherwise the same as {@code values}
 * @param snapshot the commit that did it, where that was asked for and is retained
 */
public record TracedRow(
    Fate fate,
    List<@Nullable String> values,
    List<@Nullable String> before,
    OptionalLong snapshot) {

  public static final String ARROW = " → ";

  /** What became of a row. */
  public enum Fate {
    KEPT(" "),
    ADDED("+"),
    UPDATED("~"),
    REMOVED("-");

    private final String sign;

    Fate(String sign) {
      this.sign = sign;
    }

    public String sign() {
      return sign;
    }
  }

  public static TracedRow kept(List<@Nullable String> values) {
    return new TracedRow(Fate.KEPT, values, values, OptionalLong.empty());
  }

  /** Its values, each that was updated with the old one and an arrow before it. */
  public List<@Nullable String> withOld() {
    if (fate != Fate.UPDATED) {
      return values;
    }
    List<@Nullable String> cells = new ArrayList<>();
    for (int column = 0; column < values.size(); column++) {
      cells.add(
          isChanged(column) ? before.get(column) + ARROW + values.get(column) : values.get(column));
    }
    return cells;
  }

  public boolean isChanged(int column) {
    return !Objects.equals(before.get(column), values.get(column));
  }
}
