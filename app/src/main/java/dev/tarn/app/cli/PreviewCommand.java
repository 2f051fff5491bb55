package dev.tarn.app.cli;

import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.query.Result;
import dev.tarn.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "preview",
    description =
        "Show the first rows of a node. Commits nothing.%nFor a node that writes, these are the"
            + " rows that it would write.",
    sortOptions = false,
    footer = {
      "",
      "Examples:",
      "  tarn preview daily-orders paid",
      "  tarn preview daily-orders orders.rejects --rows 5",
      "  tarn preview daily-orders totals --sql"
    })
final class PreviewCommand extends OnBranchCommand {
  @Parameters(index = "0", paramLabel = "PIPELINE", description = "A pipeline's name or file.")
  private String pipeline = "";

  @Parameters(
      index = "1",
      paramLabel = "NODE",
      description = "A node, or an output such as orders.rejects.")
  private String node = "";

  @Option(
      names = {"-n", "--rows"},
      paramLabel = "N",
      description = "How many rows; ${DEFAULT-VALUE} by default.")
  private int rows = 20;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  private Format format = Format.TABLE;

  @Option(names = "--sql", description = "Show the node's fused query in place of its rows.")
  private boolean sql;

  @Mixin private ParamOptions params = new ParamOptions();

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    if (rows < 0) {
      throw TarnException.invalid("--rows cannot be negative.");
    }
    Project project = workspace.project();
    Path file = project.pipeline(pipeline);
    Plan plan = workspace.plan(project.read(file), params.values, cancellation);
    PortRef output = PortRef.parse(node);
    List<Problem> problems = plan.problemsBehind(output.node());
    Excerpts.print(project.relative(file), plan.document(), problems, terminal.err());
    if (problems.stream().anyMatch(Problem::isError)) {
      return Cli.INVALID;
    }
    plan.sql(output)
        .filter(_ -> sql)
        .map(List::of)
        .orElseGet(() -> workspace.preview(plan, output, cancellation, this::lines))
        .forEach(terminal.out()::println);
    return Cli.DONE;
  }

  private List<String> lines(Result result) {
    List<String> lines = new ArrayList<>();
    format.print(result.limited(RowRequest.first(rows)), lines::add);
    return lines;
  }
}
