package dev.tarn.app.ide.canvas.gesture;

import dev.tarn.app.ide.canvas.action.Board;
import dev.tarn.app.ide.canvas.action.Connections;
import dev.tarn.app.ide.canvas.action.SelectionEdits;
import dev.tarn.app.ide.canvas.action.Spot;
import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Grid;
import dev.tarn.engine.pipeline.Point;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.geometry.Point2D;

/** Selects a card, and moves it with the rest of the selection. */
final class MoveGesture implements Gesture {
  private final Board board;
  private final Card held;
  private final Point2D grip;
  private final Set<String> moving;
  private final Set<String> afterClick;
  private final boolean insertable;

  MoveGesture(Board board, Card held, Point2D press, boolean extend) {
    this.board = board;
    this.held = held;
    this.grip = press.subtract(held.at().x(), held.at().y());
    Set<String> before = board.selection().nodes();
    boolean wasSelected = before.contains(held.name());
    moving = new HashSet<>(extend || wasSelected ? before : Set.of());
    moving.add(held.name());
    afterClick = new HashSet<>(extend ? moving : Set.of(held.name()));
    if (extend && wasSelected) {
      afterClick.remove(held.name());
    }
    insertable = moving.size() == 1 && new Connections(board).isInsertable(held);
    board.select(moving);
  }

  @Override
  public void click() {
    board.select(afterClick);
  }

  @Override
  public Feedback.Moving drag(Point2D point) {
    Card moved = held.movedTo(Grid.snap(point.subtract(grip)));
    Point2D offset = new Point2D(moved.at().x() - held.at().x(), moved.at().y() - held.at().y());
    Map<String, Point> positions = board.diagram().shifted(moving, offset);
    positions.put(held.name(), moved.at());
    return new Feedback.Moving(
        positions, board.diagram().linkUnder(Grid.centre(moved.bounds()), _ -> insertable));
  }

  @Override
  public Optional<Spot> drop(Point2D point) {
    Feedback.Moving end = drag(point);
    end.into()
        .ifPresentOrElse(
            link ->
                new Connections(board).insert(held.name(), link, Grid.snap(point.subtract(grip))),
            () -> new SelectionEdits(board).move(end.positions()));
    return Optional.empty();
  }
}
