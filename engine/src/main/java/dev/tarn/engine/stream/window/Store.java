package dev.tarn.engine.stream.window;

import dev.tarn.engine.compute.ColumnBatch;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.window.Slot.Fold;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBReadableVector;

/**
 * Keeps windows on disk. One table mirrors those in memory, and a checkpoint writes only those that
 * have changed. The other has the <em>cold</em> ones, which come back when a row or the watermark
 * needs them: closed windows, and open ones too if there are very many.
 */
final class Store {
  private static final String DUE = "due";
  private static final String EXPIRY = "expiry";

  private final Design design;
  private final Keys keys;
  private final Fold[] folds;
  private final Workbench bench;
  private final Windows windows;
  private final Triggers triggers;
  private final Emitter emitter;
  private final List<Column> columns;
  private final List<Column> page;
  private final StateTable mirror;
  private final StateTable cold;
  private final List<Layout> layouts;
  private final int mostInMemory;
  private int nextSpill;
  private long ids;
  private long coldEnd;
  private long coldDue;

  /**
   * What a checkpoint notes of the store.
   *
   * @param ids how many have been given out
   * @param coldEnd no cold window ends later
   * @param coldDue no cold window needs an earlier watermark
   * @param layouts those that windows have been saved in, oldest first
   */
  record Position(long ids, long coldEnd, long coldDue, List<Layout> layouts) {
    static final Position EMPTY = new Position(0, Micros.START, Micros.END, List.of());
  }

  /** Cold windows are found by their key and a number that follows from their end. */
  private record Page(Key key, long number) {}

  Store(
      Design design,
      Workbench bench,
      Windows windows,
      Triggers triggers,
      Emitter emitter,
      int mostInMemory,
      Position position) {
    this.design = design;
    this.keys = design.measures().keys();
    this.folds = design.measures().totals().folds();
    this.bench = bench;
    this.windows = windows;
    this.triggers = triggers;
    this.emitter = emitter;
    this.mostInMemory = mostInMemory;
    this.nextSpill = mostInMemory;
    this.layouts = following(position.layouts(), Layout.of(design.measures()));
    this.ids = position.ids();
    this.coldEnd = position.coldEnd();
    this.coldDue = position.coldDue();
    this.page = keys.columnsAnd(Relay.numbers("page"));
    this.columns = new ArrayList<>(page);
    columns.addAll(Relay.numbers("id", "layout", DUE, EXPIRY));
    columns.add(new Column("state", DataType.Simple.VARCHAR));
    this.mirror = bench.table("open", new StateTable.Shape(columns, List.of("id")));
    this.cold = bench.table("cold", new StateTable.Shape(columns, Column.names(page)));
    load(new StateTable.Rows(mirror.all(), mirror.size()));
  }

  long nextDeadline() {
    return coldDue;
  }

  /** How many windows are in memory and in no table. It is below 0 if the table has more. */
  long unsaved() {
    return windows.size() - mirror.size();
  }

  /** Brings back the windows that have something to do by a watermark. */
  void recall(long watermark) {
    if (coldDue <= watermark && coldDue != Micros.END) {
      take(
          bench
              .hold(
                  "SELECT %s FROM (%s) WHERE %s <= %s"
                      .formatted(
                          Sql.names(Column.names(page)),
                          cold.all(),
                          DUE,
                          Math.min(watermark, Micros.END - 1)))
              .rows());
      coldDue =
          bench
              .session()
              .number(
                  "SELECT coalesce(min(%s), %s) FROM (%s)".formatted(DUE, Micros.END, cold.all()));
    }
  }

  /** Brings back the windows that some pieces may belong in. */
  void recall(Pieces pieces) {
    Set<Page> pages = new HashSet<>();
    pieces.forEachStart(
        (key, time) -> {
          if (time <= coldEnd) {
            pages(time).forEach(number -> pages.add(new Page(key, number)));
          }
        });
    if (!pages.isEmpty() && cold.size() > 0) {
      take(
          Relay.rows(
              bench,
              page,
              batch -> {
                for (Page each : pages) {
                  each.key().write(batch);
                  Relay.row(batch, keys.size(), each.number());
                }
              }));
    }
  }

  /** Makes room, if too many windows are in memory. */
  void spill() {
    if (windows.size() > nextSpill) {
      chill(window -> triggers.isClosed(window.end));
      if (windows.size() > mostInMemory / 2) {
        chill(_ -> true);
      }
      nextSpill = Math.max(mostInMemory, 2 * windows.size());
    }
  }

  Position save() {
    chill(window -> triggers.isClosed(window.end));
    if (design.drops() && cold.size() > 0) {
      cold.removeBelow(EXPIRY, triggers.watermark() + 1);
    }
    List<Window> changed = windows.where(window -> window.isChanged);
    for (Window window : changed) {
      windows.forget(window);
      window.id = ++ids;
      window.isChanged = false;
    }
    Longs forgotten = windows.takeForgotten();
    if (forgotten.size() > 0) {
      mirror.remove(Relay.rows(bench, forgotten));
    }
    add(mirror, changed);
    return new Position(ids, coldEnd, coldDue, layouts);
  }

  private static List<Layout> following(List<Layout> earlier, Layout layout) {
    if (!earlier.stream().allMatch(layout::holds)) {
      throw TarnException.invalid(
          "A column that this window groups by or aggregates has changed its type since the"
              + " checkpoint. Fix its type before the window, or start over with --reset.");
    }
    return !earlier.isEmpty() && earlier.getLast().equals(layout)
        ? earlier
        : Stream.concat(earlier.stream(), Stream.of(layout)).toList();
  }

  /** A window with a timer or a hold, or that is spent, stays in memory. */
  private void chill(Predicate<Window> isWanted) {
    List<Window> chilled =
        windows.where(
            window ->
                window.timer == Micros.END
                    && window.hold == Micros.END
                    && !emitter.isSpent(window)
                    && isWanted.test(window));
    for (Window window : chilled) {
      windows.remove(window);
      coldEnd = Math.max(coldEnd, window.end);
      coldDue = Math.min(coldDue, due(window));
    }
    add(cold, chilled);
    triggers.prune();
  }

  /** The watermark for which a cold window must come back. */
  private long due(Window window) {
    if (window.waiting > 0) {
      return Math.min(triggers.deadline(window), Micros.END - 1);
    }
    return emitter.mustSeeExpiry() ? design.firing().expiry(window.end) : Micros.END;
  }

  private long page(long end) {
    return switch (design.windowing()) {
      case Windowing.Global _, Windowing.Sessions _ -> 0;
      case Windowing.Hopping _ -> end;
      case Windowing.Sliding(long size) -> Math.floorDiv(end, size);
    };
  }

  /** The pages of the windows that a row may belong in. */
  private LongStream pages(long time) {
    return switch (design.windowing()) {
      case Windowing.Global _, Windowing.Sessions _ -> LongStream.of(0);
      case Windowing.Hopping hopping ->
          LongStream.iterate(
              hopping.firstEnd(time),
              end -> end - hopping.size() <= time,
              end -> end + hopping.slide());
      case Windowing.Sliding(long size) -> LongStream.of(page(time), page(time + size));
    };
  }

  private void add(StateTable table, List<Window> added) {
    if (!added.isEmpty()) {
      table.add(Relay.rows(bench, columns, batch -> added.forEach(window -> write(window, batch))));
    }
  }

  private void write(Window window, ColumnBatch batch) {
    window.key.write(batch);
    int column = keys.size();
    batch.setNumber(column++, page(window.end));
    batch.setNumber(column++, window.id);
    batch.setNumber(column++, layouts.size() - 1);
    batch.setNumber(column++, due(window));
    batch.setNumber(column++, design.firing().expiry(window.end));
    byte[] state = window.encode();
    batch.addText(column, state, 0, state.length);
    batch.endRow();
  }

  private void take(String pages) {
    load(cold.take(pages));
  }

  private void load(StateTable.Rows rows) {
    if (rows.count() == 0) {
      return;
    }
    bench
        .session()
        .chunks(
            rows.query(),
            rows.count(),
            chunk -> {
              Key[] read = keys.read(chunk);
              DuckDBReadableVector id = chunk.vector(page.size());
              DuckDBReadableVector layout = chunk.vector(page.size() + 1L);
              DuckDBReadableVector state = chunk.vector(columns.size() - 1L);
              for (int row = 0; row < read.length; row++) {
                Layout saved = layouts.get((int) layout.getLong(row));
                Window window =
                    Window.decode(
                        read[row],
                        state.getString(row),
                        in -> Content.read(in, folds, at -> layouts.getLast().read(at, saved)));
                window.id = id.getLong(row);
                window.isChanged = window.id == 0;
                if (!triggers.isExpired(window.end)) {
                  windows.add(windows.of(window.key), window);
                  triggers.resume(window);
                }
              }
            });
  }
}
