package dev.tarn.app.ide.canvas.action;

import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Diagram;
import dev.tarn.app.ide.canvas.diagram.Grid;
import dev.tarn.app.ide.canvas.diagram.Hit;
import dev.tarn.app.ide.canvas.diagram.Link;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/** Where a new node goes, and what it is wired to. */
public sealed interface Spot {
  /** The top left corner that is wished for. The node goes lower if another is in the way. */
  Point at();

  /** After these outputs, of which there may be none. */
  record After(List<PortRef> outputs, Point at) implements Spot {}

  /** Feeding an input port. */
  record Before(Hit.OnInput input, Point at) implements Spot {}

  /** In the middle of an edge. */
  record Into(Link link, Point at) implements Spot {}

  static Spot alone(Point at) {
    return new After(List.of(), at);
  }

  /** For a node that is let go with its middle at {@code centre}: in the edge there, if any. */
  static Spot dropped(Diagram diagram, NodeSpec spec, Point2D centre) {
    Point at = Card.around(centre);
    return diagram
        .linkUnder(centre, _ -> spec.inputs().most() > 0)
        .<Spot>map(link -> new Into(link, at))
        .orElseGet(() -> alone(at));
  }

  /** For a node that is added without pointing anywhere: it follows what is selected. */
  static Spot following(Diagram diagram, Selection selection, NodeSpec spec, Rectangle2D visible) {
    int most = spec.inputs().most();
    Optional<Link> link = diagram.link(selection).filter(_ -> most > 0);
    if (link.isPresent()) {
      Point2D start = link.get().route().start();
      return new Into(link.get(), Grid.snap(start.add(Grid.COLUMN_GAP, -Card.PORT_LEVEL)));
    }
    List<Card> inputs = diagram.cards(selection.nodes());
    if (inputs.isEmpty() || inputs.size() > most) {
      return alone(besideTheOthers(diagram, visible));
    }
    return new After(inputs.stream().map(Card::firstOutput).toList(), Grid.after(inputs));
  }

  /** In the first column that is in sight, so that sources line up. */
  static Point besideTheOthers(Diagram diagram, Rectangle2D visible) {
    return diagram.cards().stream()
        .filter(card -> visible.contains(card.bounds()))
        .map(Card::at)
        .min(Comparator.comparingInt(Point::x).thenComparingInt(Point::y))
        .orElseGet(
            () ->
                Grid.snap(
                    new Point2D(
                        visible.getMinX() + Grid.MARGIN,
                        visible.getMinY() + visible.getHeight() / 4)));
  }

  /** Whether a node of this type can be wired in here. */
  default boolean suits(NodeSpec spec) {
    return switch (this) {
      case After after -> after.outputs().size() <= spec.inputs().most();
      case Before _ -> spec.category() != NodeSpec.Category.SINK;
      case Into _ -> spec.inputs().most() > 0;
    };
  }
}
