package dev.tarn.engine.flow;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import java.util.List;
import java.util.stream.Stream;

/**
 * The columns that travel with every row of a stream, after its own and out of users' sight. The
 * constants are their quoted names.
 */
public final class Carried {
  /**
   * The row's place in its step, from 0. Places may have gaps and ties. A withdrawal never comes
   * after, or ties with, the row that takes its key.
   */
  public static final String PLACE = Sql.name("tarn:place");

  /** The row's event time, as in {@link Micros}. It is never NULL. */
  public static final String TIME = Sql.name("tarn:time");

  /** 1 for a row that is added, and -1 for one that is withdrawn. */
  public static final String SIGN = Sql.name("tarn:sign");

  /** For a pane, four times its number plus its {@link Timing}'s ordinal; otherwise NULL. */
  public static final String PANE = Sql.name("tarn:pane");

  public static final List<Column> COLUMNS =
      List.of(
          new Column("tarn:place", DataType.Simple.BIGINT),
          new Column("tarn:time", DataType.Simple.BIGINT),
          new Column("tarn:sign", DataType.Simple.INTEGER),
          new Column("tarn:pane", DataType.Simple.BIGINT));

  /** All four, as a select list. */
  public static final String ALL = Sql.names(Column.names(COLUMNS));

  /** When a pane fired, as its window's end stood to the watermark. */
  public enum Timing {
    EARLY,
    ON_TIME,
    LATE
  }

  private Carried() {}

  /** A select list that makes the four of SQL expressions, for rows that are no panes. */
  public static String of(String place, String time, String sign) {
    return of(place, time, sign, "NULL");
  }

  public static String of(String place, String time, String sign, String pane) {
    return "CAST(%s AS BIGINT) AS %s, CAST(%s AS BIGINT) AS %s, CAST(%s AS INTEGER) AS %s, CAST(%s AS BIGINT) AS %s"
        .formatted(place, PLACE, time, TIME, sign, SIGN, pane, PANE);
  }

  /** A row's own columns, and then the four. */
  public static List<Column> after(List<Column> own) {
    return Stream.concat(own.stream(), COLUMNS.stream()).toList();
  }

  /** A query's rows with only their own columns. */
  public static String without(String query) {
    return "SELECT * EXCLUDE (" + ALL + ") FROM (" + query + ")";
  }
}
