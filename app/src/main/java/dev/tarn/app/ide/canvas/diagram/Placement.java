package dev.tarn.app.ide.canvas.diagram;

import dev.tarn.engine.pipeline.Point;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;

/**
 * Finds places for cards that have none, each to the right of its inputs, and moves no other. It is
 * quick enough to run on every keystroke, which {@link AutoLayout} is not.
 */
final class Placement {
  private static final int ELBOW_ROOM = 16;

  private final Map<String, Card> all = new LinkedHashMap<>();
  private final Map<String, Card> placed = new HashMap<>();
  private final List<Rectangle2D> taken = new ArrayList<>();

  private Placement() {}

  static List<Card> place(List<Card> cards, Map<String, Point> layout) {
    Placement placement = new Placement();
    for (Card card : cards) {
      placement.all.put(card.name(), card);
      Optional.ofNullable(layout.get(card.name())).ifPresent(at -> placement.put(card, at));
    }
    placement.consumersInOrder().forEach(placement::placeWithItsSources);
    cards.forEach(card -> placement.placeNear(card, new Point(Grid.MARGIN, Grid.MARGIN)));
    return cards.stream().map(card -> placement.placed.getOrDefault(card.name(), card)).toList();
  }

  /** The first place for an area, going down from where it is, that crowds none that is taken. */
  static Point freeSpot(List<Rectangle2D> taken, Rectangle2D wish) {
    Rectangle2D room = Grid.grow(wish, ELBOW_ROOM);
    List<Rectangle2D> column =
        taken.stream()
            .filter(other -> other.getMinX() < room.getMaxX() && other.getMaxX() > room.getMinX())
            .sorted(Comparator.comparingDouble(Rectangle2D::getMinY))
            .toList();
    int y = (int) wish.getMinY();
    for (Rectangle2D other : column) {
      if (other.getMinY() < y + wish.getHeight() + ELBOW_ROOM && other.getMaxY() > y - ELBOW_ROOM) {
        y = Grid.snap(other.getMaxY() + Grid.ROW_GAP);
      }
    }
    return new Point((int) wish.getMinX(), y);
  }

  /** The cards that have inputs, each after its inputs unless they form a cycle. */
  private Set<Card> consumersInOrder() {
    Set<Card> ordered = new LinkedHashSet<>();
    Set<String> seen = new HashSet<>();
    Deque<Card> path = new ArrayDeque<>();
    for (Card root : all.values()) {
      if (seen.add(root.name())) {
        path.push(root);
      }
      while (!path.isEmpty()) {
        inputs(path.getFirst()).stream()
            .filter(input -> !seen.contains(input.name()))
            .findFirst()
            .ifPresentOrElse(
                input -> {
                  seen.add(input.name());
                  path.push(input);
                },
                () -> ordered.add(path.pop()));
      }
    }
    ordered.removeIf(card -> inputs(card).isEmpty());
    return ordered;
  }

  /** A source goes just before its first consumer, which keeps its edge short. */
  private void placeWithItsSources(Card card) {
    List<Card> sources = inputs(card).stream().filter(input -> inputs(input).isEmpty()).toList();
    Point wish =
        Optional.ofNullable(placed.get(card.name()))
            .map(Card::at)
            .orElseGet(() -> afterInputs(card));
    sources.forEach(source -> placeNear(source, new Point(wish.x() - Grid.COLUMN, wish.y())));
    placeNear(card, afterInputs(card));
  }

  private Point afterInputs(Card card) {
    return Grid.after(
        inputs(card).stream()
            .flatMap(input -> Stream.ofNullable(placed.get(input.name())))
            .toList());
  }

  private List<Card> inputs(Card card) {
    return card.node().from().stream()
        .flatMap(input -> Stream.ofNullable(all.get(input.node())))
        .toList();
  }

  private void placeNear(Card card, Point wish) {
    if (!placed.containsKey(card.name())) {
      put(card, freeSpot(taken, card.movedTo(wish).bounds()));
    }
  }

  private void put(Card card, Point at) {
    Card moved = card.movedTo(at);
    placed.put(card.name(), moved);
    taken.add(moved.bounds());
  }
}
