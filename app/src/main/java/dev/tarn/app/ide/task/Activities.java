package dev.tarn.app.ide.task;

import dev.tarn.engine.problem.TarnException;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The activities of a window, which its status bar shows and its project does not close on. */
public final class Activities {
  private final Background background;
  private final ObservableList<Activity> running = FXCollections.observableArrayList();
  private final ObservableList<Activity> readOnly =
      FXCollections.unmodifiableObservableList(running);

  public Activities(Background background) {
    this.background = background;
  }

  /** Oldest first. */
  public ObservableList<Activity> running() {
    return readOnly;
  }

  /**
   * Starts work. {@code started} hears of it first, and then exactly one of the two handlers is
   * called, on the UI thread.
   */
  public <T> void start(
      String title,
      Activity.Work<T> work,
      Consumer<Activity> started,
      Consumer<T> done,
      Consumer<TarnException> failed) {
    Activity activity = new Activity(title);
    running.add(activity);
    started.accept(activity);
    background.start(
        () -> activity.perform(work, background), ending(activity, done), ending(activity, failed));
  }

  private <T> Consumer<T> ending(Activity activity, Consumer<T> handler) {
    return outcome -> {
      running.remove(activity);
      handler.accept(outcome);
      activity.end();
    };
  }
}
