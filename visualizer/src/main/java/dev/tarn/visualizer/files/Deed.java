package dev.tarn.visualizer.files;

import dev.tarn.engine.table.SnapshotInfo;
import java.util.Map;

/** The kind of thing that a commit did to files, which its summary tells without any reading. */
enum Deed {
  ADD(1),
  /** Files are chosen, and flow into new ones. */
  COMPACT(2),
  /** Files are chosen, their copies appear, and they leave. */
  COPY(3),
  /** As {@link #COPY}, with new rows that are no copies. */
  OVERWRITE(3),
  /** Files are chosen, and leave. */
  DROP(2),
  /** Delete files appear, and then hide rows. */
  HIDE(2);

  final int beats;

  Deed(int beats) {
    this.beats = beats;
  }

  static Deed of(SnapshotInfo snapshot) {
    boolean removes =
        snapshot.count("deleted-data-files") + snapshot.count("removed-delete-files") > 0;
    if (snapshot.operation().equals("replace")) {
      return removes ? COMPACT : ADD;
    } else if (snapshot.count("added-delete-files") > 0) {
      return HIDE;
    } else if (!removes) {
      return ADD;
    } else if (snapshot.count("added-data-files") == 0) {
      return DROP;
    }
    Map<String, String> summary = snapshot.summary();
    boolean wholesale =
        summary.containsKey("replace-partitions") || summary.containsKey(SnapshotInfo.ROWS_FROM);
    return wholesale && !summary.containsKey(SnapshotInfo.UPDATED_ROWS) ? OVERWRITE : COPY;
  }
}
