package dev.tarn.app.ide.graph;

import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.ToolTab;
import dev.tarn.engine.table.SnapshotInfo;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;

/** The tab of the run that made a commit. */
public record OpenRun(String pipeline, String run) implements ToolTab {
  private static final String KEY = "run:";

  /** Empty if no run made it. */
  static Optional<OpenRun> of(SnapshotInfo snapshot) {
    return Optional.ofNullable(snapshot.summary().get(SnapshotInfo.RUN))
        .map(run -> new OpenRun(snapshot.summary().getOrDefault(SnapshotInfo.PIPELINE, ""), run));
  }

  /** Opens the tab with that key, if it is one of this kind. */
  public static void reopen(String key, OpenProject project) {
    int slash = key.indexOf('/');
    if (key.startsWith(KEY) && slash > 0) {
      new OpenRun(key.substring(slash + 1), key.substring(KEY.length(), slash)).open(project);
    }
  }

  void open(OpenProject project) {
    project.tabs().open(key(), () -> this);
  }

  @Override
  public String key() {
    return (KEY + run + "/" + pipeline).replaceAll("\\R", " ");
  }

  @Override
  public String icon() {
    return "activity";
  }

  @Override
  public String title() {
    return "Run of " + pipeline;
  }

  @Override
  public ObservableValue<String> summary() {
    return new SimpleStringProperty(pipeline + " · run " + run);
  }

  @Override
  public void dispose() {
    // It is read once, and holds nothing open.
  }
}
