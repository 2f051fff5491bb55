package dev.tarn.benchmarks.worker;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.StringJoiner;

/** Tarn's SQL, on a project that stays open, as in the IDE. It answers as the Spark worker does. */
public final class SqlWorker {
  private SqlWorker() {}

  /** Takes the project's folder. */
  static void main(String[] arguments) {
    try (var workspace =
        Workspace.open(Project.open(Path.of(arguments[0])), NodeTypes.installed())) {
      Requests.serve(words -> answer(workspace, words.getFirst()));
    }
  }

  /** The rows of the statements, apart by semicolons, with their values apart by commas. */
  public static String answer(Workspace workspace, String statements) {
    var rows = new StringJoiner("; ");
    workspace.sql(
        statements,
        (result, _) ->
            result.forEachText(
                row -> rows.add(String.join(", ", row.stream().map(String::valueOf).toList()))),
        new Cancellation());
    return rows.toString();
  }
}
