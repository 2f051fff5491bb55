package dev.tarn.app.cli;

import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "List every problem of a pipeline, with its line and remedy. Runs nothing.",
    footer = {
      "",
      "Examples:",
      "  tarn check                  every pipeline of the project",
      "  tarn check daily-orders"
    })
final class CheckCommand extends OnBranchCommand {
  @Parameters(
      paramLabel = "PIPELINE",
      arity = "0..1",
      description = "A pipeline's name or file. By default, all.")
  private @Nullable String pipeline;

  @Mixin private ParamOptions params = new ParamOptions();

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    Project project = workspace.project();
    List<Path> files = pipeline == null ? project.pipelines() : List.of(project.pipeline(pipeline));
    if (files.isEmpty()) {
      terminal.out().println("There are no pipelines in " + project.pipelinesFolder() + ".");
    }
    boolean runnable = true;
    for (Path file : files) {
      try {
        Plan plan = workspace.plan(project.read(file), params.values, cancellation);
        runnable &= plan.isRunnable();
        Excerpts.print(project.relative(file), plan.document(), plan.problems(), terminal.out());
        if (plan.problems().isEmpty()) {
          terminal.out().println(project.relative(file) + ": no problems");
        }
      } catch (TarnException e) {
        cancellation.check();
        runnable = false;
        terminal.out().println(project.relative(file) + ": error: " + e.getMessage());
      }
    }
    return runnable ? Cli.DONE : Cli.INVALID;
  }
}
