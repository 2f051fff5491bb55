package dev.tarn.visualizer.history;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.SnapshotInfo;

/** Says in words what a snapshot did. */
public final class Captions {
  private Captions() {}

  public static String of(SnapshotInfo snapshot) {
    long added = snapshot.count("added-records");
    // A file that goes, or a deletion vector that is replaced, also counts rows deleted earlier.
    long removed = snapshot.count("deleted-records") - snapshot.count("removed-position-deletes");
    // Delete files hide rows without saying exactly how many were still there to hide.
    long deletes =
        snapshot.count("added-position-deletes") + snapshot.count("added-equality-deletes");
    String rows = Counts.of(added, "row");
    return switch (snapshot.operation()) {
      case "append" -> "Appended " + rows;
      case "replace" -> rewrite(snapshot);
      case "delete", "overwrite" -> {
        if (deletes > 0) {
          yield "Wrote "
              + (added > 0 ? rows + " and " : "")
              + Counts.of(Math.max(0, deletes + removed), "delete");
        } else if (removed <= 0) {
          yield "Wrote " + rows;
        }
        yield added == 0
            ? "Deleted " + Counts.of(removed, "row")
            : "Replaced " + Counts.of(removed, "row") + " with " + rows;
      }
      default -> "Changed the table";
    };
  }

  private static String rewrite(SnapshotInfo snapshot) {
    long before = snapshot.count("deleted-data-files");
    return before == 0
        ? "Reorganised the table, changing no rows"
        : "Rewrote "
            + Counts.of(before, "file")
            + " as "
            + Counts.of(snapshot.count("added-data-files"), "file");
  }
}
