package dev.tarn.visualizer.graph;

import dev.tarn.engine.table.TableInfo;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.scene.Target;

/** What can be clicked in the graph. */
public sealed interface Pick extends Target {
  /** A commit's row. */
  record OfCommit(Commit commit) implements Pick {}

  /** The label of a branch or tag. */
  record OfRef(TableInfo.Ref ref) implements Pick {}

  /** The name of the pipeline whose run made a commit. */
  record OfRun(Commit commit) implements Pick {}

  /** One of the tables that a commit of the lake changed. */
  record OfPart(Commit.Part part) implements Pick {}

  /** Commits that are folded away. */
  record OfFold(Row.Key key) implements Pick {}
}
