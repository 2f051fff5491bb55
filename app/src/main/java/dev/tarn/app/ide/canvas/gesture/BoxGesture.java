package dev.tarn.app.ide.canvas.gesture;

import dev.tarn.app.ide.canvas.action.Board;
import dev.tarn.app.ide.canvas.action.Spot;
import dev.tarn.app.ide.canvas.diagram.Grid;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/** Selects the cards that a box touches. */
final class BoxGesture implements Gesture {
  private final Board board;
  private final Point2D corner;
  private final Set<String> kept;

  BoxGesture(Board board, Point2D corner, boolean extend) {
    this.board = board;
    this.corner = corner;
    this.kept = extend ? board.selection().nodes() : Set.of();
  }

  @Override
  public void click() {
    board.select(kept);
  }

  @Override
  public Feedback.Boxing drag(Point2D point) {
    Rectangle2D box = Grid.span(corner, point);
    Set<String> nodes = new HashSet<>(kept);
    nodes.addAll(board.diagram().touching(box));
    return new Feedback.Boxing(box, nodes);
  }

  @Override
  public Optional<Spot> drop(Point2D point) {
    board.select(drag(point).nodes());
    return Optional.empty();
  }
}
