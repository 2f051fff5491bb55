package dev.tarn.engine.flow;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

/**
 * What one edge carries in one step. A bounded input of an operator carries all its rows in every
 * step, with a watermark at the end of time; {@link Step#isFirstOfRun} says when they may be new.
 */
public final class Flow {
  private final Supplier<String> query;
  private final long least;
  private final long most;
  private final boolean isAtRest;
  private final Watermarks watermarks;

  private Flow(
      Supplier<String> query, long least, long most, boolean isAtRest, Watermarks watermarks) {
    this.query = query;
    this.least = least;
    this.most = most;
    this.isAtRest = isAtRest;
    this.watermarks = watermarks;
  }

  /** No rows. */
  public static Flow empty(List<Column> own, Watermarks watermarks) {
    return new Flow(() -> Sql.noRows(Carried.after(own)), 0, 0, true, watermarks);
  }

  /** Exactly {@code count} rows that are cheap to read again, as those of a table or a file are. */
  public static Flow atRest(String query, long count, Watermarks watermarks) {
    return new Flow(() -> query, count, count, true, watermarks);
  }

  /**
   * Rows that are computed whenever they are read, and the same each time.
   *
   * @param guess roughly how many there may be; 0 only if there are none
   */
  public static Flow computed(Supplier<String> query, long guess, Watermarks watermarks) {
    return new Flow(query, 0, guess, false, watermarks);
  }

  /**
   * A query for the rows, in any order: their own columns and then the {@link Carried} ones. It
   * holds until the step ends. Ask anew for each use, because the first also counts the rows and
   * must be run to its end.
   */
  public String rows() {
    return query.get();
  }

  /** Whether it is certain that there are no rows. */
  public boolean isEmpty() {
    return most == 0;
  }

  public OptionalLong count() {
    return least == most ? OptionalLong.of(most) : OptionalLong.empty();
  }

  /** Roughly how many rows there may be. */
  public long guess() {
    return most;
  }

  public boolean isAtRest() {
    return isAtRest;
  }

  public Watermarks watermarks() {
    return watermarks;
  }

  public Flow with(Watermarks other) {
    return new Flow(query, least, most, isAtRest, other);
  }
}
