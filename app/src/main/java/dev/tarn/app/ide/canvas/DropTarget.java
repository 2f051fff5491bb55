package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.action.Additions;
import dev.tarn.app.ide.canvas.action.Board;
import dev.tarn.app.ide.canvas.action.Spot;
import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.gesture.Feedback;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.table.TableName;
import java.io.File;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;

/** Takes node types, tables and files that are dragged onto the canvas. */
final class DropTarget {
  private final Board board;
  private final Camera camera;
  private final Additions additions;

  private DropTarget(Board board, Camera camera, Additions additions) {
    this.board = board;
    this.camera = camera;
    this.additions = additions;
  }

  static void install(
      Node surface, Board board, Camera camera, DiagramView view, Additions additions) {
    DropTarget target = new DropTarget(board, camera, additions);
    surface.setOnDragOver(
        event -> {
          Dragboard dragged = event.getDragboard();
          if (dragged.hasFiles()
              || dragged.hasContent(CanvasDrops.TABLE)
              || dragged.hasContent(CanvasDrops.NODE_TYPE)) {
            // Never MOVE, after which a file manager would delete the original.
            event.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
            view.show(new Feedback.Dropping(target.spot(event)));
            event.consume();
          }
        });
    surface.setOnDragExited(_ -> view.show(new Feedback.None()));
    surface.setOnDragDropped(
        event -> {
          view.show(new Feedback.None());
          target.drop(event);
          event.setDropCompleted(true);
          event.consume();
        });
  }

  private void drop(DragEvent event) {
    Dragboard dragged = event.getDragboard();
    Spot spot = spot(event);
    if (dragged.getContent(CanvasDrops.TABLE) instanceof String table) {
      additions.addTable(TableName.parse(table), spot.at());
    } else if (dragged.hasFiles()) {
      additions.addFiles(dragged.getFiles().stream().map(File::toPath).toList(), spot.at());
    } else {
      type(dragged).ifPresent(type -> additions.add(type, spot));
    }
  }

  private Spot spot(DragEvent event) {
    Point2D centre = camera.get().toDiagram(new Point2D(event.getX(), event.getY()));
    return type(event.getDragboard())
        .map(type -> Spot.dropped(board.diagram(), type.spec(), centre))
        .orElseGet(() -> Spot.alone(Card.around(centre)));
  }

  private Optional<NodeType> type(Dragboard dragged) {
    return dragged.hasContent(CanvasDrops.NODE_TYPE)
            && dragged.getContent(CanvasDrops.NODE_TYPE) instanceof String id
        ? board.types().find(id)
        : Optional.empty();
  }
}
