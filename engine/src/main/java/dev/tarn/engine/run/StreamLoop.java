package dev.tarn.engine.run;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.stream.state.Workshop;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A stream's loop: it takes steps from the feeds through the nodes, and has them kept in turn. */
final class StreamLoop {
  private static final long SHORTEST_REST_MILLIS = 2;
  private static final long LONGEST_REST_MILLIS = 50;

  private final Plan plan;
  private final Workshop workshop;
  private final Stations stations;
  private final Intake intake;
  private final Keeping keeping;
  private final StreamOptions options;
  private final boolean isScripted;
  private final long every;
  private long steps;

  /** When the first step that no checkpoint has was taken. */
  private long unkeptSince = Micros.END;

  /** What becomes of a stream's results. */
  interface Keeping {
    /** Takes a sink's rows. */
    void write(PlannedNode sink, Flow rows);

    /** Sees the rest of a step. */
    void stepped(StepRows rows);

    /** Commits all steps so far, of which the last was at the processing time {@code now}. */
    void checkpoint(long now, boolean isLast);

    /** Hears now and then that the stream is still paused. */
    default void held() {}

    Map<Gauge, Long> gauges(String node);
  }

  StreamLoop(
      Plan plan,
      Route route,
      Workshop workshop,
      Stations stations,
      Keeping keeping,
      StreamOptions options,
      long now) {
    this.plan = plan;
    this.workshop = workshop;
    this.stations = stations;
    this.keeping = keeping;
    this.options = options;
    this.isScripted = route.isScripted();
    this.intake = new Intake(plan, stations, isScripted, options, now);
    this.every = Micros.of(plan.document().checkpointEvery());
  }

  void run() {
    StreamControl control = options.control();
    long rest = SHORTEST_REST_MILLIS;
    while (!intake.isOver()) {
      workshop.session().cancellation().check();
      if (control.isStopping() && !intake.isMidChange()) {
        if (isScripted || !options.drains()) {
          break;
        }
        intake.stop();
      }
      if (control.holds()) {
        checkpointIf(true);
        keeping.held();
        control.rest(LONGEST_REST_MILLIS);
        continue;
      }
      Optional<Intake.Arrival> arrival = intake.next();
      arrival.ifPresent(this::step);
      // A deadline that waits for another feed brings a step in every turn, but no work.
      boolean isBusy =
          arrival
              .filter(
                  taken -> isScripted || !taken.flows().values().stream().allMatch(Flow::isEmpty))
              .isPresent();
      if (isBusy || intake.hasBacklog() || intake.isOver()) {
        rest = SHORTEST_REST_MILLIS;
      } else {
        workshop.endStep();
        control.rest(rest);
        rest = Math.min(2 * rest, LONGEST_REST_MILLIS);
      }
      if (!intake.isOver() && !intake.isMidInstant()) {
        // A script's clock jumps, and its checkpoint falls in the gap.
        long clock = isScripted ? intake.nextScripted() : Micros.of(Instant.now());
        checkpointIf(clock >= Micros.plus(unkeptSince, every));
      }
    }
    keeping.checkpoint(intake.now(), true);
  }

  private void step(Intake.Arrival arrival) {
    StepRows rows = stations.pass(arrival.flows(), arrival.step(), keeping::write);
    keeping.stepped(rows);
    rows.stopCounting();
    options.control().stepped();
    options
        .watcher()
        .stepped(new View(++steps, arrival.step(), plan, workshop.session(), rows, keeping));
    workshop.endStep();
    Garbage.collectIfDue();
    unkeptSince = Math.min(unkeptSince, intake.now());
  }

  private void checkpointIf(boolean isDue) {
    if (isDue && unkeptSince != Micros.END && !intake.isMidChange()) {
      keeping.checkpoint(intake.now(), false);
      workshop.endStep();
      unkeptSince = Micros.END;
    }
  }

  private record View(
      long number, Step step, Plan plan, Session session, StepRows rows, Keeping keeping)
      implements StreamWatcher.StepView {
    @Override
    public List<PortRef> outputs() {
      return rows.outputs();
    }

    @Override
    public Flow flow(PortRef output) {
      return rows.flow(output);
    }

    @Override
    public Map<Gauge, Long> gauges(String node) {
      return keeping.gauges(node);
    }
  }
}
