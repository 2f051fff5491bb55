package dev.tarn.app.ide.canvas.diagram;

import dev.tarn.app.ide.editor.Selection;
import dev.tarn.engine.edit.Wiring;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/** A pipeline with a place for every card and a route for every edge. Immutable. */
public final class Diagram {
  private static final double PORT_REACH = 11;
  private static final double LINK_REACH = 7;

  private final Map<String, Card> cards = new LinkedHashMap<>();
  private final List<Link> links = new ArrayList<>();
  private final List<Rectangle2D> fromTheTop;

  private Diagram(Collection<Card> placed) {
    placed.forEach(card -> cards.put(card.name(), card));
    fromTheTop =
        placed.stream()
            .map(Card::bounds)
            .sorted(Comparator.comparingDouble(Rectangle2D::getMinY))
            .toList();
    placed.forEach(this::linkInputs);
  }

  /** Nodes that the pipeline gives no position get one that depends on the pipeline alone. */
  public static Diagram of(Pipeline pipeline, NodeTypes types) {
    Wiring wiring = new Wiring(types);
    List<Card> cards =
        pipeline.nodes().stream()
            .map(
                node ->
                    new Card(
                        node,
                        types.find(node.type()),
                        wiring.outputs(pipeline, node),
                        new Point(0, 0)))
            .toList();
    return new Diagram(Placement.place(cards, pipeline.layout()));
  }

  /** In the file's order, in which later ones are drawn over earlier ones. */
  public List<Card> cards() {
    return List.copyOf(cards.values());
  }

  /** The named cards, from top to bottom and then from left to right. */
  public List<Card> cards(Collection<String> names) {
    return names.stream()
        .flatMap(name -> card(name).stream())
        .sorted(
            Comparator.<Card>comparingInt(card -> card.at().y())
                .thenComparingInt(card -> card.at().x())
                .thenComparing(Card::name))
        .toList();
  }

  public Optional<Card> card(String name) {
    return Optional.ofNullable(cards.get(name));
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(cards.keySet());
  }

  public List<Link> links() {
    return Collections.unmodifiableList(links);
  }

  public Optional<Link> link(Selection selection) {
    return links.stream().filter(link -> link.edge().equals(selection)).findFirst();
  }

  public Map<String, Point> positions() {
    Map<String, Point> positions = new LinkedHashMap<>();
    cards.forEach((name, card) -> positions.put(name, card.at()));
    return positions;
  }

  /** Where the named cards would be if they were moved by {@code offset}, to the nearest step. */
  public Map<String, Point> shifted(Collection<String> names, Point2D offset) {
    Point step = Grid.snap(offset);
    Map<String, Point> positions = new LinkedHashMap<>();
    for (Card card : cards(names)) {
      positions.put(card.name(), new Point(card.at().x() + step.x(), card.at().y() + step.y()));
    }
    return positions;
  }

  public Diagram moved(Map<String, Point> positions) {
    return new Diagram(
        cards.values().stream()
            .map(card -> card.movedTo(positions.getOrDefault(card.name(), card.at())))
            .toList());
  }

  /** A frame of the glide from {@code earlier} to this diagram; {@code t} runs from 0 to 1. */
  public Diagram arrivingFrom(Diagram earlier, double t) {
    Map<String, Point> positions = earlier.positions();
    positions.replaceAll(
        (name, was) -> card(name).map(card -> between(was, card.at(), t)).orElse(was));
    return moved(positions);
  }

  /** The smallest rectangle around the named cards, if there are any. */
  public Optional<Rectangle2D> bounds(Collection<String> names) {
    return cards(names).stream().map(Card::bounds).reduce(Grid::union);
  }

  public Set<String> touching(Rectangle2D area) {
    return cards.values().stream()
        .filter(card -> card.bounds().intersects(area))
        .map(Card::name)
        .collect(Collectors.toSet());
  }

  /** The first place, going down from {@code wish}, where a new card would crowd no other. */
  public Point freeSpot(Point wish) {
    return freeSpot(new Rectangle2D(wish.x(), wish.y(), Card.WIDTH, Card.HEIGHT));
  }

  /** As {@link #freeSpot(Point)}, for a group of cards that covers {@code area}. */
  public Point freeSpot(Rectangle2D area) {
    return Placement.freeSpot(fromTheTop, area);
  }

  public Route route(Point2D start, Point2D end) {
    return Route.among(fromTheTop, start, end);
  }

  public Hit hit(Point2D point) {
    for (Card card : cards().reversed()) {
      if (Grid.grow(card.bounds(), PORT_REACH).contains(point)) {
        Optional<Hit> part = partAt(card, point);
        if (part.isPresent()) {
          return part.get();
        }
      }
    }
    return nearestLink(point, LINK_REACH, _ -> true)
        .<Hit>map(Hit.OnLink::new)
        .orElseGet(Hit.Nothing::new);
  }

  /** The edge that a card would be put into if it were let go with its middle at {@code centre}. */
  public Optional<Link> linkUnder(Point2D centre, Predicate<Link> eligible) {
    return nearestLink(centre, Card.PORT_LEVEL, eligible);
  }

  private Optional<Link> nearestLink(Point2D point, double reach, Predicate<Link> eligible) {
    return links.stream()
        .filter(link -> Grid.grow(link.route().bounds(), reach).contains(point))
        .filter(link -> link.route().distance(point) <= reach && eligible.test(link))
        .min(Comparator.comparingDouble(link -> link.route().distance(point)));
  }

  private static Optional<Hit> partAt(Card card, Point2D point) {
    for (String port : card.outputs()) {
      if (card.output(port).distance(point) <= PORT_REACH) {
        return Optional.of(new Hit.OnOutput(card, port));
      }
    }
    for (int port = 0; port < card.inputPorts(); port++) {
      if (card.input(port).distance(point) <= PORT_REACH) {
        return Optional.of(new Hit.OnInput(card, port));
      }
    }
    return card.bounds().contains(point) ? Optional.of(new Hit.OnBody(card)) : Optional.empty();
  }

  private void linkInputs(Card card) {
    List<PortRef> inputs = card.node().from();
    for (int i = 0; i < inputs.size(); i++) {
      PortRef from = inputs.get(i);
      Card source = cards.get(from.node());
      if (source != null) {
        Route route = route(source.output(from.port()), card.input(card.portOf(i)));
        links.add(new Link(from, card.name(), i, route));
      }
    }
  }

  private static Point between(Point from, Point to, double t) {
    return new Point(
        (int) Math.round(from.x() * (1 - t) + to.x() * t),
        (int) Math.round(from.y() * (1 - t) + to.y() * t));
  }
}
