package dev.tarn.app.ide.canvas.gesture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.canvas.Desk;
import dev.tarn.app.ide.canvas.action.BoardFixture;
import dev.tarn.app.ide.canvas.action.Spot;
import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Diagrams;
import dev.tarn.app.ide.canvas.diagram.Grid;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import javafx.geometry.Point2D;
import org.junit.jupiter.api.Test;

final class GestureTest extends BoardFixture {
  private static final Point2D NOWHERE = new Point2D(400, 420);

  @Test
  void aSelectionMovesTogetherAndSnaps() {
    drag(new Point2D(20, 20), new Point2D(300, 60));
    assertThat(board.selection().nodes()).containsExactlyInAnyOrder("orders", "paid");

    drag(body("paid"), body("paid").add(13, -50));

    assertThat(desk.position("paid")).isEqualTo(new Point(304, -8));
    assertThat(desk.position("orders")).isEqualTo(new Point(56, -8));
    assertThat(desk.undoAll()).isEqualTo(1);
  }

  @Test
  void shiftClickTogglesAndAPlainClickNarrows() {
    Gesture.press(board, body("paid"), false).click();
    Gesture.press(board, body("orders"), true).click();
    Gesture.press(board, body("named"), true).click();
    Gesture.press(board, body("paid"), true).click();
    assertThat(board.selection().nodes()).containsExactlyInAnyOrder("orders", "named");

    Gesture.press(board, body("named"), false).click();
    assertThat(desk.selected()).isEqualTo("named");
  }

  @Test
  void aJoinsSidesAreThePortsAimedAt() {
    drag(output("customers"), body("named"));
    drag(output("paid"), card("named").input(0));
    assertThat(desk.inputs("named")).containsExactly("paid", "customers");
    assertThat(desk.setting("named", "match")).isEqualTo("paid.customer_id = customers.id");

    drag(output("orders"), card("named").input(0));
    assertThat(desk.inputs("named")).containsExactly("orders", "customers");
    assertThat(desk.setting("named", "match")).isEqualTo("orders.customer_id = customers.id");

    drag(card("named").input(0), card("named").input(1));
    assertThat(desk.inputs("named")).containsExactly("customers", "orders");
    assertThat(desk.undoAll()).isEqualTo(4);
  }

  @Test
  void anEmptyInputCanBeDraggedBackToANamedPort() {
    drag(card("named").input(0), card("orders").output("rejects"));

    assertThat(desk.inputs("named")).containsExactly("orders.rejects");
  }

  @Test
  void aCycleIsRefusedWithItsReason() {
    drag(output("paid"), body("named"));
    String before = desk.text();

    Gesture gesture = Gesture.press(board, output("named"), false);
    Feedback.Connecting feedback = (Feedback.Connecting) gesture.drag(body("paid"));
    gesture.drop(body("paid"));

    assertThat(board.diagram().cards()).noneMatch(feedback.accepts());
    assertThat(desk.messages()).containsExactly(feedback.refusal().orElseThrow());
    assertThat(desk.text()).isEqualTo(before);
  }

  @Test
  void aWireLetGoInSpaceAsksForANode() {
    assertThat(drag(output("paid"), NOWHERE))
        .contains(new Spot.After(List.of(PortRef.main("paid")), new Point(400, 384)));
    assertThat(desk.undoAll()).isZero();
  }

  @Test
  void anEdgeIsPickedUpAndPutBackMovedOrRemoved() {
    Point2D middle = output("orders").add(36, 0);
    drag(middle, middle.add(6, 2));
    drag(middle, body("paid"));
    assertThat(desk.text()).isEqualTo(Desk.SHOP);

    drag(middle, body("named"));
    assertThat(desk.inputs("paid")).isEmpty();
    assertThat(desk.inputs("named")).containsExactly("orders");

    drag(card("named").input(0), NOWHERE);
    assertThat(board.diagram().links()).isEmpty();
    assertThat(desk.undoAll()).isEqualTo(2);
  }

  @Test
  void onlyALooseCardIsTakenIntoAnEdge() {
    Point2D onEdge = output("orders").add(36, 0);
    drag(body("customers"), onEdge);
    assertThat(desk.inputs("paid")).containsExactly("orders");
    desk.undoAll();

    drag(body("named"), onEdge);

    assertThat(desk.inputs("named")).containsExactly("orders");
    assertThat(desk.inputs("paid")).containsExactly("named");
    Diagrams.assertNoCardsOverlap(board.diagram());
    assertThat(desk.undoAll()).isEqualTo(1);
  }

  @Test
  void anyDragThatChangesTheTextIsOneStep() {
    Random random = new Random(5);
    int changes = 0;
    for (int i = 0; i < 120; i++) {
      String before = desk.text();
      drag(somewhere(random), somewhere(random));
      changes += desk.text().equals(before) ? 0 : 1;
    }

    assertThat(changes).isGreaterThan(30);
    assertThat(desk.undoAll()).isEqualTo(changes);
    assertThat(desk.text()).isEqualTo(Desk.SHOP);
  }

  private Point2D somewhere(Random random) {
    Card card = board.diagram().cards().get(random.nextInt(4));
    return switch (random.nextInt(4)) {
      case 0 -> body(card.name());
      case 1 -> output(card.name());
      case 2 -> card.input(card.portOf(random.nextInt(2)));
      default -> new Point2D(random.nextInt(900), random.nextInt(600));
    };
  }

  private Optional<Spot> drag(Point2D from, Point2D to) {
    String before = desk.text();
    Gesture gesture = Gesture.press(board, from, false);
    gesture.drag(from.midpoint(to));
    gesture.drag(to);
    assertThat(desk.text()).as("the text before the drop").isEqualTo(before);
    return gesture.drop(to);
  }

  private Card card(String name) {
    return board.diagram().card(name).orElseThrow();
  }

  private Point2D body(String name) {
    return Grid.centre(card(name).bounds());
  }

  private Point2D output(String name) {
    return card(name).output(PortRef.MAIN);
  }
}
