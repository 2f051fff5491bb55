package dev.tarn.app.ide.canvas.action;

import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Link;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.edit.Wiring;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.TableName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Adds nodes, wires them in and selects them. */
public final class Additions {
  /** Hears of each addition, when the new nodes are selected. */
  public interface Listener {
    /** {@code complete} says that their settings need nothing from the user. */
    void added(boolean complete);
  }

  private final Board board;
  private final PipelineEditor editor;
  private final Connections connections;
  private final Listener listener;

  public Additions(Board board, Listener listener) {
    this.board = board;
    this.editor = board.editor();
    this.connections = new Connections(board);
    this.listener = listener;
  }

  private record Recipe(String type, String name, Map<String, Value> settings) {}

  public void add(NodeType type, Spot spot) {
    NodeSpec spec = type.spec();
    Map<String, Value> settings =
        StartingSettings.whenAdded(spec, project().name(), editor.name(), editor.pipeline());
    add(List.of(new Recipe(spec.id(), spec.id(), settings)), spot, false);
  }

  public void addTable(TableName table, Point at) {
    Map<String, Value> settings = Map.of("table", Value.text(table.toString()));
    add(List.of(new Recipe("read-table", table.name(), settings)), Spot.alone(at), true);
  }

  /** Adds a source for each file, once those from outside the project have been brought in. */
  public void addFiles(List<Path> files, Point at) {
    if (!editor.document().get().isEditable()) {
      // The editor says why it refuses, and no file has been copied for nothing.
      board.edit(UnaryOperator.identity());
      return;
    }
    FileImport importer = new FileImport(project());
    editor
        .background()
        .start(
            () -> files.stream().map(importer::bringIn).toList(),
            imported -> addImported(imported, at),
            failure -> editor.tell(failure.getMessage()));
  }

  private void addImported(List<FileImport.Imported> imported, Point at) {
    imported.stream()
        .map(FileImport.Imported::note)
        .filter(note -> !note.isEmpty())
        .reduce((first, second) -> first + " " + second)
        .ifPresent(editor::tell);
    add(imported.stream().map(each -> source(each.file())).toList(), Spot.alone(at), true);
  }

  private Recipe source(Path file) {
    return new Recipe(
        "read-file",
        file.getFileName().toString(),
        Map.of("path", Value.text(project().relative(file))));
  }

  private void add(List<Recipe> recipes, Spot spot, boolean complete) {
    List<String> names = new ArrayList<>();
    boolean made =
        board.edit(
            pipeline -> {
              Pipeline grown = pipeline;
              for (Recipe recipe : recipes) {
                Point at = board.diagramOf(grown).freeSpot(spot.at());
                Wiring.Added step =
                    editor.wiring().add(grown, recipe.type(), recipe.name(), recipe.settings(), at);
                names.addAll(step.nodes());
                grown = wire(step.pipeline(), names.getLast(), spot);
              }
              return grown;
            });
    if (made && !names.isEmpty()) {
      board.select(names);
      listener.added(complete);
    }
  }

  private Pipeline wire(Pipeline pipeline, String node, Spot spot) {
    return switch (spot) {
      case Spot.After after -> {
        Pipeline wired = pipeline;
        for (PortRef output : after.outputs()) {
          wired = connections.connect(wired, output, node);
        }
        yield wired;
      }
      case Spot.Before before -> {
        Card card = board.diagramOf(pipeline).card(node).orElseThrow();
        yield connections.connect(pipeline, card.firstOutput(), before.input());
      }
      case Spot.Into(Link link, Point at) -> connections.insert(pipeline, node, link, at);
    };
  }

  private Project project() {
    return editor.workspace().project();
  }
}
