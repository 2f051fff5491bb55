package dev.tarn.visualizer.graph;

import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Viewport;
import java.util.List;

/**
 * The branch graph as it grew.
 *
 * @param stops the snapshots at the playhead, a step for each
 */
public record GraphStory(Sight sight, List<SnapshotInfo> stops) implements Scene {
  /** With a step for each commit of any branch, oldest first. */
  public GraphStory(Sight sight) {
    this(sight, sight.history().commits().reversed().stream().map(Commit::snapshot).toList());
  }

  @Override
  public int steps() {
    return Math.max(1, stops.size());
  }

  /** The moment of the commit that its sight has chosen, or else its end. */
  public Playhead chosen() {
    int step =
        sight.history().commit(sight.chosen()).map(Commit::snapshot).map(stops::indexOf).orElse(-1);
    return Playhead.at(step < 0 ? steps() - 1 : step);
  }

  @Override
  public Frame frame(Playhead at, Viewport viewport) {
    return new GraphScene(stops.isEmpty() ? sight : sight.at(stops.get(at.step()).id()))
        .frame(at, viewport);
  }
}
