package dev.tarn.app.ide.project;

import dev.tarn.app.ide.preferences.Preferences;
import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.prompt.Prompt;
import dev.tarn.app.ide.prompt.TextPrompt;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.project.Sample;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** Opens, creates and closes the window's project. */
public final class Launcher {
  private static final String FIRST_PIPELINE = "main";

  private final Services services;
  private final ReadOnlyObjectWrapper<Optional<OpenProject>> current =
      new ReadOnlyObjectWrapper<>(Optional.empty());

  public Launcher(Services services) {
    this.services = services;
  }

  /** Empty while the welcome screen shows. */
  public ReadOnlyObjectProperty<Optional<OpenProject>> current() {
    return current.getReadOnlyProperty();
  }

  /** Opens the project that holds a folder. If there is none, it offers to make one there. */
  public void open(Path folder) {
    services
        .disk()
        .start(
            () -> Project.find(folder),
            found ->
                found.ifPresentOrElse(
                    project -> enter(project, open -> open.tabs().restore()),
                    () -> offerToCreate(folder)),
            failure -> refuse(folder, failure));
  }

  /** Asks where to put a new project, and opens it with an empty pipeline. */
  public void create() {
    askLocation("New project", "my-project", Project::create, Launcher::startEmpty);
  }

  /**
   * Opens a folder as {@link #open} does. For a data file it makes a project and an empty pipeline,
   * both named after it, and then runs {@code ready}.
   */
  public void startWith(Path dropped, Runnable ready) {
    String name = Names.after(dropped);
    services
        .disk()
        .start(
            () -> Files.isDirectory(dropped),
            folder -> {
              if (folder) {
                open(dropped);
              } else {
                askLocation(
                    "New project for " + dropped.getFileName(),
                    name,
                    Project::create,
                    open -> open.pipelines().start(name, _ -> ready.run()));
              }
            },
            services::report);
  }

  public void createFrom(Sample sample) {
    askLocation(
        sample.title(),
        sample.name(),
        sample::create,
        open ->
            open.tabs()
                .openPipeline(
                    open.workspace()
                        .project()
                        .pipelinesFolder()
                        .resolve(sample.pipeline() + ".yaml")));
  }

  /** Asks about runs and unsaved work. If nothing stops it, {@code closed} runs with all stored. */
  public void close(Runnable closed) {
    current
        .get()
        .ifPresentOrElse(
            open ->
                open.close(
                    () -> {
                      current.set(Optional.empty());
                      closed.run();
                    }),
            () -> services.disk().run(() -> {}, closed, services::report));
  }

  private static void startEmpty(OpenProject open) {
    open.pipelines().start(FIRST_PIPELINE, _ -> {});
  }

  private void enter(Project project, Consumer<OpenProject> begin) {
    close(
        () -> {
          OpenProject open = new OpenProject(services, project);
          services.preferences().remember(project.folder());
          current.set(Optional.of(open));
          open.refresh();
          begin.accept(open);
        });
  }

  private void refuse(Path folder, TarnException failure) {
    Preferences preferences = services.preferences();
    List<Choice> choices =
        preferences.recent().getValue().contains(folder)
            ? List.of(Choice.plain("Remove from recent", () -> preferences.forget(folder)))
            : List.of();
    services
        .prompts()
        .show(new Prompt.Question("The project cannot be opened", failure.getMessage(), choices));
  }

  private void offerToCreate(Path folder) {
    Runnable create =
        () ->
            services
                .disk()
                .start(
                    () -> Project.create(folder),
                    project -> enter(project, Launcher::startEmpty),
                    services.prompts().failure("The project was not created"));
    services
        .prompts()
        .ask(
            "Make this folder a project?",
            "There is no Tarn project in "
                + folder
                + ". Tarn can add one, and leaves any files there as they are.",
            Choice.suggested("Make it a project", create));
  }

  private void askLocation(
      String title, String wish, Function<Path, Project> create, Consumer<OpenProject> begin) {
    Path parent = services.folders().home().resolve("Tarn");
    TextPrompt.Action action =
        (answer, accepted, refused) ->
            services
                .disk()
                .start(
                    () -> create.apply(locate(parent, answer)),
                    project -> {
                      accepted.run();
                      enter(project, begin);
                    },
                    refused);
    services
        .disk()
        .start(
            () -> parent.resolve(Names.free(wish, name -> Files.exists(parent.resolve(name)))),
            proposal ->
                services
                    .prompts()
                    .show(
                        new TextPrompt(
                            title,
                            "A project is one folder that holds your pipelines, data and tables."
                                + " You can move it later.",
                            TextPrompt.Kind.FOLDER,
                            proposal.toString(),
                            "Create",
                            action)),
            services::report);
  }

  private Path locate(Path parent, String typed) {
    try {
      Path path = Path.of(typed);
      return path.startsWith("~")
          ? services.folders().home().resolve(Path.of("~").relativize(path)).normalize()
          : parent.resolve(path).normalize();
    } catch (InvalidPathException e) {
      throw TarnException.invalid("That is not a folder's path: " + e.getReason() + ".");
    }
  }
}
