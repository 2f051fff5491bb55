package dev.tarn.app.ide.canvas.gesture;

import dev.tarn.app.ide.canvas.action.Board;
import dev.tarn.app.ide.canvas.action.Spot;
import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Hit;
import dev.tarn.app.ide.canvas.diagram.Link;
import java.util.Optional;
import javafx.geometry.Point2D;

/**
 * One press of the primary button. It ends with a click if the pointer stayed put, and else with a
 * drop after some drags. Points are the diagram's. Only a drop changes the pipeline.
 */
public sealed interface Gesture permits BoxGesture, MoveGesture, WireGesture {
  void click();

  Feedback drag(Point2D point);

  /** Returns where the user is to be offered a new node, if the drag asks for one. */
  Optional<Spot> drop(Point2D point);

  /** Begins with a press; {@code extend} adds to the selection, as Shift does. */
  static Gesture press(Board board, Point2D point, boolean extend) {
    return switch (board.diagram().hit(point)) {
      case Hit.Nothing _ -> new BoxGesture(board, point, extend);
      case Hit.OnBody(Card card) -> new MoveGesture(board, card, point, extend);
      case Hit.OnLink(Link link) -> WireGesture.lifting(board, link);
      case Hit.OnOutput output -> new WireGesture(board, output, Optional.empty());
      case Hit.OnInput input ->
          board.diagram().links().reversed().stream()
              .filter(link -> link.to().equals(input.card().name()))
              .filter(link -> input.card().portOf(link.input()) == input.port())
              .findFirst()
              .map(link -> WireGesture.lifting(board, link))
              .orElseGet(() -> new WireGesture(board, input, Optional.empty()));
    };
  }
}
