package dev.tarn.app.ide.canvas.gesture;

import dev.tarn.app.ide.canvas.action.Spot;
import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Link;
import dev.tarn.app.ide.canvas.diagram.Route;
import dev.tarn.engine.pipeline.Point;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/** What the canvas shows of a drag that has not ended yet. */
public sealed interface Feedback {

  /** The edge that a card would be put into. */
  default Optional<Link> into() {
    return Optional.empty();
  }

  /** Nothing is being dragged. */
  record None() implements Feedback {}

  /** Cards are away from their places, perhaps over an edge that would take one in. */
  record Moving(Map<String, Point> positions, Optional<Link> into) implements Feedback {}

  /** A box, and the nodes that would be selected. */
  record Boxing(Rectangle2D box, Set<String> nodes) implements Feedback {}

  /**
   * An edge with one end at the pointer.
   *
   * @param lifted the edge that was picked up, if this is not a new one
   * @param accepts whether a card could take the loose end
   * @param refusal why the card under the pointer does not
   */
  record Connecting(
      Route wire,
      Point2D pointer,
      Optional<Link> lifted,
      Predicate<Card> accepts,
      Optional<String> refusal)
      implements Feedback {}

  /** Something from outside would become a card here. */
  record Dropping(Spot spot) implements Feedback {
    @Override
    public Optional<Link> into() {
      return spot instanceof Spot.Into into ? Optional.of(into.link()) : Optional.empty();
    }
  }
}
