package dev.tarn.visualizer.metadata;

import dev.tarn.engine.table.MetadataFile;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.visualizer.metadata.Outline.Limb;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Viewport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A table's metadata tree, with a step for each snapshot and a beat for each level that its commit
 * wrote.
 *
 * @param line a snapshot and its ancestors, oldest first
 * @param selected the id of the {@link Part} to mark, or empty
 * @param opened the id of the group whose members are laid out under the tree, or empty
 */
public record MetadataScene(
    TableFiles files, List<SnapshotInfo> line, String selected, String opened) implements Scene {

  private static final double NOTE_ROOM = 32;

  public MetadataScene(TableFiles files, List<SnapshotInfo> line) {
    this(files, line, "", "");
  }

  @Override
  public int steps() {
    return Math.max(1, line.size());
  }

  @Override
  public int beats(int step) {
    return line.isEmpty() ? 1 : Beat.ALL.size();
  }

  @Override
  public Frame frame(Playhead at, Viewport viewport) {
    if (line.isEmpty()) {
      return withoutSnapshots(new Layout(viewport, List.of(), NOTE_ROOM));
    }
    int step = at.step();
    Beat beat = Beat.ALL.get(at.beat(Beat.ALL.size()));
    Change change =
        new Change(
            files, line.get(step), step == 0 ? Optional.empty() : Optional.of(line.get(step - 1)));
    List<Limb> limbs = Outline.of(change, Layout.slots(viewport));
    Layout layout = new Layout(viewport, limbs, 0);
    Tree tree = new Tree(change, limbs, layout, beat, step + 1, selected);
    // Only drawing the tree shows whether anything is amiss.
    if (!change.reading().notes().isEmpty()) {
      layout = new Layout(viewport, limbs, NOTE_ROOM);
      tree = new Tree(change, limbs, layout, beat, step + 1, selected);
    }
    return frame(change, tree, layout, beat, viewport);
  }

  private Frame frame(Change change, Tree tree, Layout layout, Beat beat, Viewport viewport) {
    List<Shape> shapes = new ArrayList<>(Margins.levels(layout, beat));
    shapes.addAll(Margins.key(layout, change, beat));
    Optional<Drawer> drawer = tree.card(opened).map(group -> new Drawer(change, group, layout));
    drawer.ifPresent(open -> shapes.addAll(open.shapes(viewport, selected, tree)));
    shapes.addAll(tree.shapes());
    Frame frame =
        Frame.of(shapes)
            .size(
                layout.width(), drawer.map(it -> it.bounds().bottom() + 4).orElse(layout.height()))
            .caption(beat.caption(change))
            .note(change.reading().notes());
    if (drawer.isEmpty()) {
      return frame;
    }
    double top = layout.band(Beat.MANIFESTS).y();
    double height = Math.min(viewport.height(), frame.height() - top);
    return frame.focus(new Rect(0, top, 1, height));
  }

  private Frame withoutSnapshots(Layout layout) {
    List<Shape> shapes = new ArrayList<>(Margins.levels(layout, Beat.SWAP));
    String name = files.table().toString();
    MetadataFile file = files.metadataFiles().getLast();
    Card catalog =
        new Card(
            new Part.CatalogRow(),
            layout.catalog(Font.CODE.width(name)),
            Wording.catalog(name),
            Tone.SELECTED,
            false);
    Rect place = layout.current(Beat.METADATA);
    Card metadata =
        new Card(
            new Part.Metadata(file), place, Wording.of(file, "no snapshot"), Tone.SELECTED, false);
    shapes.add(Tree.pointer(catalog.place(), place, Tone.SELECTED));
    for (Card card : List.of(catalog, metadata)) {
      shapes.addAll(card.shapes(card.part().id().equals(selected), Set.of()));
    }
    return Frame.of(shapes)
        .size(layout.width(), layout.height())
        .caption("A table without snapshots is only a row in the catalog and a metadata file.")
        .note("Write rows to this table, with a pipeline or INSERT, to see its tree grow.");
  }
}
