package dev.tarn.visualizer.metadata;

import dev.tarn.engine.data.Counts;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Viewport;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An opened group: a card for each member, newest first, in rows under the tree. */
final class Drawer {
  private static final double HEAD = 34;
  private static final double LEAST_COLUMN = 104;
  private static final double ROW = 44;
  private static final double INSET = 12;

  private final Card group;
  private final List<? extends Part> members;
  private final int columns;
  private final Rect bounds;

  Drawer(Change change, Card group, Layout layout) {
    this.group = group;
    this.members =
        group.part() instanceof Part.Files files
            ? change.members(files).reversed()
            : ((Part.Manifests) group.part())
                .manifests().reversed().stream().map(Part.OneManifest::new).toList();
    double width = layout.width() - 8;
    this.columns = Math.max(1, (int) ((width - INSET) / LEAST_COLUMN));
    this.bounds =
        new Rect(4, layout.height(), width, HEAD + Math.ceilDiv(members.size(), columns) * ROW + 6);
  }

  Rect bounds() {
    return bounds;
  }

  /**
   * Only the rows that can be seen. A file that is listed twice has one card, here or in the tree.
   */
  List<Shape> shapes(Viewport viewport, String selected, Tree tree) {
    Set<String> drawn = new HashSet<>();
    String id = group.part().id();
    Rect visible = viewport.visible();
    List<Shape> shapes = new ArrayList<>();
    Point start = group.place().bottomCentre().moved(0, 6);
    shapes.add(
        Shape.line("drawer:tie", start, new Point(start.x(), bounds.y()))
            .stroke(1)
            .dashed()
            .drawn());
    // Renderers are slow to cut a shape of a million pixels down to the part in sight.
    double top = Math.max(bounds.y(), visible.y());
    double bottom = Math.max(top, Math.min(bounds.bottom(), visible.bottom()));
    Rect panel = new Rect(bounds.x(), top, bounds.width(), bottom - top);
    shapes.add(Shape.box("drawer", panel).radius(8).fill(Fill.SOLID).tone(Tone.PANEL));
    String title =
        Counts.of(members.size(), group.part() instanceof Part.Files ? "file" : "manifest");
    double middle = bounds.y() + HEAD / 2;
    shapes.add(
        Shape.text("drawer:title", 16, middle, title + ", newest first", Font.HEADING)
            .tone(Tone.MUTED));
    shapes.add(
        Shape.pill("drawer:close", new Point(bounds.right() - 58, middle), "Close")
            .fill(Fill.WASH)
            .tooltip("Close the group")
            .target(group.part()));
    double column = Math.floor((bounds.width() - INSET) / columns);
    double firstY = bounds.y() + HEAD;
    int firstRow = (int) Math.max(0, (visible.y() - firstY) / ROW);
    long endRow = (long) Math.ceil((visible.bottom() - firstY) / ROW);
    for (int i = firstRow * columns; i < Math.min(members.size(), endRow * columns); i++) {
      int row = i / columns;
      Rect place =
          new Rect(
              bounds.x() + INSET + i % columns * column, firstY + row * ROW, column - 8, ROW - 8);
      Part member = members.get(i);
      if (tree.card(member.id()).isPresent() || !drawn.add(member.id())) {
        continue;
      }
      Wording wording =
          member instanceof Part.OneFile file
              ? Wording.of(file.entry())
              : Wording.of(List.of(((Part.OneManifest) member).manifest()), Fate.REUSED);
      new Card(member, place, wording, group.tone(), group.dashed())
          .shapes(member.id().equals(selected), Set.of())
          .forEach(shape -> shapes.add(shape.id().equals(member.id()) ? shape.from(id) : shape));
    }
    return shapes;
  }
}
