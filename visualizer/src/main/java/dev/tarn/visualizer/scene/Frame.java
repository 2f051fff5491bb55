package dev.tarn.visualizer.scene;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A scene at one moment.
 *
 * @param shapes from the back to the front, each with an id of its own
 * @param width the whole picture's size, if it needs more than the viewport's
 * @param caption one sentence on what has just happened
 * @param note what is missing or amiss, which is shown over the picture; usually empty
 * @param focus the area to scroll to whenever it changes, which need not be visible yet
 */
public record Frame(
    List<Shape> shapes,
    double width,
    double height,
    String caption,
    String note,
    Optional<Rect> focus) {
  public static final Frame EMPTY = of(List.of());

  public Frame {
    shapes = List.copyOf(shapes);
    Set<String> ids = HashSet.newHashSet(shapes.size());
    for (Shape shape : shapes) {
      if (!ids.add(shape.id())) {
        throw new IllegalArgumentException("Two shapes have the id " + shape.id());
      }
    }
  }

  public static Frame of(List<Shape> shapes) {
    return new Frame(shapes, 0, 0, "", "", Optional.empty());
  }

  /** With only the first shape of each id, for things that may be listed twice. */
  public static Frame ofDistinct(List<Shape> shapes) {
    Set<String> ids = new HashSet<>();
    return of(shapes.stream().filter(shape -> ids.add(shape.id())).toList());
  }

  /** A frame with nothing to show, which says why and what to do next. */
  public static Frame message(Viewport viewport, String message) {
    List<String> lines = Font.BODY.wrap(message, Math.min(480, viewport.width() - 48), 6);
    List<Shape> shapes = new ArrayList<>();
    double x = viewport.width() / 2;
    double y = viewport.height() / 2 - (lines.size() - 1) * 10;
    for (String line : lines) {
      String id = "message:" + shapes.size();
      shapes.add(Shape.text(id, x, y, line, Font.BODY, Align.CENTRE).tone(Tone.MUTED));
      y += 20;
    }
    return of(shapes);
  }

  public Frame size(double newWidth, double newHeight) {
    return new Frame(shapes, newWidth, newHeight, caption, note, focus);
  }

  public Frame caption(String sentence) {
    return new Frame(shapes, width, height, sentence, note, focus);
  }

  public Frame note(String sentence) {
    return new Frame(shapes, width, height, caption, sentence, focus);
  }

  public Frame focus(Rect area) {
    return new Frame(shapes, width, height, caption, note, Optional.of(area));
  }

  /** The whole picture, in the viewport that it was made for. */
  public Rect extent(Viewport viewport) {
    return new Rect(0, 0, Math.max(width, viewport.width()), Math.max(height, viewport.height()));
  }

  public Optional<Shape> shape(String id) {
    return shapes.stream().filter(shape -> shape.id().equals(id)).findFirst();
  }

  /** The words of all its shapes, from the back to the front. */
  public List<String> words() {
    return shapes.stream().map(Shape::words).filter(words -> !words.isEmpty()).toList();
  }

  /** The frontmost shape at a point that has a tooltip or a target. */
  public Optional<Shape> touchedAt(Point point) {
    return shapes.reversed().stream()
        .filter(shape -> shape.touch().target() != null || !shape.touch().tooltip().isEmpty())
        .filter(shape -> Paths.hits(shape.form(), point))
        .findFirst();
  }
}
