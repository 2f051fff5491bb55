package dev.tarn.benchmarks.worker;

import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.run.StreamControl;
import dev.tarn.engine.run.StreamOptions;
import dev.tarn.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Tarn's engine. A request is a verb, a project's folder and the verb's arguments, and acts on the
 * pipeline {@code main}. Each opens the project anew, so that none gains from another's caches.
 */
public final class TarnWorker {
  private TarnWorker() {}

  static void main() {
    NodeTypes types = NodeTypes.installed();
    Requests.serve(
        words -> {
          try (var workspace = Workspace.open(Project.open(Path.of(words.get(1))), types)) {
            return answer(workspace, words);
          }
        });
  }

  private static Object answer(Workspace workspace, List<String> words) {
    Project project = workspace.project();
    PipelineDocument document = project.read(project.pipeline("main"));
    var cancellation = new Cancellation();
    return switch (words.getFirst()) {
      case "run", "drain" -> {
        var stream =
            new StreamOptions(
                false,
                words.getFirst().equals("drain"),
                false,
                StreamOptions.USUAL_BATCH_ROWS,
                new StreamControl(),
                _ -> {});
        StreamWorker.run(workspace, stream);
        yield "";
      }
      case "plan" -> workspace.plan(document, Map.of(), cancellation).problems();
      case "preview" -> {
        Plan plan = workspace.plan(document, Map.of(), cancellation);
        RowRequest rows = RowRequest.first(Integer.parseInt(words.get(3)));
        yield workspace
            .preview(plan, PortRef.parse(words.get(2)), rows, cancellation)
            .values()
            .size();
      }
      default -> throw new IllegalArgumentException("Unknown request: " + words);
    };
  }
}
