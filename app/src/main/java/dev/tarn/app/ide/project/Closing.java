package dev.tarn.app.ide.project;

import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.prompt.Prompts;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The questions that come before pipelines close. */
final class Closing {
  private Closing() {}

  /** Runs {@code proceed} once nothing runs and all work is saved or given up; else never. */
  static void confirm(Prompts prompts, List<OpenPipeline> pipelines, Runnable proceed) {
    List<OpenPipeline> running =
        pipelines.stream().filter(open -> open.runner().running().get()).toList();
    if (running.isEmpty()) {
      confirmUnsaved(prompts, pipelines, proceed);
      return;
    }
    prompts.ask(
        names(running) + (running.size() == 1 ? " is" : " are") + " still running",
        "Closing stops the run. A run that is stopped changes no table.",
        Choice.dangerous(
            "Stop and close",
            () ->
                inTurn(
                    running,
                    (open, next) -> open.runner().cancel(next),
                    () -> confirmUnsaved(prompts, pipelines, proceed))));
  }

  private static void confirmUnsaved(
      Prompts prompts, List<OpenPipeline> pipelines, Runnable proceed) {
    List<OpenPipeline> unsaved =
        pipelines.stream().filter(open -> open.file().unsaved().get()).toList();
    if (unsaved.isEmpty()) {
      proceed.run();
      return;
    }
    prompts.ask(
        "Save " + names(unsaved) + "?",
        "Changes that are not saved will be lost.",
        Choice.dangerous("Don't save", proceed),
        Choice.suggested(
            "Save",
            () ->
                inTurn(
                    unsaved,
                    (open, next) -> open.file().save(next),
                    () -> confirmUnsaved(prompts, pipelines, proceed))));
  }

  private static void inTurn(
      List<OpenPipeline> pipelines, BiConsumer<OpenPipeline, Runnable> step, Runnable done) {
    if (pipelines.isEmpty()) {
      done.run();
    } else {
      step.accept(
          pipelines.getFirst(), () -> inTurn(pipelines.subList(1, pipelines.size()), step, done));
    }
  }

  private static String names(List<OpenPipeline> pipelines) {
    return pipelines.stream()
        .map(open -> "“" + open.title() + "”")
        .collect(Collectors.joining(", "));
  }
}
