package dev.tarn.engine.stream.pattern;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.BatchTable;
import dev.tarn.engine.compute.ColumnBatch;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.stream.state.Keys;
import dev.tarn.engine.stream.timed.Backlog;
import dev.tarn.engine.stream.timed.Gate;
import dev.tarn.engine.stream.timed.TimedInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A pattern in a run. It remembers rows and no attempts: for each key, those from the first that
 * may yet start a match. A step searches anew among the rows of the keys that it concerns.
 */
final class Matching implements Operator.Running {
  private static final String ARRIVAL = Sql.name(Gate.ARRIVAL.name());
  private static final Column FIRST_ROW = new Column("first", DataType.Simple.BIGINT);

  private final PatternSettings settings;
  private final Sequence sequence;
  private final List<Column> columns;
  private final Workbench bench;
  private final Keys keys;
  private final Gate gate;
  private final Backlog backlog;
  private final long within;

  /** How long after its last row a match may be completed by nothing but time. */
  private final long wait;

  Matching(
      PatternSettings settings,
      Sequence sequence,
      TimedInput input,
      List<Column> columns,
      Workbench bench) {
    this.settings = settings;
    this.sequence = sequence;
    this.columns = columns;
    this.bench = bench;
    this.keys = new Keys(settings.by());
    this.within = settings.within();
    this.wait = settings.endsWithAbsence() ? within : 0;
    this.gate = new Gate(bench.part("input"), input, Gauge.TOO_LATE_ROWS);
    List<Column> kept = new ArrayList<>(sequence.columns());
    kept.addAll(List.of(Backlog.TIME, Gate.ARRIVAL));
    this.backlog = new Backlog(bench, "rows", new StateTable.Shape(kept, settings.by()));
  }

  @Override
  public Map<String, Flow> step(List<Flow> inputs, Step step) {
    long promised = gate.promise();
    long from = gate.watermark();
    Gate.Admitted admitted = gate.admit(inputs.getFirst(), step);
    gate.closeThrough(Micros.plus(gate.latestCredible(), wait));
    long to = gate.watermark();
    String fresh = backlog.project(sequence.relevant(admitted.onTime()));
    long dueFrom = Micros.plus(from, -wait);
    long dueTo = Micros.plus(to, -wait);
    Optional<Workbench.Held> found = Optional.empty();
    if ((admitted.count() > 0 && admitted.earliest() < to)
        || backlog.mayHave(from, to)
        || backlog.mayHave(dueFrom, dueTo)) {
      String due = backlog.between(from, to);
      if (wait > 0) {
        due += " UNION ALL " + backlog.between(dueFrom, dueTo);
      }
      found = search(fresh, due, from, to);
    } else if (admitted.count() > 0) {
      backlog.add(fresh, admitted.earliest(), admitted.latest());
    }
    backlog.expire(Micros.plus(to, -within));
    Watermarks moves =
        Watermarks.afterRows(promised, gate.promise(), found.map(Workbench.Held::count).orElse(0L));
    return Map.of(
        NodeType.MAIN,
        found.map(held -> held.flow(moves)).orElseGet(() -> Flow.empty(columns, moves)),
        PatternOperator.TOO_LATE,
        admitted.late());
  }

  @Override
  public long nextDeadline() {
    return Micros.plus(backlog.first(Micros.plus(gate.watermark(), -wait)), wait + 1);
  }

  /** The matches that end from {@code from} to before {@code to}, if there are any. */
  private Optional<Workbench.Held> search(String fresh, String due, long from, long to) {
    String known = backlog.matching(keys.in(fresh + " UNION ALL " + due));
    Workbench.Held rows = bench.hold(numbered(fresh + " UNION ALL FROM (" + known + ")"));
    if (rows.count() == 0) {
      return Optional.empty();
    }
    Search search = new Search(sequence, within, Backlog.during(rows.rows(), Micros.START, to));
    Workbench.Held all =
        bench.hold(
            "FROM (%1$s) WHERE %2$s >= %3$s AND %2$s < %4$s"
                .formatted(search.matches(), end(), from, to));
    String matches = settings.overlaps() || all.count() < 2 ? all.rows() : apart(all);
    if (to != Micros.END) {
      backlog.remove(keys.in(rows.rows()));
      long open = Micros.plus(to, -within);
      backlog.add(unspent(rows, search, matches, open, to), open, gate.latest());
    }
    return all.count() == 0
        ? Optional.empty()
        : Optional.of(bench.hold(results(rows, search, matches)));
  }

  /** Rows that tie in time and place are ordered by their values, the same in every search. */
  private String numbered(String rows) {

    return "SELECT *, %s AS %s, row_number() OVER (ORDER BY %s, hash(%s)) AS %s FROM (%s)"
        .formatted(
            keys.names().isEmpty() ? "0" : "dense_rank() OVER (ORDER BY " + keys.and() + ")",
            Search.KEY,
            keys.and(Carried.TIME, ARRIVAL),
            Sql.names(Column.names(sequence.columns())),
            Search.NUMBER,
            rows);
  }

  /**
   * Takes matches as they end, and leaves out each that starts no later than the last row taken.
   */
  private String apart(Workbench.Held matches) {
    String first = Search.row(1);
    String last = Search.row(sequence.length());
    ColumnBatch spent = new ColumnBatch(1);
    long[] taken = {0};
    bench
        .session()
        .chunks(
            "SELECT %s, %s %s ORDER BY %s, 1"
                .formatted(first, last, matches.rows(), settings.endsWithAbsence() ? 1 : 2),
            matches.count(),
            chunk -> {
              for (long row = 0; row < chunk.rowCount(); row++) {
                long start = chunk.vector(0).getLong(row);
                if (start > taken[0]) {
                  taken[0] = chunk.vector(1).getLong(row);
                } else {
                  spent.setNumber(0, start);
                  spent.endRow();
                }
              }
            });
    if (spent.rows() == 0) {
      return matches.rows();
    }
    BatchTable starts = new BatchTable(bench.session(), List.of(FIRST_ROW));
    bench.atEndOfStep(starts::close);
    starts.add(spent, 0, spent.rows());
    return "%s ANTI JOIN (FROM %s) AS spent ON %s = spent.%s"
        .formatted(matches.rows(), starts.sql(), first, Sql.name(FIRST_ROW.name()));
  }

  /** The rows ahead of the watermark, and each key's from the first whose attempt may be open. */
  private String unspent(Workbench.Held rows, Search search, String matches, long open, long to) {
    return """
    WITH taken AS (SELECT %1$s, max(%2$s) AS taken FROM (%3$s) WHERE %4$s GROUP BY ALL),
    starts AS (
      SELECT %5$s AS %1$s, min(%6$s) AS "tarn:start"
      FROM (SELECT %5$s, %6$s FROM (%7$s) WHERE %8$s >= %9$s) LEFT JOIN taken ON %5$s = %1$s
      WHERE %6$s > coalesce(taken, 0) GROUP BY ALL)
    %10$s LEFT JOIN starts ON %5$s = %1$s WHERE %6$s >= "tarn:start" OR %8$s >= %11$s
    """
        .formatted(
            Search.OWNER,
            Search.row(sequence.length()),
            matches,
            !settings.overlaps(),
            Search.KEY,
            Search.NUMBER,
            search.starts(),
            Carried.TIME,
            open,
            rows.rows(),
            to);
  }

  private String results(Workbench.Held rows, Search search, String matches) {
    List<String> values = new ArrayList<>();
    settings.by().forEach(key -> values.add(Sql.name(key)));
    values.add(Micros.instantSql(Search.DEADLINE + " - " + within));
    values.add(Micros.instantSql(end()));
    values.addAll(sequence.results().values());
    String order =
        "row_number() OVER (ORDER BY %s, %s, %s) - 1".formatted(end(), ARRIVAL, Search.row(1));
    return "SELECT %s, %s FROM %s JOIN %s AS %s ON %s = %s"
        .formatted(
            IntStream.range(0, columns.size())
                .mapToObj(i -> values.get(i) + " AS " + Sql.name(columns.get(i).name()))
                .collect(joining(", ")),
            Carried.of(order, end(), "1"),
            search.seeing("(" + matches + ")", sequence.seen()),
            rows.table(),
            sequence.input().sql(),
            Search.NUMBER,
            Search.row(sequence.length()));
  }

  private String end() {
    return settings.endsWithAbsence() ? Search.DEADLINE : Search.REACHED;
  }
}
