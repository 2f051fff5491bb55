package dev.tarn.app.ide.testing;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.task.Background;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A real project with two small files, for tests of the views around a pipeline. */
public final class ShopProject implements AutoCloseable {
  /** How many rows orders.csv has. Their ids count from 1, and every third one is paid. */
  public static final int ORDERS = 3_000;

  public static final String PIPELINE =
      """
      tarn: 1
      params:
        wanted: paid
      nodes:
        orders:
          type: read-file
          path: data/orders.csv
        customers:
          type: read-file
          path: data/customers.csv
        paid:
          type: filter
          from: orders
          where: status = 'paid' # only these count
      """;

  private final Workspace workspace;
  private final List<String> messages = new CopyOnWriteArrayList<>();

  public ShopProject(Path folder) {
    workspace = Workspace.open(Project.create(folder), NodeTypes.installed());
    write(
        "orders.csv",
        IntStream.rangeClosed(1, ORDERS)
            .mapToObj(
                id ->
                    id
                        + ","
                        + (id % 2 + 1)
                        + ","
                        + (id % 3 == 0 ? "paid" : "open")
                        + ","
                        + id % 100
                        + ".50,2026-03-01 08:00:00\n")
            .collect(Collectors.joining("", "id,customer id,status,amount,ts\n", "")));
    write("customers.csv", "id,name\n1,山田\n2,=1+1\n3,\n");
  }

  public void write(String name, String text) {
    try {
      Path folder = Files.createDirectories(workspace.project().dataFolder());
      Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** {@link #PIPELINE} with one more node, whose body is in flow style. */
  public static String with(String name, String body) {
    return PIPELINE + "  " + name + ": {" + body + "}\n";
  }

  public PipelineEditor open(String text, Background background) {
    messages.clear();
    return new PipelineEditor(
        workspace, background, "shop", PipelineDocument.parse(text), messages::add);
  }

  /** What the editor that was opened last has told the user. */
  public List<String> messages() {
    return messages;
  }

  @Override
  public void close() {
    workspace.close();
  }
}
