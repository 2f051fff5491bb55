package dev.tarn.engine.flow;

import java.util.List;
import java.util.Map;

/**
 * A computation that remembers earlier rows, as planned. It holds no resource and may be opened
 * often. Over inputs that are all bounded it runs for one step, in which the watermark goes from
 * the start of time to its end.
 */
public interface Operator {
  Map<String, Output> outputs();

  /** Whether it makes sense of accumulating panes, which most would count twice. */
  default boolean takesPanes() {
    return false;
  }

  /** Starts a run, from the state that {@code bench} has. */
  Running open(Workbench bench);

  /** An operator in a run. Only the run's thread calls it. */
  interface Running extends Keeper {
    /**
     * Takes a step's rows. It is called in every step, also with none, and should then cost
     * nothing.
     *
     * <p>A run that drains ends with watermarks at {@link Micros#END}. If the stream is run again
     * they fall back, so what an operator keeps of that one is the latest time that it fired for.
     *
     * @return a flow for each output
     */
    Map<String, Flow> step(List<Flow> inputs, Step step);

    /** The processing time at which it next wants a step. */
    default long nextTimer() {
      return Micros.END;
    }

    /** The input watermark at which it next has something to emit. */
    default long nextDeadline() {
      return Micros.END;
    }
  }
}
