package dev.tarn.engine.stream.window;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.stream.time.Watermark;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Has DuckDB condense a step's rows into pieces, in one pass. Time is cut into slices so narrow
 * that the rows of one share all their windows. A row that the watermark may have passed is a piece
 * by itself, since what it does depends on its turn.
 */
final class Slicer {
  private static final String TIME = Sql.name("tarn:event");
  private static final String SLICE = Sql.name("tarn:slice");

  /** A row's slice, or if it is behind the watermark a negative number for its place. */
  private static final String BIN = Sql.name("tarn:bin");

  private static final String ROW = Sql.name(Measures.ARRIVAL.getLast());
  private static final String PIECE = Sql.name(KeptRows.PIECE);

  private final Design design;
  private final Workbench bench;
  private final Measures measures;
  private final List<String> values;
  private final List<String> parts;
  private final long width;

  /** Added to a time, it makes that positive and a slice's start a multiple of its width. */
  private final long shift;

  /**
   * A step's rows, condensed.
   *
   * @param kept if rows are kept, a query for them: piece, time, sign, place, number, own columns
   * @param numbers how many row numbers it has used
   */
  record Sliced(Pieces pieces, Optional<String> kept, long numbers) {}

  Slicer(Design design, Workbench bench) {
    this.design = design;
    this.bench = bench;
    this.measures = design.measures();
    this.values = measures.totals().slots().stream().map(Slot::value).distinct().toList();
    this.parts = measures.keys().names();
    this.width =
        switch (design.windowing()) {
          case Windowing.Hopping(long size, long slide, long _) ->
              BigInteger.valueOf(size).gcd(BigInteger.valueOf(slide)).longValueExact();
          case Windowing.Sessions(long gap) -> gap;
          case Windowing.Global _, Windowing.Sliding _ -> 1;
        };
    long offset = design.windowing() instanceof Windowing.Hopping hopping ? hopping.offset() : 0;
    this.shift = (1L << 62) / width * width - offset % width;
  }

  /**
   * Condenses a flow that has rows.
   *
   * @param floor the window's own watermark, which is ahead of the flow's after a drain
   * @param spentFrom from this time on, a row may meet a window that has had its only pane
   * @param numbered how many row numbers earlier steps have used
   */
  Sliced slice(Flow flow, long floor, long spentFrom, long numbered) {
    if (!design.takesRowsSingly()) {
      try (Watermark watermark = new Watermark(bench.session(), flow.watermarks(), floor)) {
        String spent = spentFrom == Micros.END ? "" : " OR %s >= %s".formatted(TIME, spentFrom);
        Sliced sliced = slice(flow, Optional.of(behind(watermark) + spent), numbered);
        if (!sliced.pieces().hasTies()) {
          return sliced;
        }
      }
    }
    return slice(flow, Optional.empty(), numbered);
  }

  /** A query for the flow's rows that have the key, place and time of some pieces. */
  String among(Flow flow, String pieces) {
    List<String> own = new ArrayList<>(measures.keys().encoded(quoted(measures.keys().by())));
    own.addAll(List.of(Carried.PLACE, design.time()));
    List<String> names = new ArrayList<>(parts);
    names.addAll(List.of(Sql.name("tarn:turn"), TIME));
    return "FROM (%s) AS %s SEMI JOIN (%s) AS %s(%s) ON %s"
        .formatted(
            flow.rows(),
            design.input().sql(),
            pieces,
            PIECE,
            String.join(", ", names),
            IntStream.range(0, names.size())
                .mapToObj(i -> own.get(i) + " IS NOT DISTINCT FROM " + names.get(i))
                .collect(joining(" AND ")));
  }

  /** Takes SQL for whether a row is behind, or none if every row is to be a piece. */
  private Sliced slice(Flow flow, Optional<String> behind, long numbered) {
    String rows = rows(flow, behind, measures.kept().isPresent() || behind.isEmpty(), numbered);
    List<String> groups = new ArrayList<>(parts);
    groups.add(BIN);
    if (measures.kept().isEmpty()) {
      return new Sliced(
          read(rows, behind.isPresent() ? groups : List.of(), "0"), Optional.empty(), 0);
    }
    String piece =
        behind.isEmpty()
            ? ROW
            : "min(%s) OVER (PARTITION BY %s)".formatted(ROW, String.join(", ", groups));
    Workbench.Held held = bench.hold("SELECT *, %s AS %s FROM (%s)".formatted(piece, PIECE, rows));
    groups.add(PIECE);
    List<String> kept = new ArrayList<>(List.of(PIECE, TIME, Carried.SIGN, Carried.PLACE, ROW));
    kept.addAll(quoted(measures.kept().get()));
    return new Sliced(
        read(held.rows(), behind.isPresent() ? groups : List.of(), PIECE),
        Optional.of("SELECT " + String.join(", ", kept) + " " + held.rows()),
        held.count());
  }

  /** The rows with only what their pieces need. */
  private String rows(Flow flow, Optional<String> behind, boolean isNumbered, long numbered) {
    List<String> items =
        new ArrayList<>(List.of(Carried.PLACE, Carried.SIGN, design.time() + " AS " + TIME));
    List<String> by = quoted(measures.keys().by());
    for (int i = 0; i < by.size(); i++) {
      items.add(by.get(i) + " AS " + parts.get(i));
    }
    for (String value : values) {
      items.add(value + " AS " + name(value));
    }
    if (isNumbered && measures.kept().isPresent()) {
      items.addAll(quoted(measures.kept().get()));
      items.add(numbered + " + row_number() OVER () AS " + ROW);
    }
    String rows =
        "SELECT %s FROM (%s) AS %s"
            .formatted(String.join(", ", items), flow.rows(), design.input().sql());
    return behind
        .map(
            test ->
                "SELECT *, CASE WHEN %s THEN ~%s ELSE %s END AS %s FROM (SELECT *, (%s + %s) // %s AS %3$s FROM (%s))"
                    .formatted(test, Carried.PLACE, SLICE, BIN, TIME, shift, width, rows))
        .orElse(rows);
  }

  private String behind(Watermark watermark) {
    return switch (design.windowing()) {
      case Windowing.Global _ -> "false";
      case Windowing.Hopping _ ->
          watermark.hasReached("%s * %s - %s".formatted(SLICE, width, shift - width));
      // A row at the watermark may touch a session that has just closed.
      case Windowing.Sessions _ -> watermark.hasReached(TIME);
      case Windowing.Sliding _ -> watermark.hasReached(TIME + " + 1");
    };
  }

  /** Without groups each row is a piece. */
  private Pieces read(String rows, List<String> groups, String id) {
    boolean isSingly = groups.isEmpty();
    List<String> fields =
        isSingly
            ? List.of(Carried.PLACE, TIME, TIME, "1", Carried.SIGN, id, "0")
            : List.of(
                "min(" + Carried.PLACE + ")",
                "min(" + TIME + ")",
                design.windowing() instanceof Windowing.Sessions ? "max(" + TIME + ")" : "0",
                "count(*)",
                "1",
                id,
                BIN + " < 0");
    List<String> items = new ArrayList<>(measures.keys().encoded(parts));
    fields.forEach(field -> items.add("CAST(" + field + " AS BIGINT)"));
    measures.totals().slots().forEach(slot -> items.add(slot.sql(name(slot.value()), isSingly)));
    String query =
        "SELECT %s FROM (%s)%s"
            .formatted(
                IntStream.range(0, items.size())
                    .mapToObj(i -> items.get(i) + " AS " + Sql.name("tarn:" + i))
                    .collect(joining(", ")),
                rows,
                isSingly ? "" : " GROUP BY " + String.join(", ", groups));
    return new Pieces(measures, bench.session(), bench.hold(query));
  }

  private String name(String value) {
    return Sql.name("tarn:value " + values.indexOf(value));
  }

  private static List<String> quoted(List<Column> columns) {
    return Column.names(columns).stream().map(Sql::name).toList();
  }
}
