package dev.tarn.visualizer.history;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.SnapshotInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Says in words what a snapshot did, from its summary, whichever engine wrote that. */
public final class Captions {
  private static final int MOST_DEEDS = 2;

  private Captions() {}

  /** Such as "Appended 1,204 rows". */
  public static String of(SnapshotInfo snapshot) {
    if (snapshot.summary().containsKey(SnapshotInfo.UPDATED_ROWS)) {
      return counted(snapshot);
    }
    return switch (snapshot.operation()) {
      case "append" -> append(snapshot);
      case "replace" -> rewrite(snapshot);
      case "delete", "overwrite" -> change(snapshot);
      default -> "Changed the table";
    };
  }

  /** What the snapshots of one transaction did, in one table or in several. */
  static String of(List<Commit.Part> parts) {
    long tables = parts.stream().map(Commit.Part::table).distinct().count();
    if (parts.stream().allMatch(part -> part.snapshot().operation().equals("append"))) {
      long rows = parts.stream().mapToLong(part -> part.snapshot().count("added-records")).sum();
      return "Appended "
          + Counts.of(rows, "row")
          + (tables == 1
              ? " in " + Counts.of(parts.size(), "step")
              : " to " + Counts.of(tables, "table"));
    }
    if (parts.size() > MOST_DEEDS) {
      return tables == 1
          ? "Changed the table in " + Counts.of(parts.size(), "step")
          : "Changed " + Counts.of(tables, "table") + " together";
    }
    List<String> deeds =
        parts.reversed().stream()
            .map(
                part -> of(part.snapshot()) + (tables == 1 ? "" : " (" + part.table().name() + ")"))
            .toList();
    return deeds.getFirst() + "; " + following(deeds.getLast());
  }

  /** A caption behind a word on how its changes came, such as "Merged fix", if there is one. */
  static String after(Optional<String> deed, String caption) {
    return deed.map(words -> words + ": " + following(caption)).orElse(caption);
  }

  /** What a commit did to one table, and what became of that. */
  public static String withNote(Commit.Part part) {
    String note = part.standing().note();
    return of(part.snapshot()) + (note.isEmpty() ? "" : " (" + note + ")");
  }

  /** A caption as it goes on a sentence. */
  public static String following(String caption) {
    return caption.substring(0, 1).toLowerCase(Locale.ROOT) + caption.substring(1);
  }

  private static String counted(SnapshotInfo snapshot) {
    List<String> deeds = new ArrayList<>();
    deed(deeds, "Inserted ", snapshot.count(SnapshotInfo.INSERTED_ROWS));
    deed(deeds, "Updated ", snapshot.count(SnapshotInfo.UPDATED_ROWS));
    deed(deeds, "Deleted ", snapshot.count(SnapshotInfo.DELETED_ROWS));
    return deeds.isEmpty() ? "Changed no rows" : String.join(", ", deeds);
  }

  private static void deed(List<String> deeds, String verb, long rows) {
    if (rows > 0) {
      deeds.add(
          deeds.isEmpty() ? verb + Counts.of(rows, "row") : following(verb) + Counts.grouped(rows));
    }
  }

  private static String append(SnapshotInfo snapshot) {
    long added = snapshot.count("added-records");
    if (added > 0) {
      return "Appended " + Counts.of(added, "row");
    }
    return snapshot.parent().isEmpty() ? "Started with no rows" : "Appended no rows";
  }

  private static String change(SnapshotInfo snapshot) {
    long added = snapshot.count("added-records");
    String rows = Counts.of(added, "row");
    // An equality delete names a key, which any number of rows may have had.
    long keys = snapshot.count("added-equality-deletes");
    if (keys > 0) {
      return added > 0 ? "Upserted " + rows : "Deleted the rows of " + Counts.of(keys, "key");
    }
    // A file that goes, or a deletion vector that is replaced, also counts rows deleted earlier.
    long removed =
        snapshot.count("deleted-records")
            + snapshot.count("added-position-deletes")
            - snapshot.count("removed-position-deletes");
    if (removed <= 0) {
      return added > 0 ? "Wrote " + rows : "Changed no rows";
    }
    if (added == 0) {
      return "Deleted " + Counts.of(removed, "row");
    }
    long partitions = snapshot.count("changed-partition-count");
    return "true".equals(snapshot.summary().get("replace-partitions")) && partitions > 0
        ? "Replaced " + Counts.of(partitions, "partition") + " with " + rows
        : "Replaced " + Counts.of(removed, "row") + " with " + rows;
  }

  private static String rewrite(SnapshotInfo snapshot) {
    if (snapshot.count("deleted-data-files") > 0) {
      return fewer(snapshot, "file", "deleted-data-files", "added-data-files");
    }
    if (snapshot.count("removed-delete-files") > 0) {
      return fewer(snapshot, "delete file", "removed-delete-files", "added-delete-files");
    }
    return snapshot.count("manifests-replaced") > 0
        ? fewer(snapshot, "manifest", "manifests-replaced", "manifests-created")
        : "Reorganised the table, changing no rows";
  }

  private static String fewer(SnapshotInfo snapshot, String noun, String gone, String come) {
    long after = snapshot.count(come);
    String before = Counts.of(snapshot.count(gone), noun);
    if (after == 0) {
      return "Cleared away " + before;
    }
    return after < snapshot.count(gone)
        ? "Compacted " + before + " into " + Counts.grouped(after)
        : "Rewrote " + before + " as " + Counts.grouped(after);
  }
}
