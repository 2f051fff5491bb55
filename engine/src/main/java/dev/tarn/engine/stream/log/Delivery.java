package dev.tarn.engine.stream.log;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.time.Watermarker;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Makes a step's flows of rows where they lie, and reads only their times to move the watermark.
 */
record Delivery(Origin origin, Workbench bench, Watermarker watermarker) {
  /** A step has no more places than this, whatever it may take, since each costs memory. */
  static final int MOST_PLACES = 1 << 22;

  private static final short VACANT = 0;

  /**
   * A step's rows.
   *
   * @param query gives their columns, {@link Carried#PLACE} and {@link Carried#SIGN}, in any order
   * @param extent a number above every place
   * @param count how many there are, if that is known
   * @param tag SQL for a small number from 0 that the {@link Witness} needs of each
   */
  record Slice(String query, int extent, OptionalLong count, String tag) {}

  /** Has the watermarker pass one place. */
  interface Witness {
    /** Takes a row's tag, and its event time or else {@link Micros#START}. */
    void see(int tag, long time);
  }

  Map<String, Flow> nothing(long now) {
    Flow none = Flow.empty(origin.columns(), watermarker.endStep(now, 0));
    return Map.of(NodeType.MAIN, none, LogPorts.REJECTS, none);
  }

  Map<String, Flow> of(Slice slice, long now, Witness witness) {
    if (origin.times().isEmpty()) {
      String rows = carried(slice, Long.toString(now));
      Watermarks moves = watermarker.endStep(now, slice.extent());
      return Map.of(
          NodeType.MAIN,
          slice.count().isPresent()
              ? Flow.atRest(rows, slice.count().getAsLong(), moves)
              : Flow.computed(() -> rows, slice.extent(), moves));
    }
    String time = origin.time().sql(origin.times().get());
    long[] times = new long[slice.extent()];
    short[] tags = new short[slice.extent()];
    read(slice, time, times, tags);
    long count = 0;
    long timeless = 0;
    for (int place = 0; place < tags.length; place++) {
      if (tags[place] == VACANT) {
        watermarker.skip();
      } else {
        count++;
        timeless += times[place] == Micros.START ? 1 : 0;
        witness.see(tags[place] - 1, times[place]);
      }
    }
    Watermarks moves = watermarker.endStep(now, slice.extent());
    String rejected = "%s WHERE %s IS NULL".formatted(carried(slice, Long.toString(now)), time);
    if (timeless > 0 && !origin.rejects()) {
      throw refusal(rejected);
    }
    return Map.of(
        NodeType.MAIN,
        Flow.atRest(
            carried(slice, time) + (timeless == 0 ? "" : " WHERE " + time + " IS NOT NULL"),
            count - timeless,
            moves),
        LogPorts.REJECTS,
        Flow.atRest(rejected, timeless, moves));
  }

  /** Puts each row's time and tag at its place, so that the rows need no sorting. */
  private void read(Slice slice, String time, long[] times, short[] tags) {
    Session session = bench.session();
    session.chunks(
        "SELECT CAST(%s AS INTEGER), coalesce(%s, CAST(%d AS BIGINT)), CAST(%s + 1 AS INTEGER) FROM (%s)"
            .formatted(Carried.PLACE, time, Micros.START, slice.tag(), slice.query()),
        slice
            .count()
            .orElseGet(() -> session.number("SELECT count(*) FROM (" + slice.query() + ")")),
        chunk -> {
          var places = chunk.vector(0);
          var micros = chunk.vector(1);
          var tagged = chunk.vector(2);
          for (long row = 0, rows = chunk.rowCount(); row < rows; row++) {
            int place = places.getInt(row);
            times[place] = micros.getLong(row);
            tags[place] = (short) tagged.getInt(row);
          }
        });
  }

  private String carried(Slice slice, String time) {
    return "SELECT %s, %s FROM (%s)"
        .formatted(
            Sql.names(Column.names(origin.columns())),
            Carried.of(Carried.PLACE, time, Carried.SIGN),
            slice.query());
  }

  private TarnException refusal(String rejected) {
    String first =
        bench
            .session()
            .list(
                "SELECT left(CAST(row(%s) AS VARCHAR), 200) FROM (%s) ORDER BY %s LIMIT 1"
                    .formatted(Sql.names(Column.names(origin.columns())), rejected, Carried.PLACE),
                row -> row.getString(1))
            .getFirst();
    return TarnException.failed(
        "A row of %s has no event time in %s: %s. To go on without such rows, connect the rejects port."
            .formatted(origin.table(), origin.times().orElseThrow().name(), first));
  }
}
