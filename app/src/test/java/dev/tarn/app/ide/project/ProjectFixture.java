package dev.tarn.app.ide.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.preferences.UserFolders;
import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.prompt.Notice;
import dev.tarn.app.ide.prompt.Prompt;
import dev.tarn.app.ide.prompt.TextPrompt;
import dev.tarn.app.ide.task.Background;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real project, opened by view models that do all their work at once. */
abstract class ProjectFixture {
  static final String LOAD =
      """
      tarn: 1
      nodes:
        orders:
          type: read-file
          path: data/orders.csv
        store:
          type: write-table
          from: orders
          table: shop.orders
          mode: append
      """;

  @TempDir Path home;
  Path folder;
  Path file;
  Services services;
  Launcher launcher;
  private final List<Workspace> workspaces = new ArrayList<>();

  @BeforeEach
  final void createProject() throws IOException {
    folder = Project.create(home.resolve("shop")).folder();
    file = Files.writeString(folder.resolve("pipelines/load.yaml"), LOAD);
    Files.writeString(folder.resolve("data/orders.csv"), "id,amount\n1,10\n2,20\n");
    start();
    launcher.open(folder);
  }

  @AfterEach
  final void closeWorkspaces() {
    workspaces.forEach(Workspace::close);
  }

  /** Starts the IDE afresh. The one before gets no chance to tidy up, as in a crash. */
  final void start() {
    services =
        Services.load(
            Background.sameThread(),
            new UserFolders(home.resolve("config"), home),
            NodeTypes.installed());
    launcher = new Launcher(services);
    launcher
        .current()
        .addListener((_, _, open) -> open.map(OpenProject::workspace).ifPresent(workspaces::add));
  }

  final OpenProject project() {
    return launcher.current().get().orElseThrow();
  }

  final OpenPipeline pipeline() {
    return project().tabs().pipelines().getFirst();
  }

  final List<String> titles() {
    return project().tabs().all().stream().map(EditorTab::title).toList();
  }

  final String text() {
    return pipeline().editor().document().get().text();
  }

  final void type(String text) {
    pipeline().editor().replaceText("", text);
  }

  final void writeOutside(Path path, String text) throws IOException {
    Files.writeString(path, text);
    project().refresh();
  }

  final Prompt prompt() {
    return services.prompts().current().get().orElseThrow();
  }

  final void answer(String label) {
    services.prompts().choose(choice(((Prompt.Question) prompt()).choices(), label));
  }

  final TextPrompt enter(String text) {
    TextPrompt prompt = (TextPrompt) prompt();
    prompt.text().set(text);
    services.prompts().submit(prompt);
    return prompt;
  }

  static void press(ObservableValue<Optional<Notice>> notice, String label) {
    choice(notice.getValue().orElseThrow().choices(), label).action().run();
  }

  static String textOf(ObservableValue<Optional<Notice>> notice) {
    return notice.getValue().map(Notice::text).orElse("");
  }

  private static Choice choice(List<Choice> choices, String label) {
    assertThat(choices).extracting(Choice::label).contains(label);
    return choices.stream().filter(choice -> choice.label().equals(label)).findAny().orElseThrow();
  }
}
