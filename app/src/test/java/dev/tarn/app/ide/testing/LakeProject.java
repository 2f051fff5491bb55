package dev.tarn.app.ide.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.preferences.UserFolders;
import dev.tarn.app.ide.project.Launcher;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.prompt.PlanPrompt;
import dev.tarn.app.ide.prompt.Prompt;
import dev.tarn.app.ide.prompt.Proposal;
import dev.tarn.app.ide.task.Background;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests of view models over a real lake, which do all their work at once. */
public abstract class LakeProject {
  @TempDir protected Path home;
  protected Path folder;
  protected Services services;
  protected OpenProject project;

  private final List<Workspace> workspaces = new ArrayList<>();

  @BeforeEach
  final void createProject() {
    folder = Project.create(home.resolve("shop")).folder();
    restart();
  }

  @AfterEach
  final void closeWorkspaces() {
    workspaces.forEach(Workspace::close);
  }

  /** Starts the IDE afresh. The one before gets no chance to tidy up, as in a crash. */
  protected final void restart() {
    services =
        Services.load(
            Background.sameThread(),
            new UserFolders(home.resolve("config"), home),
            NodeTypes.installed());
    Launcher launcher = new Launcher(services);
    launcher.open(folder);
    project = launcher.current().get().orElseThrow();
    workspaces.add(project.workspace());
  }

  /** Runs SQL on main, as another program would, and returns the last rows, each joined by |. */
  protected final List<String> sql(String script) {
    return sqlOn(TableVersion.MAIN, script);
  }

  protected final List<String> sqlOn(String branch, String script) {
    List<String> lines = new ArrayList<>();
    project
        .workspace()
        .on(branch)
        .sql(
            script,
            (result, _) -> {
              lines.clear();
              result.forEachText(row -> lines.add(joined(row)));
            },
            new Cancellation());
    project.refresh();
    return lines;
  }

  protected static List<String> lines(Rows rows) {
    return rows.values().stream().map(LakeProject::joined).toList();
  }

  protected final PlanPrompt dialog() {
    Prompt prompt = services.prompts().current().get().orElseThrow();
    assertThat(prompt).as(prompt.message()).isInstanceOf(PlanPrompt.class);
    return (PlanPrompt) prompt;
  }

  /** Fills in the dialog, given labels and texts in turn, and returns its plan. */
  protected final Proposal fill(String... fields) {
    for (int i = 0; i < fields.length; i += 2) {
      dialog().text(fields[i]).set(fields[i + 1]);
    }
    return dialog().proposal().get().orElseThrow();
  }

  /** Fills in the dialog and confirms it, which must work. Returns what the status bar says. */
  protected final String confirm(String... fields) {
    PlanPrompt dialog = dialog();
    Proposal plan = fill(fields);
    assertThat(plan.work()).as(plan.summary()).isPresent();
    dialog.confirm();
    assertThat(dialog.error().get()).isEmpty();
    assertThat(services.prompts().current().get()).isEmpty();
    return services.prompts().message().get();
  }

  private static String joined(List<String> row) {
    return row.stream().map(String::valueOf).collect(Collectors.joining("|"));
  }
}
