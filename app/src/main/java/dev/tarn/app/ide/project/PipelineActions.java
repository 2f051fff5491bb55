package dev.tarn.app.ide.project;

import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.prompt.TextPrompt;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.project.Project;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Adds, renames, duplicates and deletes a project's pipelines. */
public final class PipelineActions {
  private final Services services;
  private final Project project;
  private final Tabs tabs;
  private final Runnable refresh;

  PipelineActions(Services services, Project project, Tabs tabs, Runnable refresh) {
    this.services = services;
    this.project = project;
    this.tabs = tabs;
    this.refresh = refresh;
  }

  public void create() {
    createFrom("New pipeline", "pipeline", PipelineActions::emptyText);
  }

  /** Copies the pipeline as the user sees it, with any unsaved changes. */
  public void duplicate(Path file) {
    String name = Project.pipelineName(file);
    Optional<String> shown = tabs.pipeline(file).map(open -> open.editor().document().get().text());
    createFrom(
        "Duplicate “" + name + "”",
        name + "-copy",
        () -> shown.orElseGet(() -> project.read(file).text()));
  }

  public void rename(Path file) {
    if (isBusy(file)) {
      return;
    }
    String name = Project.pipelineName(file);
    TextPrompt.Action action =
        (answer, accepted, refused) ->
            services
                .disk()
                .start(
                    () -> PipelineFolder.rename(project, file, answer),
                    renamed -> {
                      accepted.run();
                      tabs.pipeline(file)
                          .ifPresent(
                              open -> {
                                tabs.drop(open);
                                tabs.openPipeline(renamed);
                              });
                      refresh.run();
                    },
                    refused);
    Runnable ask = () -> askName("Rename “" + name + "”", name, "Rename", action);
    tabs.pipeline(file).ifPresentOrElse(open -> open.file().save(ask), ask);
  }

  public void delete(Path file) {
    if (isBusy(file)) {
      return;
    }
    Runnable delete =
        () ->
            services
                .disk()
                .run(
                    () -> PipelineFolder.delete(project, file),
                    () -> {
                      tabs.pipeline(file).ifPresent(tabs::drop);
                      refresh.run();
                    },
                    services.prompts().failure("The pipeline was not deleted"));
    services
        .prompts()
        .ask(
            "Delete “" + Project.pipelineName(file) + "”?",
            "This deletes "
                + project.relative(file)
                + " and cannot be undone. The tables it wrote stay.",
            Choice.dangerous("Delete", delete));
  }

  /** Opens a new, empty pipeline without asking for its name. */
  public void start(String wish, Consumer<OpenPipeline> opened) {
    services
        .disk()
        .start(
            () -> PipelineFolder.createNear(project, wish, emptyText()),
            file -> open(file, opened),
            services.prompts().failure("The pipeline was not created"));
  }

  private static String emptyText() {
    return PipelineDocument.of(Pipeline.EMPTY).text();
  }

  private void createFrom(String title, String wish, Supplier<String> text) {
    TextPrompt.Action action =
        (answer, accepted, refused) ->
            services
                .disk()
                .start(
                    () -> PipelineFolder.create(project, answer, text.get()),
                    file -> {
                      accepted.run();
                      open(file, _ -> {});
                    },
                    refused);
    services
        .disk()
        .start(
            () -> PipelineFolder.freeName(project, wish),
            name -> askName(title, name, "Create", action),
            services::report);
  }

  private void askName(String title, String proposal, String verb, TextPrompt.Action action) {
    services
        .prompts()
        .show(
            new TextPrompt(
                title,
                "The name is that of its file, and is what “tarn run” takes.",
                TextPrompt.Kind.NAME,
                proposal,
                verb,
                action));
  }

  private void open(Path file, Consumer<OpenPipeline> opened) {
    tabs.openPipeline(file, opened);
    refresh.run();
  }

  private boolean isBusy(Path file) {
    boolean running = tabs.pipeline(file).filter(open -> open.runner().running().get()).isPresent();
    if (running) {
      services
          .prompts()
          .tell(Project.pipelineName(file) + " is running. Wait for it to end, or cancel it.");
    }
    return running;
  }
}
