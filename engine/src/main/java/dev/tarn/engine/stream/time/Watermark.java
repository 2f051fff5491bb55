package dev.tarn.engine.stream.time;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Watermarks;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;

/** Lets SQL ask, while it is open, where the watermark stood as each row of a step arrived. */
public final class Watermark implements AutoCloseable {
  private static final Map<Long, Watermark> OPEN = new ConcurrentHashMap<>();
  private static final AtomicLong IDS = new AtomicLong();
  private static final int MOST_WALKED = 8;
  private static final int FEW_PLACES = 1 << 14;
  private static final int STRETCHES = 512;

  private final long id = IDS.incrementAndGet();
  private final Watermarks moves;
  private final long floor;

  /** It stands at {@code floor} at least. */
  public Watermark(Session session, Watermarks moves, long floor) {
    this.moves = moves;
    this.floor = floor;
    OPEN.put(id, this);
    session.install(
        "tarn_watermark",
        connection ->
            DuckDBFunctions.scalarFunction()
                .withName("tarn_watermark")
                .withParameters(long.class, long.class)
                .withReturnType(long.class)
                .withVectorizedFunction(
                    (rows, result) -> {
                      if (rows.rowCount() > 0) {
                        requireNonNull(OPEN.get(rows.vector(0).getLong(0)))
                            .look(rows.vector(1), result);
                      }
                    })
                .register(connection));
  }

  /** SQL for whether it had reached a time. Most rows are decided without a call to Java. */
  public String hasReached(String time) {
    long least = Math.max(floor, moves.start());
    long most = Math.max(floor, moves.before(moves.extent() - 1));
    if (most == Micros.START) {
      return "false";
    }
    if (least == most) {
      return time + " <= " + most;
    }
    return "CASE WHEN %1$s > %2$s THEN false ELSE %1$s <= tarn_watermark(%3$s, %4$s) END"
        .formatted(time, moves.extent() < FEW_PLACES ? most : bound(), id, Carried.PLACE);
  }

  /** SQL for where it stood at most: after the row's stretch of places. */
  private String bound() {
    int shift = Long.SIZE - Long.numberOfLeadingZeros(moves.extent() / STRETCHES);
    return LongStream.rangeClosed(1, (moves.extent() >> shift) + 1)
        .mapToObj(stretch -> Long.toString(Math.max(floor, moves.before((stretch << shift) - 1))))
        .collect(
            joining(
                ",", "CAST('[", "]' AS BIGINT[])[(" + Carried.PLACE + " >> " + shift + ") + 1]"));
  }

  /** SQL for where it stood. */
  public String sql() {
    long least = Math.max(floor, moves.start());
    return least >= moves.before(moves.extent() - 1)
        ? Long.toString(least)
        : "tarn_watermark(%s, %s)".formatted(id, Carried.PLACE);
  }

  /** Places mostly ascend, so each is looked for just after the last. */
  private void look(DuckDBReadableVector places, DuckDBWritableVector result) {
    int passed = 0;
    long count = places.rowCount();
    for (long row = 0; row < count; row++) {
      long place = places.getLong(row);
      int far = passed + MOST_WALKED;
      if ((passed > 0 && moves.place(passed - 1) > place)
          || (far < moves.marks() && moves.place(far) <= place)) {
        passed = moves.marksBefore(place);
      }
      while (passed < moves.marks() && moves.place(passed) <= place) {
        passed++;
      }
      result.setLong(row, Math.max(floor, passed == 0 ? moves.start() : moves.value(passed - 1)));
    }
  }

  @Override
  public void close() {
    OPEN.remove(id);
  }
}
