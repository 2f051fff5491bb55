package dev.tarn.app.ide.graph;

import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.ToolTab;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The tab of the whole lake's history, which follows every commit by any process. */
public final class OpenLakeGraph implements ToolTab, Subject {
  private static final String KEY = "lake-graph";

  private final OpenProject project;
  private final Latest reading;
  private final List<Runnable> closers = new ArrayList<>();
  private final ObjectProperty<History> history = new SimpleObjectProperty<>(History.NONE);
  private final StringProperty absence = new SimpleStringProperty("Reading the lake…");
  private final StringProperty branch = new SimpleStringProperty();
  private final ObjectProperty<OptionalLong> chosen =
      new SimpleObjectProperty<>(OptionalLong.empty());
  private final ObjectProperty<OptionalLong> compared =
      new SimpleObjectProperty<>(OptionalLong.empty());

  private OpenLakeGraph(OpenProject project) {
    this.project = project;
    this.reading = new Latest(project.services().background());
    closers.add(reading::cancel);
    closers.add(project.lake().onChange(this::read)::unsubscribe);
    closers.add(
        project
                .lake()
                .branch()
                .subscribe(
                    name -> {
                      branch.set(name);
                      goToHead();
                    })
            ::unsubscribe);
    read();
  }

  public static void open(OpenProject project) {
    project.tabs().open(KEY, () -> new OpenLakeGraph(project));
  }

  /** Opens the tab with that key, if it is this one. */
  public static void reopen(String key, OpenProject project) {
    if (key.equals(KEY)) {
      open(project);
    }
  }

  @Override
  public String key() {
    return KEY;
  }

  @Override
  public String icon() {
    return "git-merge";
  }

  @Override
  public String title() {
    return "Lake history";
  }

  @Override
  public String name() {
    return "lake";
  }

  @Override
  public ObservableValue<String> summary() {
    return history.map(
        all ->
            Counts.of(all.tables().size(), "table")
                + " · "
                + Counts.of(all.commits().size(), "commit"));
  }

  @Override
  public ObservableValue<History> history() {
    return history;
  }

  @Override
  public ObservableValue<String> absence() {
    return absence;
  }

  @Override
  public ObservableValue<String> branch() {
    return branch;
  }

  @Override
  public ObservableValue<OptionalLong> chosen() {
    return chosen;
  }

  @Override
  public ObservableValue<OptionalLong> compared() {
    return compared;
  }

  @Override
  public void choose(long snapshot) {
    chosen.set(OptionalLong.of(snapshot));
  }

  @Override
  public void compare(long snapshot) {
    compared.set(OptionalLong.of(snapshot));
  }

  @Override
  public void stopComparing() {
    compared.set(OptionalLong.empty());
  }

  @Override
  public void goToHead() {
    chosen.set(head().stream().mapToLong(Commit::id).findFirst());
  }

  @Override
  public void onClose(Runnable action) {
    closers.add(action);
  }

  @Override
  public void dispose() {
    closers.forEach(Runnable::run);
  }

  static History history(Workspace workspace) {
    return History.ofLake(workspace.lake().view().describeAll(), workspace.audits().reports());
  }

  private Optional<Commit> head() {
    return history.get().head(branch.get());
  }

  private void read() {
    Workspace workspace = project.workspace();
    reading.start(
        Duration.ZERO,
        _ -> history(workspace),
        this::take,
        failure -> {
          absence.set(failure.getMessage());
          take(History.NONE);
        });
  }

  /** Whoever stood at the head of the branch follows it. */
  private void take(History next) {
    boolean wasAtHead = history.get().commit(chosen.get()).equals(head());
    history.set(next);
    boolean isLost = next.commit(chosen.get()).isEmpty();
    if (isLost && !wasAtHead) {
      project.services().prompts().tell("The commit that was chosen has expired.");
    }
    if (isLost || wasAtHead) {
      goToHead();
    }
    if (next.commit(compared.get()).isEmpty()) {
      stopComparing();
    }
  }
}
