package dev.tarn.engine.run;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides when a stream's next step is, and takes its rows from the feeds. */
final class Intake {
  /** A feed that is ahead in event time waits for one that is behind, but not for ever. */
  private static final int MOST_TURNS_MISSED = 16;

  private final Stations stations;
  private final boolean isScripted;
  private final StreamOptions options;
  private final List<Lane> lanes = new ArrayList<>();
  private long now;
  private boolean isFirst = true;
  private boolean hasDrained;

  /** One step's time and rows. */
  record Arrival(Step step, Map<PortRef, Flow> flows) {}

  private static final class Lane {
    final PlannedNode node;
    final Feed.Reader reader;
    final Map<String, Long> watermarks = new HashMap<>();
    Feed.Supply supply = Feed.Supply.BACKLOG;
    int turnsMissed;

    Lane(PlannedNode node, Feed.Reader reader) {
      this.node = node;
      this.reader = reader;
    }

    long watermark() {
      return watermarks.values().stream().mapToLong(Long::longValue).min().orElse(Micros.START);
    }
  }

  /** Starts at the processing time {@code now}, before which the clock never goes. */
  Intake(Plan plan, Stations stations, boolean isScripted, StreamOptions options, long now) {
    this.stations = stations;
    this.isScripted = isScripted;
    this.options = options;
    this.now = now;
    stations.feeds().forEach((name, reader) -> lanes.add(new Lane(plan.node(name), reader)));
  }

  long now() {
    return now;
  }

  /** Whether no step is left in this run. */
  boolean isOver() {
    if (isScripted) {
      return !isFirst && nextScripted() == Micros.END;
    }
    return isSpent() && (!options.drains() || (hasDrained && stations.nextTimer() == Micros.END));
  }

  /** Whether the rows of one instant of a script have been cut short. */
  boolean isMidInstant() {
    return isScripted && lanes.stream().anyMatch(lane -> lane.supply == Feed.Supply.BACKLOG);
  }

  /** Whether a feed has given only part of a change. */
  boolean isMidChange() {
    return lanes.stream().anyMatch(lane -> lane.reader.isMidChange());
  }

  /** Takes no more rows, so that the run ends, draining if it should. */
  void stop() {
    lanes.forEach(lane -> lane.supply = Feed.Supply.SPENT);
  }

  /** The next step; empty if nothing has happened since the last. */
  Optional<Arrival> next() {
    boolean drains = !isScripted && isSpent();
    if (isScripted) {
      long next = nextScripted();
      now = next == Micros.END ? Math.max(now, 0) : Math.max(now, next);
    } else {
      now = Math.max(now, Micros.of(Instant.now()));
    }
    // Timers that are left after a drain fire at once, whatever their time.
    long at = drains && hasDrained ? Math.max(now, stations.nextTimer()) : now;
    boolean isEventful = isFirst || isScripted || drains || stations.nextTimer() <= now;
    long slowest =
        lanes.stream()
            .filter(lane -> lane.supply == Feed.Supply.BACKLOG)
            .mapToLong(Lane::watermark)
            .min()
            .orElse(Micros.END);
    boolean isCut = false;
    boolean isBeforeCut = isMidInstant();
    Map<PortRef, Flow> flows = new LinkedHashMap<>();
    for (Lane lane : lanes) {
      // Scripts take an instant's lines one script after another, however the steps are cut.
      isBeforeCut &= lane.supply != Feed.Supply.BACKLOG;
      boolean waits =
          isScripted
              ? isBeforeCut || isCut
              : !isFirst && lane.watermark() > slowest && lane.turnsMissed++ < MOST_TURNS_MISSED;
      Map<String, Flow> given = waits || lane.supply == Feed.Supply.SPENT ? Map.of() : take(lane);
      isCut |= isScripted && lane.supply == Feed.Supply.BACKLOG;
      for (Map.Entry<String, List<Column>> output : lane.node.outputs().entrySet()) {
        long before = lane.watermarks.getOrDefault(output.getKey(), Micros.START);
        Flow flow = given.get(output.getKey());
        if (flow == null) {
          flow =
              Flow.empty(
                  output.getValue(), Watermarks.afterRows(before, drains ? Micros.END : before, 0));
        }
        long after = flow.watermarks().end();
        isEventful |=
            !flow.isEmpty()
                || (after > before
                    && (!lane.reader.followsClock()
                        || stations.nextDeadline(Micros.START) <= after));
        lane.watermarks.put(output.getKey(), after);
        flows.put(new PortRef(lane.node.name(), output.getKey()), flow);
      }
    }
    Step step = new Step(at, !isCut, isFirst, !isScripted);
    isFirst = false;
    hasDrained = drains;
    return isEventful ? Optional.of(new Arrival(step, flows)) : Optional.empty();
  }

  /** Whether some feed has rows ready. */
  boolean hasBacklog() {
    return lanes.stream().anyMatch(lane -> lane.supply == Feed.Supply.BACKLOG);
  }

  private Map<String, Flow> take(Lane lane) {
    Feed.Batch batch =
        Stations.at(lane.node.name(), () -> lane.reader.next(now, options.batchRows()));
    lane.supply = batch.supply();
    lane.turnsMissed = 0;
    return batch.flows();
  }

  private boolean isSpent() {
    return lanes.stream().allMatch(lane -> lane.supply == Feed.Supply.SPENT);
  }

  /** When the scripts, or the timers, next have something to do. */
  long nextScripted() {
    long next = stations.nextTimer();
    for (Lane lane : lanes) {
      if (lane.supply != Feed.Supply.SPENT) {
        next = Math.min(next, lane.reader.nextInstant());
        if (lane.reader.followsClock()) {
          next = Math.min(next, stations.nextDeadline(now));
        }
      }
    }
    return next;
  }
}
