package dev.tarn.app.ide.project;

import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.prompt.Prompts;
import dev.tarn.app.ide.task.Activity;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The questions that come before pipelines and projects close. */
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
        running.stream().allMatch(open -> open.streams().pace().getValue().isPresent())
            ? "Closing stops the stream with a checkpoint. Its next start goes on from there."
            : "Closing stops the run. A batch that is stopped changes no table, and a stream makes"
                + " a checkpoint.",
        Choice.dangerous(
            "Stop and close",
            () ->
                inTurn(
                    running,
                    (open, next) -> open.runner().stop(next),
                    () -> confirmUnsaved(prompts, pipelines, proceed))));
  }

  /** Runs {@code proceed} once no activity is running; else never. */
  static void confirmActivities(Services services, Runnable proceed) {
    List<Activity> running = List.copyOf(services.activities().running());
    if (running.isEmpty()) {
      proceed.run();
      return;
    }
    services
        .prompts()
        .ask(
            "Stop the work that is running?",
            running.stream().map(Activity::title).collect(Collectors.joining("\n"))
                + "\n\nWhatever has not been committed yet changes no table.",
            Choice.dangerous("Stop and close", () -> inTurn(running, Activity::cancel, proceed)));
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

  private static <T> void inTurn(List<T> things, BiConsumer<T, Runnable> step, Runnable done) {
    if (things.isEmpty()) {
      done.run();
    } else {
      step.accept(things.getFirst(), () -> inTurn(things.subList(1, things.size()), step, done));
    }
  }

  private static String names(List<OpenPipeline> pipelines) {
    return pipelines.stream()
        .map(open -> "“" + open.title() + "”")
        .collect(Collectors.joining(", "));
  }
}
