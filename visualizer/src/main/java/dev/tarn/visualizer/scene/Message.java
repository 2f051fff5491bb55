package dev.tarn.visualizer.scene;

/** A scene with nothing to show, which says why and what to do next. */
public record Message(String text) implements Scene {
  @Override
  public int steps() {
    return 1;
  }

  @Override
  public Frame frame(Playhead at, Viewport viewport) {
    return Frame.message(viewport, text);
  }
}
