package dev.tarn.engine.run;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.TarnException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** A source has learnt better types than it guessed, so the plan is out of date. */
final class StartOver extends TarnException {
  private static final long serialVersionUID = 1L;

  private static final int MOST = 4;

  /** A stream cannot look ahead, so every new column and wider type costs it one. */
  private static final int MOST_FOR_A_STREAM = 1000;

  private final String node;

  StartOver(String node, TarnException cause) {
    super(
        Kind.FAILED,
        cause instanceof QueryException query ? query.summary() : cause.getMessage(),
        cause);
    this.node = node;
  }

  /**
   * Does work with a plan, and with a new one whenever a source asks for that.
   *
   * @param replan makes the new plan, given the source that asked
   */
  static <T> T retrying(Plan first, Function<String, Plan> replan, Function<Plan, T> work) {
    Map<String, Integer> restarts = new HashMap<>();
    for (Plan plan = first; ; ) {
      try {
        return work.apply(plan);
      } catch (StartOver e) {
        int most = e.getCause() instanceof Feed.Relearned ? MOST_FOR_A_STREAM : MOST;
        if (restarts.merge(e.node, 1, Integer::sum) > most) {
          throw new NodeFailure(
              e.node, "Its input keeps changing while it is read. " + e.getMessage(), e);
        }
        plan = replan.apply(e.node);
      }
    }
  }
}
