package dev.tarn.app.ide.project;

import dev.tarn.app.ide.prompt.Answers;
import dev.tarn.app.ide.prompt.PlanPrompt;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** A project in the window: what it holds, what is open, and noticing when either changes. */
public final class OpenProject {
  private final Services services;
  private final Workspace workspace;
  private final OpenLake lake;
  private final Tabs tabs;
  private final PipelineActions pipelines;
  private final ReadOnlyObjectWrapper<Contents> contents =
      new ReadOnlyObjectWrapper<>(new Contents(List.of(), List.of(), List.of()));
  private Survey survey = Survey.NONE;
  private boolean surveying;
  private boolean askedAgain;
  private boolean closed;
  private String complaint = "";

  OpenProject(Services services, Project project) {
    this.services = services;
    this.workspace = Workspace.open(project, services.nodeTypes());
    this.lake = new OpenLake(services, workspace, this::refresh);
    this.tabs = new Tabs(services, workspace, lake);
    this.pipelines = new PipelineActions(services, project, tabs, this::refresh);
    lake.tables().subscribe(this::show);
  }

  public Workspace workspace() {
    return workspace;
  }

  public Services services() {
    return services;
  }

  public OpenLake lake() {
    return lake;
  }

  /** Shows the plan of a change to the lake, and makes the change if the user confirms it. */
  public void propose(PlanPrompt.Request request) {
    propose(request, _ -> {});
  }

  /** As above; {@code after} runs once the change is made. */
  public void propose(PlanPrompt.Request request, Consumer<Answers> after) {
    services
        .prompts()
        .show(
            new PlanPrompt(
                request,
                services.prompts(),
                services.activities(),
                services.background(),
                after.andThen(_ -> refresh())));
  }

  public Tabs tabs() {
    return tabs;
  }

  public PipelineActions pipelines() {
    return pipelines;
  }

  public ReadOnlyObjectProperty<Contents> contents() {
    return contents.getReadOnlyProperty();
  }

  /** Takes up whatever has changed on disk, by any program. Cheap enough to call every second. */
  public void refresh() {
    askedAgain = surveying;
    if (surveying || closed) {
      return;
    }
    surveying = true;
    List<String> inputs =
        tabs.pipelines().stream().flatMap(open -> open.inputFiles().stream()).toList();
    services
        .background()
        .start(() -> Survey.of(workspace.project(), inputs), this::compare, this::complain);
  }

  /** Asks about runs and unsaved work; {@code done} runs only if the project then closes. */
  void close(Runnable done) {
    tabs.closeAll(
        () -> {
          closed = true;
          lake.close();
          // Behind the queue's last writes, so that the program may end once this is done.
          services.disk().run(workspace::close, done, _ -> done.run());
        });
  }

  private void compare(Survey now) {
    Survey before = survey;
    survey = now;
    if (closed) {
      return;
    }
    show(lake.tables().get());
    if (!now.pipelines().equals(before.pipelines())) {
      tabs.pipelines().forEach(open -> open.file().check());
    }
    boolean committed = !now.catalog().equals(before.catalog());
    if (committed || !now.data().equals(before.data()) || !now.inputs().equals(before.inputs())) {
      tabs.pipelines().forEach(open -> open.editor().replan());
    }
    if (committed) {
      tabs.tables().forEach(OpenTable::refresh);
      lake.changed();
    }
    finish();
  }

  private void show(List<TableName> tables) {
    contents.set(
        new Contents(byName(survey.pipelines().keySet()), tables, byName(survey.data().keySet())));
  }

  private static List<Path> byName(Set<Path> files) {
    return files.stream()
        .sorted(Comparator.comparing(Path::toString, String.CASE_INSENSITIVE_ORDER))
        .toList();
  }

  private void complain(TarnException failure) {
    if (!closed && !failure.getMessage().equals(complaint)) {
      complaint = failure.getMessage();
      services.report(failure);
    }
    finish();
  }

  private void finish() {
    surveying = false;
    if (askedAgain) {
      refresh();
    }
  }
}
