package dev.tarn.app.ide.canvas.diagram;

import dev.tarn.engine.pipeline.PortRef;

/** What lies at a point of the canvas. */
public sealed interface Hit {
  /** Empty space. */
  record Nothing() implements Hit {}

  /** An edge. */
  record OnLink(Link link) implements Hit {}

  /** Some part of a card. */
  sealed interface OnCard extends Hit {
    Card card();
  }

  /** A card, away from its ports. */
  record OnBody(Card card) implements OnCard {}

  /** An input port, counted from the top. */
  record OnInput(Card card, int port) implements OnCard {}

  /** An output port. */
  record OnOutput(Card card, String port) implements OnCard {
    public PortRef output() {
      return new PortRef(card.name(), port);
    }
  }
}
