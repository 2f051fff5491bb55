package dev.tarn.engine.stream.timed;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.stream.state.Bench;
import dev.tarn.engine.stream.state.Workshop;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs an operator over made-up events, in steps of random sizes and with random restarts. It fails
 * if a row comes out behind the output's watermark.
 */
public final class Rig implements AutoCloseable {
  public static final List<Column> COLUMNS =
      Stream.of("id", "k", "t", "v").map(name -> new Column(name, DataType.Simple.BIGINT)).toList();

  private final Database database;
  private final Session session;
  private final Workshop workshop;
  private final Path folder;
  private int runs;
  private long mostState;

  /**
   * A row, and the watermark before and after it.
   *
   * @param k null for a negative number
   */
  public record Event(long id, long k, long t, long v, int sign, long before, long after) {
    public boolean isLate() {
      return t < before;
    }
  }

  public Rig(Path folder) {
    this.folder = folder;
    database = Database.open(ZoneOffset.UTC, folder.resolve("spill"), Optional.empty());
    session = database.session(new Cancellation());
    workshop = new Workshop(session);
  }

  /** Events around time 0 with ties, disorder and a few that are late. */
  public static List<Event> events(Random random, int count, int keys) {
    List<Event> events = new ArrayList<>();
    long clock = -count / 2;
    long watermark = Micros.START;
    for (int id = 0; id < count; id++) {
      clock += random.nextInt(3);
      long t = clock - random.nextInt(random.nextInt(8) == 0 ? 9 : 3);
      long after = Math.max(watermark, t - 2);
      events.add(
          new Event(id, random.nextInt(keys + 1) - 1, t, random.nextInt(4), 1, watermark, after));
      watermark = after;
    }
    return events;
  }

  public static TimedInput input(String name, Edge edge) {
    return new TimedInput(
        new Input(name, COLUMNS, edge, Optional.empty()), edge.isStream() ? Carried.TIME : "t");
  }

  public Session session() {
    return session;
  }

  /** The columns of a query over inputs named a and b. */
  public List<Column> describe(String query) {
    return session.describe(
        "WITH a AS (%1$s), b AS (%1$s) FROM (%2$s)".formatted(Sql.noRows(COLUMNS), query));
  }

  /** The most rows that the last run remembered between two steps. */
  public long mostState() {
    return mostState;
  }

  /** Each output's rows, in the order of their places, with {@code |} between their own columns. */
  public Map<String, List<String>> run(
      Operator operator,
      List<TimedInput> inputs,
      List<List<Event>> events,
      Random random,
      int most) {
    Map<String, List<String>> rows = new HashMap<>();
    Path own = folder.resolve("run " + runs++);
    int[] read = new int[inputs.size()];
    Map<String, Saved> saved = Map.of();
    long promised = Micros.START;
    mostState = 0;
    for (boolean isLast = false; !isLast; ) {
      Bench bench = new Bench(workshop, own, saved, query -> query, _ -> true, _ -> {});
      Operator.Running running = operator.open(bench);
      bench.keep(running);
      for (int step = 0; !isLast && (step == 0 || random.nextInt(3) > 0); step++) {
        isLast =
            IntStream.range(0, read.length)
                .allMatch(
                    i ->
                        !inputs.get(i).input().edge().isStream()
                            || read[i] == events.get(i).size());
        List<Flow> flows = new ArrayList<>();
        for (int i = 0; i < read.length; i++) {
          List<Event> all = events.get(i);
          if (inputs.get(i).input().edge().isStream()) {
            int from = read[i];
            read[i] = Math.min(all.size(), from + random.nextInt(most + 1));
            long start = from == 0 ? Micros.START : all.get(from - 1).after();
            flows.add(flow(all.subList(from, read[i]), start, isLast));
          } else {
            flows.add(flow(all, Micros.END, true));
          }
        }
        Map<String, Flow> outputs = running.step(flows, new Step(0, true, step == 0));
        promised = check(requireNonNull(outputs.get(NodeType.MAIN)), promised);
        outputs.forEach(
            (port, flow) -> rows.computeIfAbsent(port, _ -> new ArrayList<>()).addAll(lines(flow)));
        workshop.endStep();
        mostState = Math.max(mostState, bench.gauges().getOrDefault(Gauge.STATE_ROWS, 0L));
      }
      saved = bench.save();
      workshop.endStep();
      bench.close();
    }
    assertThat(promised).isEqualTo(Micros.END);
    return rows;
  }

  private long check(Flow flow, long promised) {
    Watermarks moves = flow.watermarks();
    assertThat(moves.start()).isEqualTo(promised);
    if (!flow.isEmpty()) {
      session.forEach(
          "SELECT %s, %s FROM (%s)".formatted(Carried.PLACE, Carried.TIME, flow.rows()),
          row -> {
            assertThat(row.getLong(1)).isBetween(0L, moves.extent() - 1);
            assertThat(row.getLong(2)).isGreaterThanOrEqualTo(moves.before(row.getLong(1)));
          });
    }
    return moves.end();
  }

  private List<String> lines(Flow flow) {
    return flow.isEmpty()
        ? List.of()
        : session.list(
            Carried.without("FROM (%s) ORDER BY %s".formatted(flow.rows(), Carried.PLACE)),
            row -> {
              StringJoiner line = new StringJoiner("|");
              for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                line.add(
                    row.getObject(i) instanceof java.time.OffsetDateTime time
                        ? Long.toString(Micros.of(time.toInstant()))
                        : row.getString(i));
              }
              return line.toString();
            });
  }

  /** Bounded rows have their time in a column, and those of a stream only carry it. */
  private static Flow flow(List<Event> events, long start, boolean ends) {
    boolean isBounded = start == Micros.END;
    Watermarks.Builder moves = new Watermarks.Builder(start);
    StringJoiner values = new StringJoiner(", ");
    for (int place = 0; place < events.size(); place++) {
      Event each = events.get(place);
      values.add(
          "(%s, %s, %s, %s, %s, %s)"
              .formatted(
                  each.id(),
                  each.k() < 0 ? null : each.k(),
                  each.t(),
                  each.v(),
                  each.sign(),
                  place));
      moves.advance(place + 1, each.after());
    }
    Watermarks all = moves.advance(events.size(), ends ? Micros.END : start).build(events.size());
    return events.isEmpty()
        ? Flow.empty(COLUMNS, all)
        : Flow.atRest(
            "SELECT %s, %s FROM (SELECT *, %s AS t FROM (VALUES %s) AS made(id, k, time, v, sign, place))"
                .formatted(
                    Sql.casts(COLUMNS),
                    Carried.of("place", isBounded ? "0" : "time", "sign"),
                    isBounded ? "time" : "NULL",
                    values),
            events.size(),
            all);
  }

  /** Checks that an output has just the late additions among some events. */
  public static void assertLate(List<Event> events, @Nullable List<String> rows) {
    assertThat(rows)
        .map(row -> Long.valueOf(row.substring(0, row.indexOf('|'))))
        .isEqualTo(
            events.stream()
                .filter(each -> each.isLate() && each.sign() > 0)
                .map(Event::id)
                .toList());
  }

  @Override
  public void close() {
    session.close();
    database.close();
  }
}
