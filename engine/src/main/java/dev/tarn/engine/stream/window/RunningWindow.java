package dev.tarn.engine.stream.window;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.NodeType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A window in a run. */
final class RunningWindow implements Operator.Running {
  private final Design design;
  private final Workbench bench;
  private final Slicer slicer;
  private final Emitter emitter;
  private final Triggers triggers;
  private final Assigner assigner;
  private final Store store;
  private final Optional<KeptRows> kept;
  private final PaneRows paneRows;
  private final long spentFrom;
  private long places;
  private long numbers;
  private long lateRows;
  private long tooLateRows;
  private boolean hasEnded;

  /**
   * What a checkpoint notes.
   *
   * @param places how many all steps so far have had
   * @param numbers how many have been given to kept rows
   */
  record Position(long watermark, long places, long numbers, Store.Position store) {}

  /** Where a piece that came too late is in its step. */
  private record Refused(Key key, long place, long time) {}

  RunningWindow(Design design, Workbench bench, int mostInMemory) {
    Position position =
        bench
            .saved()
            .as(Position.class)
            .orElse(new Position(Micros.START, 0, 0, Store.Position.EMPTY));
    Windows windows = new Windows();
    this.design = design;
    this.bench = bench;
    this.places = position.places();
    this.numbers = position.numbers();
    this.slicer = new Slicer(design, bench);
    this.emitter = new Emitter(design);
    this.triggers = new Triggers(design.firing(), windows, emitter, position.watermark());
    this.assigner = new Assigner(design, windows, triggers, emitter);
    this.store =
        new Store(design, bench, windows, triggers, emitter, mostInMemory, position.store());
    this.kept = design.measures().kept().map(own -> new KeptRows(bench, own, design.isChanging()));
    this.paneRows = new PaneRows(design, bench, kept);
    this.spentFrom =
        windows.where(emitter::isSpent).stream()
            .mapToLong(window -> window.start)
            .min()
            .orElse(Micros.END);
  }

  @Override
  public Map<String, Flow> step(List<Flow> inputs, Step step) {
    Flow input = inputs.getFirst();
    Watermarks watermarks = input.watermarks();
    List<Refused> refused = new ArrayList<>();
    store.recall(watermarks.end());
    triggers.onClock(step.now(), step.now() - 1);
    if (!input.isEmpty()) {
      take(input, step, refused);
    }
    advance(watermarks, watermarks.end(), step);
    if (watermarks.end() == Micros.END && !input.isEmpty()) {
      end(step);
    }
    if (step.endsInstant()) {
      triggers.onClock(step.now(), step.now());
    }
    places += watermarks.extent();
    Flow panes = paneRows.flow(emitter.endStep(hasEnded ? Micros.END : triggers.watermark()));
    store.spill();
    return Map.of(NodeType.MAIN, panes, WindowOperator.TOO_LATE, tooLate(input, refused));
  }

  @Override
  public long nextTimer() {
    return triggers.nextTimer();
  }

  @Override
  public long nextDeadline() {
    return Math.min(triggers.nextDeadline(), store.nextDeadline());
  }

  @Override
  public Saved save() {
    kept.ifPresent(this::clean);
    return Saved.of(new Position(triggers.watermark(), places, numbers, store.save()), List.of());
  }

  @Override
  public Map<Gauge, Long> gauges() {
    return Map.of(
        Gauge.STATE_ROWS,
        store.unsaved(),
        Gauge.LATE_ROWS,
        lateRows,
        Gauge.TOO_LATE_ROWS,
        tooLateRows);
  }

  private void take(Flow input, Step step, List<Refused> refused) {
    Watermarks watermarks = input.watermarks();
    Slicer.Sliced sliced = slicer.slice(input, triggers.watermark(), spentFrom, numbers);
    numbers += sliced.numbers();
    kept.ifPresent(rows -> rows.add(sliced.kept().orElseThrow(), places));
    store.recall(sliced.pieces());
    sliced
        .pieces()
        .forEach(
            piece -> {
              advance(watermarks, watermarks.before(piece.place), step);
              switch (assigner.take(piece, places + piece.place)) {
                case ON_TIME -> {}
                case LATE -> lateRows += piece.size();
                case TOO_LATE -> {
                  tooLateRows += piece.size();
                  refused.add(new Refused(piece.key, piece.place, piece.earliest));
                }
              }
            });
  }

  private void advance(Watermarks watermarks, long watermark, Step step) {
    if (watermark != Micros.END) {
      triggers.onWatermark(watermark);
    } else if (!hasEnded) {
      int marks = watermarks.marks();
      if (marks > 0) {
        triggers.onWatermark(marks == 1 ? watermarks.start() : watermarks.value(marks - 2));
      }
      end(step);
      hasEnded = true;
    }
  }

  private void end(Step step) {
    long watermark = triggers.watermark();
    triggers.onEnd(step.horizon(watermark == Micros.START ? step.now() : watermark));
  }

  private Flow tooLate(Flow input, List<Refused> refused) {
    if (refused.isEmpty() || !bench.isWanted(WindowOperator.TOO_LATE)) {
      return Flow.empty(design.tooLateColumns(), input.watermarks());
    }
    Keys keys = design.measures().keys();
    String pieces =
        Relay.rows(
            bench,
            keys.columnsAnd(Relay.numbers("place", "time")),
            batch -> {
              for (Refused piece : refused) {
                piece.key().write(batch);
                Relay.row(batch, keys.size(), piece.place(), piece.time());
              }
            });
    String undo =
        design.isChanging()
            ? ", %s < 0 AS %s"
                .formatted(Carried.SIGN, Sql.name(design.tooLateColumns().getLast().name()))
            : "";
    return bench
        .hold(
            "SELECT %s%s, %s %s"
                .formatted(
                    Sql.names(Column.names(design.input().columns())),
                    undo,
                    Carried.of(Carried.PLACE, Carried.TIME, "1"),
                    slicer.among(input, pieces)))
        .flow(input.watermarks());
  }

  /** Removes the kept rows that no window can need again. */
  private void clean(KeptRows rows) {
    rows.remove(emitter.takeSpent());
    long size =
        switch (design.windowing()) {
          case Windowing.Hopping hopping -> hopping.size();
          case Windowing.Sliding sliding -> sliding.size();
          case Windowing.Global _, Windowing.Sessions _ -> 0;
        };
    if (size > 0 && design.drops()) {
      rows.removeBefore(
          Micros.plus(triggers.watermark(), 1 - size - design.firing().allowedLateness()));
    }
  }
}
