package dev.tarn.app.ide.graph;

import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.visualizer.history.History;
import java.util.Optional;
import java.util.OptionalLong;
import javafx.beans.value.ObservableValue;

/** A table, whose chosen commit is the playhead of its whole tab. */
record TableSubject(OpenTable table) implements Subject {
  @Override
  public String name() {
    return table.title();
  }

  @Override
  public ObservableValue<History> history() {
    return table.history();
  }

  @Override
  public ObservableValue<String> absence() {
    return table.absence();
  }

  @Override
  public ObservableValue<String> branch() {
    return table.branch();
  }

  @Override
  public ObservableValue<OptionalLong> chosen() {
    return table.chosen().map(TableSubject::id);
  }

  @Override
  public ObservableValue<OptionalLong> compared() {
    return table.compared().map(TableSubject::id);
  }

  @Override
  public void choose(long snapshot) {
    table.choose(snapshot);
  }

  @Override
  public void compare(long snapshot) {
    table.compare(snapshot);
  }

  @Override
  public void stopComparing() {
    table.stopComparing();
  }

  @Override
  public void goToHead() {
    table.goToHead();
  }

  @Override
  public void onClose(Runnable action) {
    table.onClose(action);
  }

  private static OptionalLong id(Optional<SnapshotInfo> snapshot) {
    return snapshot.stream().mapToLong(SnapshotInfo::id).findFirst();
  }
}
