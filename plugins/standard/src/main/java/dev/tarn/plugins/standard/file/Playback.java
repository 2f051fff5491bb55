package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.time.Watermarker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of a script. Its rows wait in a temporary table, numbered in order. */
final class Playback implements Feed.Reader {
  private final Script script;
  private final List<Script.Line> lines;
  private final Workbench bench;
  private final String table;
  private int line;
  private long played;
  private long watermark = Micros.START;

  Playback(Script script, Workbench bench) {
    this.script = script;
    this.lines = script.lines();
    this.bench = bench;
    this.table = bench.freeName();
    load();
  }

  private void load() {
    List<Optional<Column>> cells = new ArrayList<>(script.findings().cells());
    cells.add(Optional.of(new Column("tarn:time", DataType.Simple.BIGINT)));
    Iterator<Script.Line> said = lines.iterator();
    try (CarefulScan scan =
        new CarefulScan(
            bench.session(),
            cells.size(),
            lines.size(),
            () -> new Converter(script.input(), script.findings(), bench.session().cancellation()),
            converter -> nextRow(converter, said))) {
      bench
          .session()
          .execute(
              "CREATE TEMP TABLE %s AS SELECT *, row_number() OVER () - 1 AS %s FROM (%s)"
                  .formatted(table, Carried.PLACE, scan.query(cells)));
    }
    if (script.input().files().getFirst().hasChanged()) {
      throw TarnException.failed(script.name() + " changed while it was read. Run again.");
    }
  }

  private static @Nullable String @Nullable [] nextRow(
      Converter converter, Iterator<Script.Line> said) {
    for (@Nullable String[] row; said.hasNext() && (row = converter.nextRow(_ -> {})) != null; ) {
      Script.Line line = said.next();
      if (line.isRow()) {
        @Nullable String[] timed = Arrays.copyOf(row, row.length + 1);
        timed[row.length] = Long.toString(line.time());
        return timed;
      }
    }
    return null;
  }

  @Override
  public Feed.Batch next(long now, int most) {
    if (line == lines.size() && nextInstant() <= now) {
      line++;
      return batch(0, Watermarks.afterRows(watermark, Micros.END, 0), Feed.Supply.SPENT);
    }
    Watermarks.Builder moves = new Watermarks.Builder(watermark);
    int rows = 0;
    for (; isDue(now) && (rows < most || !lines.get(line).isRow()); line++) {
      rows += lines.get(line).isRow() ? 1 : 0;
      moves.advance(rows, lines.get(line).watermark());
    }
    return batch(
        rows,
        followsClock() ? Watermarker.ofClock(watermark, now, rows, !isDue(now)) : moves.build(rows),
        isDue(now) ? Feed.Supply.BACKLOG : Feed.Supply.WAITING);
  }

  private boolean isDue(long now) {
    return line < lines.size() && lines.get(line).at() <= now;
  }

  private Feed.Batch batch(int rows, Watermarks moves, Feed.Supply supply) {
    String query =
        "SELECT %s, %s FROM %s AS t WHERE t.%s BETWEEN %s AND %s"
            .formatted(
                Sql.names(Column.names(script.columns())),
                Carried.of("t." + Carried.PLACE + " - " + played, "t." + Carried.TIME, "1"),
                table,
                Carried.PLACE,
                played,
                played + rows - 1);
    played += rows;
    watermark = moves.end();
    Flow flow = rows == 0 ? Flow.empty(script.columns(), moves) : Flow.atRest(query, rows, moves);
    return new Feed.Batch(Map.of(NodeType.MAIN, flow), supply);
  }

  @Override
  public long nextInstant() {
    if (line > lines.size()) {
      return Micros.END;
    }
    return lines.isEmpty() ? 0 : lines.get(Math.min(line, lines.size() - 1)).at();
  }

  @Override
  public boolean followsClock() {
    return !script.hasEventTime();
  }
}
