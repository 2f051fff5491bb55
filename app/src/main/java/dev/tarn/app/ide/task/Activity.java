package dev.tarn.app.ide.task;

import dev.tarn.engine.problem.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;

/** Work that the user started and can watch and stop. Use it from the UI thread. */
public final class Activity {
  /** The progress of work that cannot tell how far it is. */
  public static final double UNKNOWN = -1;

  /** Runs off the UI thread. */
  public interface Work<T> {
    /** {@code progress} takes the share that is done, from 0 to 1, on any thread. */
    T run(Cancellation cancellation, DoubleConsumer progress);
  }

  private final String title;
  private final Cancellation cancellation = new Cancellation();
  private final ReadOnlyDoubleWrapper progress = new ReadOnlyDoubleWrapper(UNKNOWN);
  private final List<Runnable> waiting = new ArrayList<>();
  private boolean ended;

  Activity(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  public ReadOnlyDoubleProperty progress() {
    return progress.getReadOnlyProperty();
  }

  /** Asks it to stop. It may still finish, and its handlers say which it did. */
  public void cancel() {
    cancellation.cancel();
  }

  /** As {@link #cancel}; {@code then} runs once it has ended, one way or the other. */
  public void cancel(Runnable then) {
    if (ended) {
      then.run();
    } else {
      waiting.add(then);
      cancel();
    }
  }

  <T> T perform(Work<T> work, Background background) {
    return work.run(cancellation, share -> background.onUi(() -> progress.set(share)));
  }

  void end() {
    ended = true;
    waiting.forEach(Runnable::run);
  }
}
