package dev.tarn.visualizer.scene;

/** How a box, a dot or an area wears its tone. */
public enum Fill {
  /** The full colour. */
  SOLID,
  /** A pale, opaque body and a border: a card or a label. */
  TINT,
  /** A pale body that lets things behind it show, and no border: a highlight. */
  WASH,
  /** The background's colour and a border. */
  HOLLOW,
  /** A border alone. */
  OUTLINE,
  /** Nothing: an area to hover over and click. */
  NONE
}
