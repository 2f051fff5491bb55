package dev.tarn.visualizer.metadata;

import dev.tarn.visualizer.scene.Align;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A part of the tree as it is drawn. A group looks like a stack.
 *
 * @param dashed for what is not, or not yet, in the table
 */
record Card(Part part, Rect place, Wording wording, Tone tone, boolean dashed) {
  /** The least height that has room for two lines. */
  static final double TALL = 34;

  private static final Font DETAIL = Font.SMALL.sized(10);

  /**
   * @param absorbed the shapes that flow into it when they are no longer drawn by themselves
   */
  List<Shape> shapes(boolean selected, Set<String> absorbed) {
    String id = part.id();
    List<Shape> shapes = new ArrayList<>();
    if (part instanceof Part.Files || part instanceof Part.Manifests) {
      for (int depth = 2; depth > 0; depth--) {
        Rect sheet =
            new Rect(
                place.x() + 4 * depth,
                place.y() + 3 * depth,
                place.width() - 8 * depth,
                place.height());
        shapes.add(
            Shape.box(id + ":sheet" + depth, sheet).tone(tone).opacity(1 - 0.3 * depth).partOf(id));
      }
    }
    if (selected) {
      shapes.add(
          Shape.box("selection", place.grown(3))
              .radius(9)
              .fill(Fill.OUTLINE)
              .tone(Tone.TEXT)
              .stroke(1.5));
    }
    shapes.add(
        Shape.box(id, place)
            .tone(tone)
            .fill(dashed && tone != Tone.STAGED ? Fill.HOLLOW : Fill.TINT)
            .dashed(dashed)
            .absorbs(absorbed)
            .tooltip(wording.tooltip())
            .target(part));
    boolean tall = place.height() >= TALL && !wording.detail().isEmpty();
    double middle = place.centre().y();
    boolean deletes =
        part instanceof Part.Files group
            ? group.areDeletes()
            : part instanceof Part.OneFile file && !file.entry().isData();
    Tone ink = tone == Tone.MUTED ? Tone.MUTED : deletes ? Tone.REMOVED : Tone.TEXT;
    shapes.add(line(":title", wording.title(), Font.CODE, tall ? middle - 6.5 : middle).tone(ink));
    if (tall) {
      shapes.add(line(":detail", wording.detail(), DETAIL, middle + 7.5).tone(Tone.MUTED));
    }
    return shapes;
  }

  /** Text that is a little too wide is set smaller, and only then elided. */
  private Shape line(String suffix, String text, Font font, double y) {
    double room = place.width() - 6;
    Font fitting = font.width(text) > room ? font.sized(font.size() - 1.5) : font;
    return Shape.text(
            part.id() + suffix,
            place.centre().x(),
            y,
            fitting.elide(text, room),
            fitting,
            Align.CENTRE)
        .partOf(part.id());
  }
}
