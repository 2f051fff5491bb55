package dev.tarn.visualizer.scene;

/** Which part of a text lies at its point. */
public enum Align {
  LEFT,
  CENTRE,
  RIGHT
}
