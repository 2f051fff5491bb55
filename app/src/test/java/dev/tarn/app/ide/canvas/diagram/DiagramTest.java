package dev.tarn.app.ide.canvas.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.canvas.Desk;
import dev.tarn.engine.pipeline.Point;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javafx.geometry.Point2D;
import org.junit.jupiter.api.Test;

final class DiagramTest {
  private final Diagram shop = Diagrams.of(Desk.SHOP);

  @Test
  void findsWhatIsUnderAPoint() {
    Card orders = shop.card("orders").orElseThrow();
    Card named = shop.card("named").orElseThrow();

    assertThat(shop.hit(new Point2D(100, 60))).isEqualTo(new Hit.OnBody(orders));
    assertThat(shop.hit(new Point2D(222, 80))).isEqualTo(new Hit.OnOutput(orders, ""));
    assertThat(shop.hit(new Point2D(216, 102))).isEqualTo(new Hit.OnOutput(orders, "rejects"));
    assertThat(shop.hit(new Point2D(536, 182))).isEqualTo(new Hit.OnInput(named, 0));
    assertThat(shop.hit(new Point2D(536, 214))).isEqualTo(new Hit.OnInput(named, 1));
    assertThat(shop.hit(new Point2D(250, 82))).isEqualTo(new Hit.OnLink(shop.links().getFirst()));
    assertThat(shop.hit(new Point2D(250, 95))).isEqualTo(new Hit.Nothing());
    assertThat(shop.hit(new Point2D(36, 78)))
        .as("a source has no input")
        .isEqualTo(new Hit.Nothing());
  }

  @Test
  void drawsUnknownTypesCyclesAndMissingInputs() {
    Diagram diagram =
        Diagrams.of(
            "nodes: {a: {type: mystery, from: b.odd}, b: {type: filter, from: [a, gone]}, c: {from:"
                + " c}}");

    assertThat(diagram.cards())
        .extracting(Card::title)
        .containsExactly("mystery", "Filter", "No type");
    assertThat(diagram.links())
        .extracting(link -> link.from() + ">" + link.to())
        .containsExactly("b.odd>a", "a>b", "c>c");
    Diagrams.assertNoCardsOverlap(diagram);
    Diagrams.assertNoCardsOverlap(diagram.moved(AutoLayout.arrange(diagram)));
  }

  @Test
  void aRouteBranchesAndGrowsButRejectsAreAnAside() {
    Card route =
        Diagrams.of("nodes: {r: {type: route, routes: {big: a, small: b}}}").cards().getFirst();
    Card orders = shop.card("orders").orElseThrow();

    assertThat(route.branches()).isTrue();
    assertThat(route.output("small").getY()).isLessThan(route.bounds().getMaxY());
    assertThat(orders.branches()).isFalse();
    assertThat(orders.isAside("rejects")).isTrue();
  }

  @Test
  void placesNodesWithoutAPositionAndMovesNoOther() {
    Diagram diagram =
        Diagrams.of(
            Desk.SHOP.replace("  paid: [288, 40]\n", "").replace("[536, 160]", "[291, 43]"));

    assertThat(diagram.positions())
        .containsEntry("named", new Point(291, 43))
        .containsEntry("paid", new Point(288, 160));
  }

  @Test
  void bothLayoutsRunLeftToRightWithoutOverlaps() {
    Random random = new Random(1);
    for (int round = 0; round < 30; round++) {
      Diagram placed = Diagram.of(Diagrams.random(random, random.nextInt(25)), Diagrams.TYPES);
      for (Diagram diagram : List.of(placed, placed.moved(AutoLayout.arrange(placed)))) {
        Diagrams.assertNoCardsOverlap(diagram);
        assertThat(diagram.links())
            .allMatch(link -> link.route().start().getX() < link.route().end().getX());
      }
    }
  }

  @Test
  void automaticLayoutUncrossesEdgesAndKeepsChainsLevel() {
    Diagram tangled =
        Diagrams.of(
            """
            nodes:
              a: {type: read-table}
              b: {type: read-table}
              c: {type: join, from: [b, a]}
              d: {type: filter, from: c}
            """);

    Map<String, Point> at = AutoLayout.arrange(tangled);

    assertThat(at.get("b").y()).as("the left input is the upper one").isLessThan(at.get("a").y());
    assertThat(at.get("d")).isEqualTo(new Point(at.get("c").x() + Grid.COLUMN, at.get("c").y()));
  }

  @Test
  void noEdgeOfAnArrangedDiagramPassesBehindACard() {
    Random random = new Random(2);
    for (int round = 0; round < 20; round++) {
      Diagram placed = Diagram.of(Diagrams.random(random, 15), Diagrams.TYPES);
      assertEdgesAvoidCards(placed.moved(AutoLayout.arrange(placed)));
    }
  }

  @Test
  void aBackwardEdgeGoesRoundItsCards() {
    for (int y : List.of(-200, -100, 0, 40, 100, 200)) {
      Diagram diagram =
          Diagrams.of(
              "{nodes: {a: {type: filter}, b: {type: filter, from: a}}, layout: {a: [400, 0], b:"
                  + " [0, "
                  + y
                  + "]}}");
      List<Route.Curve> curves = diagram.links().getFirst().route().curves();

      assertEdgesAvoidCards(diagram);
      assertThat(curves.getFirst().start()).isEqualTo(new Point2D(576, 38));
      assertThat(curves.getLast().end()).isEqualTo(new Point2D(0, y + 38));
      for (int i = 1; i < curves.size(); i++) {
        assertThat(curves.get(i).start()).isEqualTo(curves.get(i - 1).end());
      }
    }
  }

  @Test
  void arrowsPreferTheCardStraightAhead() {
    Card orders = shop.card("orders").orElseThrow();

    assertThat(Direction.RIGHT.next(shop, orders).map(Card::name)).contains("paid");
    assertThat(Direction.DOWN.next(shop, orders).map(Card::name)).contains("customers");
    assertThat(Direction.LEFT.next(shop, orders)).isEmpty();
  }

  private static void assertEdgesAvoidCards(Diagram diagram) {
    for (Link link : diagram.links()) {
      for (Card card : diagram.cards()) {
        assertThat(link.route().points()).noneMatch(Grid.grow(card.bounds(), -1)::contains);
      }
    }
  }
}
