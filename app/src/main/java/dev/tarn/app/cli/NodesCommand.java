package dev.tarn.app.cli;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "nodes",
    description = "List the node types, or explain one's settings.",
    footer = {"", "Examples:", "  tarn nodes", "  tarn nodes join"})
final class NodesCommand implements Runnable {
  @ParentCommand private @Nullable Cli cli;

  @Parameters(paramLabel = "TYPE", arity = "0..1", description = "A node type.")
  private @Nullable String type;

  @Option(names = "--markdown", description = "Print the whole reference page.")
  private boolean markdown;

  @Override
  public void run() {
    NodeTypes types = NodeTypes.installed();
    PrintWriter out = requireNonNull(cli).terminal().out();
    String id = type;
    if (id != null) {
      NodeType found =
          types
              .find(id)
              .orElseThrow(
                  () ->
                      TarnException.invalid(
                          "There is no node type " + id + "." + Spelling.hint(id, types.ids())));
      out.print(NodeReference.details(found.spec()));
    } else {
      out.print(markdown ? NodeReference.page(types) : NodeReference.overview(types));
    }
  }
}
