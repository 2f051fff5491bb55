package dev.tarn.app.ide.canvas.action;

import dev.tarn.app.ide.canvas.diagram.AutoLayout;
import dev.tarn.app.ide.canvas.diagram.Diagram;
import dev.tarn.app.ide.canvas.diagram.Direction;
import dev.tarn.app.ide.canvas.diagram.Grid;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.edit.Wiring;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.Point;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.geometry.Point2D;

/** Moves, arranges, copies, pastes and deletes what is on the canvas. */
public final class SelectionEdits {
  private final Board board;
  private final PipelineEditor editor;
  private final Latest arranging;

  public SelectionEdits(Board board) {
    this.board = board;
    this.editor = board.editor();
    this.arranging = new Latest(editor.background());
  }

  public void move(Map<String, Point> positions) {
    board.edit(pipeline -> pipeline.moved(positions));
  }

  public void nudge(Direction direction) {
    move(board.diagram().shifted(selected(), direction.times(Grid.STEP)));
  }

  /** Lays the whole pipeline out afresh in the background, and then runs {@code done}. */
  public void arrange(Runnable done) {
    Diagram diagram = board.diagram();
    arranging.start(
        Duration.ZERO,
        _ -> AutoLayout.arrange(diagram),
        positions -> {
          positions.keySet().retainAll(board.diagram().names());
          move(positions);
          done.run();
        },
        failure -> editor.tell(failure.getMessage()));
  }

  public void delete() {
    board
        .diagram()
        .link(board.selection())
        .ifPresentOrElse(
            new Connections(board)::disconnect,
            () -> board.edit(pipeline -> editor.wiring().remove(pipeline, selected())));
  }

  /** The selected nodes as text for the clipboard, if there are any. */
  public Optional<String> copy() {
    Pipeline pinned = editor.pipeline().moved(board.diagram().positions());
    return selected().isEmpty()
        ? Optional.empty()
        : Optional.of(editor.wiring().copy(pinned, selected()));
  }

  /** Adds copied nodes at {@code at}, or as far below it as keeps them off the others. */
  public void paste(String text, Point at) {
    List<String> names = new ArrayList<>();
    boolean pasted =
        board.edit(
            pipeline -> {
              Wiring.Added added = editor.wiring().paste(pipeline, text, at);
              names.addAll(added.nodes());
              return added
                  .pipeline()
                  .moved(clearOfOthers(board.diagramOf(added.pipeline()), names));
            });
    if (pasted) {
      board.select(names);
    }
  }

  public void duplicate() {
    copy().ifPresent(text -> selectionCorner().ifPresent(at -> paste(text, at)));
  }

  /** The top left corner of the selected cards. */
  public Optional<Point> selectionCorner() {
    return board
        .diagram()
        .bounds(selected())
        .map(area -> Grid.snap(new Point2D(area.getMinX(), area.getMinY())));
  }

  private Map<String, Point> clearOfOthers(Diagram grown, List<String> names) {
    double drop =
        grown
            .bounds(names)
            .map(area -> board.diagram().freeSpot(area).y() - area.getMinY())
            .orElse(0.0);
    return grown.shifted(names, new Point2D(0, drop));
  }

  private Set<String> selected() {
    return board.selection().nodes();
  }
}
