package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.action.Spot;
import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.gesture.Feedback;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.shape.Rectangle;
import javafx.scene.transform.Scale;

/** The shapes that exist only during a drag: a box, a loose wire, a refusal, a card's outline. */
final class FeedbackView extends Group {
  private final Rectangle box = Looks.styled(new Rectangle(), "selection-box");
  private final Rectangle outline =
      Looks.styled(new Rectangle(Card.WIDTH, Card.HEIGHT), "drop-outline");
  private final LinkView wire = Looks.styled(new LinkView(), "loose");
  private final Label refusal = Looks.styled(new Label(), "refusal");
  private final Scale unzoom = new Scale();

  FeedbackView() {
    refusal.getTransforms().add(unzoom);
    setMouseTransparent(true);
    getChildren().addAll(box, outline, wire, refusal);
    show(new Feedback.None());
  }

  /** Keeps words at their normal size on the screen. */
  void keepLegible(double zoom) {
    unzoom.setX(1 / zoom);
    unzoom.setY(1 / zoom);
  }

  void show(Feedback feedback) {
    box.setVisible(feedback instanceof Feedback.Boxing);
    outline.setVisible(feedback instanceof Feedback.Dropping);
    wire.setVisible(feedback instanceof Feedback.Connecting);
    refusal.setVisible(
        feedback instanceof Feedback.Connecting loose && loose.refusal().isPresent());
    switch (feedback) {
      case Feedback.None _, Feedback.Moving _ -> {}
      case Feedback.Boxing boxing -> {
        box.setX(boxing.box().getMinX());
        box.setY(boxing.box().getMinY());
        box.setWidth(boxing.box().getWidth());
        box.setHeight(boxing.box().getHeight());
      }
      case Feedback.Dropping(Spot spot) -> {
        outline.setX(spot.at().x());
        outline.setY(spot.at().y());
      }
      case Feedback.Connecting loose -> {
        wire.show(loose.wire());
        Looks.state(wire, "refused", loose.refusal().isPresent());
        refusal.setText(loose.refusal().orElse(""));
        Point2D corner = loose.pointer().add(unzoom.transform(-120, 22));
        refusal.relocate(corner.getX(), corner.getY());
      }
    }
  }
}
