package dev.tarn.app.ide.canvas.gesture;

import dev.tarn.app.ide.canvas.action.Board;
import dev.tarn.app.ide.canvas.action.Connections;
import dev.tarn.app.ide.canvas.action.Spot;
import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Grid;
import dev.tarn.app.ide.canvas.diagram.Hit;
import dev.tarn.app.ide.canvas.diagram.Link;
import dev.tarn.app.ide.canvas.diagram.Route;
import dev.tarn.app.ide.editor.Selection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Point2D;

/** Draws an edge from a port, or picks one up by its end and leads it elsewhere. */
final class WireGesture implements Gesture {
  private final Board board;
  private final Connections connections;
  private final Hit.OnCard anchor;
  private final Optional<Link> lifted;
  private final Map<String, Boolean> accepting = new HashMap<>();

  /** The edge that letting go would make. */
  private record Ends(Hit.OnOutput from, Hit.OnCard to) {}

  /** {@code anchor} is the port that holds the fixed end. */
  WireGesture(Board board, Hit.OnCard anchor, Optional<Link> lifted) {
    this.board = board;
    this.connections = new Connections(board);
    this.anchor = anchor;
    this.lifted = lifted;
  }

  static WireGesture lifting(Board board, Link link) {
    Card source = board.diagram().card(link.from().node()).orElseThrow();
    return new WireGesture(board, new Hit.OnOutput(source, link.from().port()), Optional.of(link));
  }

  @Override
  public void click() {
    board.select(lifted.<Selection>map(Link::edge).orElse(Selection.of(anchor.card().name())));
  }

  @Override
  public Feedback drag(Point2D point) {
    Optional<Ends> aimed = aim(point);
    Optional<String> refusal = aimed.flatMap(this::refusal);
    Route wire =
        aimed
            .filter(_ -> refusal.isEmpty())
            .map(ends -> board.diagram().route(start(ends.from()), end(ends.to())))
            .orElseGet(
                () ->
                    anchor instanceof Hit.OnOutput output
                        ? board.diagram().route(start(output), point)
                        : board.diagram().route(point, end(anchor)));
    return new Feedback.Connecting(wire, point, lifted, this::accepts, refusal);
  }

  @Override
  public Optional<Spot> drop(Point2D point) {
    if (board.diagram().hit(point) instanceof Hit.OnCard) {
      aim(point).filter(ends -> !isPutBack(ends)).ifPresent(this::connect);
      return Optional.empty();
    }
    if (lifted.isPresent()) {
      // A slip of the hand while clicking an edge must not delete it.
      if (!(board.diagram().hit(point) instanceof Hit.OnLink(Link link)
          && link.equals(lifted.get()))) {
        connections.disconnect(lifted.get());
      }
      return Optional.empty();
    }
    return Optional.of(
        anchor instanceof Hit.OnInput input
            ? new Spot.Before(input, Grid.snap(point.subtract(Card.WIDTH, Card.PORT_LEVEL)))
            : new Spot.After(
                List.of(outputOf(anchor).output()), Grid.snap(point.subtract(0, Card.PORT_LEVEL))));
  }

  private void connect(Ends ends) {
    refusal(ends)
        .ifPresentOrElse(
            board.editor()::tell,
            () -> connections.connect(ends.from().output(), ends.to(), lifted));
  }

  private Optional<Ends> aim(Point2D point) {
    return board.diagram().hit(point) instanceof Hit.OnCard other
            && !other.card().name().equals(anchor.card().name())
        ? Optional.of(endsWith(other))
        : Optional.empty();
  }

  private Ends endsWith(Hit.OnCard other) {
    return anchor instanceof Hit.OnOutput output
        ? new Ends(output, other)
        : new Ends(outputOf(other), anchor);
  }

  private boolean accepts(Card card) {
    return accepting.computeIfAbsent(
        card.name(), _ -> refusal(endsWith(new Hit.OnBody(card))).isEmpty());
  }

  private Optional<String> refusal(Ends ends) {
    return connections.refusal(ends.from().output(), ends.to().card().name(), lifted);
  }

  private boolean isPutBack(Ends ends) {
    return lifted
        .filter(link -> link.to().equals(ends.to().card().name()))
        .filter(link -> link.route().end().equals(end(ends.to())))
        .isPresent();
  }

  private static Hit.OnOutput outputOf(Hit.OnCard hit) {
    return hit instanceof Hit.OnOutput output
        ? output
        : new Hit.OnOutput(hit.card(), hit.card().firstOutput().port());
  }

  private static Point2D start(Hit.OnOutput output) {
    return output.card().output(output.port());
  }

  /** The port aimed at; else the one that the edge came from, or the one that is filled next. */
  private Point2D end(Hit.OnCard target) {
    Card card = target.card();
    if (target instanceof Hit.OnInput input) {
      return card.input(input.port());
    }
    int input =
        lifted
            .filter(link -> link.to().equals(card.name()))
            .map(Link::input)
            .orElse(card.node().from().size());
    return card.input(card.portOf(input));
  }
}
