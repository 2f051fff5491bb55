package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.task.Background;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real project with two small files, and one pipeline of it open in an editor. */
public final class Desk implements AutoCloseable {
  /** Orders feed a filter; customers and a join lie loose. */
  public static final String SHOP =
      """
      tarn: 1
      nodes:
        orders: {type: read-file, path: data/orders.csv}
        customers: {type: read-file, path: data/customers.csv}
        paid:
          type: filter
          from: orders
          where: status = 'paid'
        named:
          type: join
      layout:
        orders: [40, 40]
        customers: [40, 240]
        paid: [288, 40]
        named: [536, 160]
      """;

  private final Workspace workspace;
  private final PipelineEditor editor;
  private final List<String> messages = new ArrayList<>();

  public Desk(Path parent, Background background, String text) {
    Project project = Project.create(parent.resolve("My Shop"));
    write(
        project.dataFolder().resolve("orders.csv"),
        "id,customer_id,status\n1,7,paid\n2,8,open\n3,7,paid\n");
    write(project.dataFolder().resolve("customers.csv"), "id,name\n7,Ada\n8,Bo\n");
    workspace = Workspace.open(project, NodeTypes.installed());
    editor =
        new PipelineEditor(
            workspace, background, "daily-orders", PipelineDocument.parse(text), messages::add);
  }

  public static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public PipelineEditor editor() {
    return editor;
  }

  public List<String> messages() {
    return messages;
  }

  public NodeType type(String id) {
    return workspace.nodeTypes().find(id).orElseThrow();
  }

  public String text() {
    return editor.document().get().text();
  }

  public List<String> names() {
    return editor.pipeline().nodes().stream().map(PipelineNode::name).toList();
  }

  public List<String> inputs(String node) {
    return editor.pipeline().node(node).orElseThrow().from().stream()
        .map(PortRef::toString)
        .toList();
  }

  public String setting(String node, String name) {
    return ((Value.Scalar) editor.pipeline().node(node).orElseThrow().settings().get(name)).text();
  }

  public Point position(String node) {
    return editor.pipeline().layout().get(node);
  }

  public String selected() {
    return editor.selection().get().node().orElseThrow();
  }

  /** Undoes everything, and says how many steps that took. */
  public int undoAll() {
    int steps = 0;
    for (; editor.history().canUndo().get(); steps++) {
      editor.undo();
    }
    return steps;
  }

  @Override
  public void close() {
    editor.close();
    workspace.close();
  }
}
