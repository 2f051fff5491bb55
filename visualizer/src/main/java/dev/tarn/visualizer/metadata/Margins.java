package dev.tarn.visualizer.metadata;

import dev.tarn.engine.data.Counts;
import dev.tarn.visualizer.scene.Align;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.List;

/** What lies around the tree: its levels, numbered in the order of writing, and its key. */
final class Margins {
  private Margins() {}

  static List<Shape> levels(Layout layout, Beat beat) {
    List<Shape> shapes = new ArrayList<>();
    boolean committed = beat == Beat.SWAP;
    for (Beat level : Beat.ALL) {
      shapes.add(
          Shape.box("band:" + level, layout.band(level))
              .radius(8)
              .fill(Fill.SOLID)
              .tone(Tone.PANEL)
              .opacity(0.6));
    }
    if (!committed) {
      shapes.add(
          Shape.box("band", layout.band(beat))
              .radius(8)
              .fill(Fill.WASH)
              .tone(Tone.STAGED)
              .opacity(0.6));
    }
    for (Beat level : Beat.ALL) {
      double y = layout.band(level).centre().y();
      boolean writing = level == beat && !committed;
      shapes.add(
          Shape.dot("order:" + level, new Point(19, y), 8)
              .label(Integer.toString(Beat.ALL.indexOf(level) + 1), Font.HEADING.sized(10))
              .fill(writing ? Fill.SOLID : beat.hasReached(level) ? Fill.WASH : Fill.NONE)
              .tone(!committed && beat.hasReached(level) ? Tone.STAGED : Tone.MUTED)
              .tooltip(
                  "A commit writes the levels in this order, from the files up to the catalog"));
      if (layout.hasLabels()) {
        shapes.add(
            Shape.text("level:" + level, 33, y, level.level(), Font.SMALL)
                .tone(writing ? Tone.TEXT : Tone.MUTED));
      }
    }
    return shapes;
  }

  /** What the colours mean, with the number of files in each, beside the upper levels. */
  static List<Shape> key(Layout layout, Change change, Beat beat) {
    boolean committed = beat == Beat.SWAP;
    List<Shape> shapes = new ArrayList<>();
    double x = layout.width() - 16;
    for (Fate fate : List.of(Fate.NEW, Fate.REUSED, Fate.DROPPED)) {
      long files = Beat.files(change, fate);
      String words =
          Counts.of(files, "file")
              + switch (fate) {
                case DROPPED -> " removed";
                case REUSED -> " reused";
                case NEW -> committed ? " new" : " unseen";
              };
      Tone tone =
          switch (fate) {
            case DROPPED -> Tone.REMOVED;
            case REUSED -> Tone.SELECTED;
            case NEW -> committed ? Tone.ADDED : Tone.STAGED;
          };
      double left = x - Font.SMALL.width(words) - 16;
      if (files > 0
          && (committed || fate != Fate.DROPPED)
          && left >= layout.current(Beat.LIST).right() + 8) {
        double y = layout.band(Beat.ALL.reversed().get(shapes.size() / 2)).centre().y();
        shapes.add(Shape.box("key:" + fate, new Rect(x - 10, y - 5, 10, 10)).radius(3).tone(tone));
        shapes.add(
            Shape.text("key:" + fate + ":words", x - 16, y, words, Font.SMALL, Align.RIGHT)
                .tone(Tone.MUTED)
                .tooltip("Data and delete files"));
      }
    }
    return shapes;
  }
}
