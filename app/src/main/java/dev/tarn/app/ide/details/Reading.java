package dev.tarn.app.ide.details;

import dev.tarn.app.ide.project.OpenLake;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.task.Renewal;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.workspace.Workspace;
import java.util.Optional;
import java.util.function.BiFunction;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.util.Subscription;

/** Something about a table that is read in the background, and again when the lake has changed. */
final class Reading<T> {
  private final OpenLake lake;
  private final BiFunction<Workspace, Cancellation, T> read;
  private final Renewal reading;
  private final Subscription watch;
  private final ReadOnlyObjectWrapper<Optional<T>> value =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final ReadOnlyStringWrapper absence = new ReadOnlyStringWrapper("Reading the table…");
  private boolean wanted;
  private boolean stale = true;

  Reading(OpenProject project, BiFunction<Workspace, Cancellation, T> read) {
    this.lake = project.lake();
    this.read = read;
    this.reading = new Renewal(project.services().background());
    this.watch =
        lake.onChange(
            () -> {
              stale = true;
              catchUp();
            });
  }

  ReadOnlyObjectProperty<Optional<T>> value() {
    return value.getReadOnlyProperty();
  }

  /** Why there is no value. */
  ReadOnlyStringProperty absence() {
    return absence.getReadOnlyProperty();
  }

  /** Nothing is read while nobody looks. */
  void setWanted(boolean now) {
    wanted = now;
    catchUp();
  }

  void close() {
    watch.unsubscribe();
    reading.cancel();
  }

  private void catchUp() {
    if (!wanted || !stale) {
      return;
    }
    stale = false;

    Workspace workspace = lake.workspace();
    reading.start(
        cancellation -> read.apply(workspace, cancellation),
        found -> end(Optional.of(found)),
        failure -> {
          absence.set(failure.getMessage());
          end(Optional.empty());
        });
  }

  private void end(Optional<T> found) {

    if (!found.equals(value.get())) {
      value.set(found);
    }
  }
}
