package dev.tarn.plugins.standard.generate;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.stream.time.EventTime;
import dev.tarn.engine.stream.time.Watermarker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A stream of made-up rows.
 *
 * @param limit how many there are, over all runs
 */
record Generator(String data, Recipe recipe, List<Kind> kinds, OptionalLong limit, EventTime time)
    implements Feed {
  /** How much of an endless stream a run takes if it does not follow. */
  private static final long SECONDS_A_RUN = 60;

  /** A paced generator gathers the rows of this long for one step. */
  private static final long TICK_MICROS = 20_000;

  /** A paced generator that was not asked for this long was paused, and does not make it up. */
  private static final long PAUSE_MICROS = 5_000_000;

  /** What a checkpoint keeps. */
  record Position(long next, Watermarker.State time) {}

  @Override
  public Map<String, Output> outputs() {
    Map<String, Output> outputs = new LinkedHashMap<>();
    kinds.forEach(kind -> outputs.put(kind.port(), new Output(kind.columns(), Edge.APPEND_ONLY)));
    return outputs;
  }

  @Override
  public String identity() {
    return "generate " + data + " " + recipe.identity();
  }

  @Override
  public String explain() {
    return "made-up " + data + " from seed " + recipe.dice().seed();
  }

  @Override
  public Reader open(Workbench bench, Terms terms) {
    return new Making(bench, terms);
  }

  private final class Making implements Reader {
    private final boolean isPaced;
    private final Watermarker watermarker;
    private final long end;
    private long next;

    /** The rows before this one have had their turn. */
    private long due;

    /** Row {@code pacedFrom} had its turn at {@code pacedSince}. */
    private long pacedFrom;

    private long pacedSince;
    private long askedAt = Micros.START;

    Making(Workbench bench, Terms terms) {
      Optional<Position> saved = bench.saved().as(Position.class);
      isPaced = terms.follows();
      watermarker = new Watermarker(time, 1, saved.map(Position::time));
      next = saved.map(Position::next).orElse(0L);
      long endless = isPaced ? Long.MAX_VALUE : next + SECONDS_A_RUN * recipe.rate();
      end = Math.max(next, limit.orElse(endless));
      due = isPaced ? next : end;
      if (limit.isEmpty() && !isPaced && terms.commits()) {
        bench.note(
            "The generator has no end, so this run takes a minute of it: %s. Add --follow to keep going, or set rows."
                .formatted(Counts.of(end - next, "row")));
      }
    }

    @Override
    public Batch next(long now, int most) {
      if (isPaced) {
        pace(now);
      }
      long from = next;
      next = Math.min(due, from + most);
      for (long n = from; n < next; n++) {
        watermarker.row(0, recipe.time(n));
      }
      Watermarks moves = watermarker.endStep(now, next - from);
      Map<String, Flow> flows = new LinkedHashMap<>();
      for (Kind kind : kinds) {
        long count = kind.before(next) - kind.before(from);
        flows.put(
            kind.port(),
            count == 0
                ? Flow.empty(kind.columns(), moves)
                : Flow.atRest(kind.rows(recipe, from, next), count, moves));
      }
      return new Batch(
          flows, next == end ? Supply.SPENT : next < due ? Supply.BACKLOG : Supply.WAITING);
    }

    private void pace(long now) {
      if (now > Micros.plus(askedAt, PAUSE_MICROS)) {
        pacedFrom = due;
        pacedSince = now;
      }
      askedAt = now;
      long elapsed = (now - pacedSince) / TICK_MICROS * TICK_MICROS;
      due = Math.min(end, pacedFrom + 1 + (long) ((double) elapsed * recipe.rate() / 1e6));
    }

    @Override
    public Saved save() {
      return Saved.of(new Position(next, watermarker.save()), List.of());
    }

    @Override
    public Map<Gauge, Long> gauges() {
      return Map.of(Gauge.LAG_ROWS, due - next);
    }
  }
}
