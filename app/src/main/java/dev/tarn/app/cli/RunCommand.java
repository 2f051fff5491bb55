package dev.tarn.app.cli;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.InvalidPipeline;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.run.StreamControl;
import dev.tarn.engine.run.StreamOptions;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.workspace.Workspace;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description =
        "Run a pipeline. All its tables change together, or none does.%nCtrl+C cancels it and"
            + " changes nothing. A stream stops with a checkpoint; a second Ctrl+C abandons the"
            + " rows since its last one.",
    sortOptions = false,
    footer = {
      "",
      "Examples:",
      "  tarn run daily-orders",
      "  tarn run clicks --follow",
      "  tarn -C ~/shop run pipelines/daily-orders.yaml --param status=new"
    })
final class RunCommand extends OnBranchCommand {
  @Parameters(
      paramLabel = "PIPELINE",
      arity = "0..1",
      description = "A pipeline's name or file. May be left out if the project has only one.")
  private @Nullable String pipeline;

  @Mixin private ParamOptions params = new ParamOptions();

  @Option(
      names = "--again",
      description = "Append even rows that the same pipeline has appended from the same inputs.")
  private boolean again;

  @Option(names = "--follow", description = "Keep a stream going until Ctrl+C.")
  private boolean follow;

  @Option(names = "--drain", description = "At a stream's end, also fire every open window.")
  private boolean drain;

  @Option(names = "--reset", description = "Start a stream over, without its checkpoint.")
  private boolean reset;

  @Option(
      names = "--batch-rows",
      paramLabel = "N",
      description = "The most rows that a stream takes from a source in one step.")
  private int batchRows = StreamOptions.USUAL_BATCH_ROWS;

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    Project project = workspace.project();
    Path file = pipeline == null ? only(project) : project.pipeline(pipeline);
    PipelineDocument document = project.read(file);
    if (batchRows < 1) {
      throw TarnException.invalid("--batch-rows must be at least 1.");
    }
    StreamOptions stream =
        new StreamOptions(follow, drain, reset, batchRows, new StreamControl(), _ -> {});
    RunState state;
    try (ProgressBar bar = new ProgressBar(terminal);
        StreamStatus status = new StreamStatus(terminal, bar, stream, cancellation)) {
      state =
          workspace.run(
              new RunRequest(Project.pipelineName(file), document, params.values, again, stream),
              status::show,
              cancellation);
    } catch (InvalidPipeline e) {
      Excerpts.print(project.relative(file), document, e.problems(), terminal.err());
      return Cli.INVALID;
    }
    state.warnings().forEach(warning -> terminal.err().println("warning: " + warning));
    if (state.status() == RunState.Status.REFUSED) {
      state.notes().forEach(terminal.err()::println);
      int status =
          AuditText.conclude(state.audit().orElseThrow(), workspace, terminal, cancellation);
      if (!state.changes().isEmpty()) {
        terminal.err().println(state.remains());
      }
      return status;
    }
    if (state.status() == RunState.Status.DONE) {
      state
          .audit()
          .filter(
              report ->
                  report.checkpoint() == 0
                      || RuleResult.worst(report.results()) != RuleResult.Verdict.PASSED)
          .ifPresent(report -> AuditText.print(report, workspace, terminal.out(), cancellation));
      report(state, terminal.out());
      return Cli.DONE;
    }
    state
        .failure()
        .ifPresent(
            failure ->
                terminal
                    .err()
                    .println(
                        project.relative(file)
                            + failure
                                .node()
                                .map(node -> ":" + document.line(Place.of(node)))
                                .orElse("")
                            + ": error: "
                            + failure.node().map(node -> node + ": ").orElse("")
                            + failure.message()));
    terminal
        .err()
        .println(state.status() == RunState.Status.CANCELLED ? state.describe() : state.remains());
    state
        .audit()
        .filter(report -> report.state().isOpen())
        .ifPresent(
            report -> {
              terminal.err().println("The rows wait on " + report.branch() + ".");
              AuditText.printRemedies(report, terminal.err());
            });
    return Cli.FAILED;
  }

  private static Path only(Project project) {
    List<Path> files = project.pipelines();
    if (files.size() != 1) {
      throw TarnException.invalid(
          files.isEmpty()
              ? "There are no pipelines in " + project.pipelinesFolder() + "."
              : "Name the pipeline to run: "
                  + files.stream().map(Project::pipelineName).collect(joining(", "))
                  + ".");
    }
    return files.getFirst();
  }

  private static void report(RunState state, PrintWriter out) {
    Map<String, Long> counts = new LinkedHashMap<>();
    state
        .nodes()
        .forEach(
            (node, own) ->
                own.rows()
                    .forEach((port, rows) -> counts.put(new PortRef(node, port).toString(), rows)));
    int width = counts.keySet().stream().mapToInt(Cells::width).max().orElse(0);
    counts.forEach(
        (output, rows) ->
            out.printf(
                Locale.ROOT,
                "  %s%s  %,13d%s%n",
                output,
                " ".repeat(width - Cells.width(output)),
                rows,
                state.stream()
                    .map(stream -> StreamStatus.beside(output, rows, stream))
                    .orElse("")));
    state.notes().forEach(out::println);
    if (state.skippedAnAppend()) {
      out.println("--again appends them regardless.");
    }
    out.println(state.describe());
    state
        .changes()
        .forEach(
            change -> out.println("  " + change.table() + " is at snapshot " + change.snapshot()));
  }
}
