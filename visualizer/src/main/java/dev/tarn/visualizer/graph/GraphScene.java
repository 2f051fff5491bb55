package dev.tarn.visualizer.graph;

import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import dev.tarn.visualizer.history.Origins;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Viewport;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The branch graph at one moment. A frame has shapes only for the rows that are in sight. */
public final class GraphScene implements Scene {
  private final Sight sight;
  private @Nullable Layout layout;

  public GraphScene(Sight sight) {
    this.sight = sight;
  }

  @Override
  public int steps() {
    return 1;
  }

  @Override
  public Frame frame(Playhead at, Viewport viewport) {
    Layout all = layout();
    if (all.rows().isEmpty()) {
      String words =
          (sight.history().isLake() ? "The lake" : "This table") + " has no commits yet.";
      return Frame.message(viewport, words + " Run a pipeline that writes a table, or INSERT rows.")
          .caption(words);
    }
    Grid grid = new Grid(all, viewport);
    Labels labels = new Labels(all, grid);
    Words words = new Words(all, grid, labels);
    List<Shape> shapes = new ArrayList<>(words.backdrops());
    shapes.addAll(new Lines(all, grid).shapes());
    shapes.addAll(words.shapes());
    shapes.addAll(labels.shapes());
    if (grid.hasTables()) {
      shapes.addAll(new Chips(all, grid).shapes());
    }
    Frame frame = Frame.of(shapes).size(0, grid.height()).caption(caption(all));
    return focus(all, grid).filter(_ -> sight.follows()).map(frame::focus).orElse(frame);
  }

  /** Made on first use, which is off the UI thread, and then kept for scrolling. */
  private synchronized Layout layout() {
    if (layout == null) {
      layout = new Layout(sight);
    }
    return layout;
  }

  private String caption(Layout all) {
    History history = sight.history();
    Commit commit = history.commit(sight.chosen()).orElse(all.commit(0));
    String note = commit.standing().note();
    return commit.caption()
        + (commit.branch().isEmpty() ? ", at " : ", on " + commit.branch() + " at ")
        + Origins.time(commit.snapshot().committedAt(), sight.zone())
        + (note.isEmpty() ? "." : " (" + note + ").");
  }

  /** All that the ghost changes if that fits, else where it leads; or else the chosen commit. */
  private Optional<Rect> focus(Layout all, Grid grid) {
    BitSet rows = sight.ghost().map(Ghost::places).orElseGet(BitSet::new);
    if (rows.isEmpty()) {
      return all.chosen() < 0 ? Optional.empty() : Optional.of(grid.area(all.place(all.chosen())));
    }
    Rect top = grid.area(all.place(rows.nextSetBit(0)));
    double height = grid.area(all.place(rows.length() - 1)).bottom() - top.y();
    if (height <= grid.viewport().height()) {
      return Optional.of(new Rect(top.x(), top.y(), top.width(), height));
    }
    return sight.ghost().orElseThrow().moves().stream()
        .flatMap(move -> move.to().stream().boxed())
        .findFirst()
        .map(row -> grid.area(all.place(row)))
        .or(() -> Optional.of(top));
  }
}
