package dev.tarn.engine.flow;

import dev.tarn.engine.problem.TarnException;
import java.util.Map;

/** Where a stream's rows come from, as planned. It holds no resource and may be opened often. */
public interface Feed {
  Map<String, Output> outputs();

  /**
   * What is read, in a form that stays the same as long as a saved position means the same. Its
   * form is part of the stored format.
   */
  String identity();

  /** Whether it brings its own clock, and starts over in every run. */
  default boolean isScript() {
    return false;
  }

  /** A few words that show a person where the rows come from. */
  String explain();

  /** Starts a run, from the position that {@code bench} has saved. */
  Reader open(Workbench bench, Terms terms);

  /**
   * How a run reads.
   *
   * @param follows whether it goes on waiting for rows; if not, it takes those there are now
   * @param drains whether it will fire every open window at its end
   * @param commits false for a preview, which must leave no mark on what it reads
   */
  record Terms(boolean follows, boolean drains, boolean commits, LakeReader lake) {}

  /** A feed in a run. It is asked for rows only when the run can take them. */
  interface Reader extends Keeper {
    /**
     * The next rows, without waiting for any. Once they are given, {@link #save} counts them as
     * read.
     *
     * @param now the step's processing time; a script gives the lines that are due by then
     * @param most at least 1
     * @throws Relearned if the rows need other columns than were planned
     */
    Batch next(long now, int most);

    /** For a script, the time of its next line, or of its end; {@link Micros#END} after that. */
    default long nextInstant() {
      return Micros.END;
    }

    /** Whether it has given only part of a change, which no checkpoint should show. */
    default boolean isMidChange() {
      return false;
    }

    /** Whether its watermark is the processing time. */
    default boolean followsClock() {
      return false;
    }
  }

  /**
   * The rows of one step.
   *
   * @param flows for each output that is wanted, and for the main one
   */
  record Batch(Map<String, Flow> flows, Supply supply) {}

  /** What is left after a batch. */
  enum Supply {
    /** More rows are due already. */
    BACKLOG,
    /** None now, but there may be later in this run. */
    WAITING,
    /** None in this run. */
    SPENT
  }

  /**
   * The planned columns do not hold. The feed has remembered better ones, so the run is planned
   * again and goes back to its last checkpoint.
   */
  final class Relearned extends TarnException {
    private static final long serialVersionUID = 1L;

    public Relearned(String reason) {
      super(Kind.FAILED, reason, null);
    }
  }
}
