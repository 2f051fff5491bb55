package dev.tarn.engine.run;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.table.TableChange;
import java.util.List;
import java.util.Map;

/** Sees a stream's steps, on the run's thread, which waits for it. */
public interface StreamWatcher {
  /** A step is over, and its rows can still be read. */
  void stepped(StepView step);

  /** Tables, offsets and state have been committed. */
  default void checkpointed(long number, List<TableChange> changes) {}

  /** This watcher, and then another. */
  default StreamWatcher and(StreamWatcher next) {
    StreamWatcher first = this;
    return new StreamWatcher() {
      @Override
      public void stepped(StepView step) {
        first.stepped(step);
        next.stepped(step);
      }

      @Override
      public void checkpointed(long number, List<TableChange> changes) {
        first.checkpointed(number, changes);
        next.checkpointed(number, changes);
      }
    };
  }

  /** One step of a stream, until its watchers return. */
  interface StepView {
    /** Counted from 1 in each run. */
    long number();

    Step step();

    Plan plan();

    Session session();

    /** The stream outputs that the run computes, each after its inputs. */
    List<PortRef> outputs();

    /** What one of those carried. Reading it costs the run time, and changes no count. */
    Flow flow(PortRef output);

    Map<Gauge, Long> gauges(String node);
  }
}
