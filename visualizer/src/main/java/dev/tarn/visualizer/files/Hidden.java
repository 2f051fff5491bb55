package dev.tarn.visualizer.files;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.Deletes;
import dev.tarn.engine.table.FileEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How many rows of data files the delete files hide, as far as metadata tells. */
final class Hidden {
  private final Map<String, Long> counted = new HashMap<>();
  private final Deletes uncounted;
  private final boolean isNothing;

  /**
   * @param rows those that are known to be hidden
   * @param mayBeMore whether a delete applies that does not say which file's rows it hides
   */
  record Share(long rows, long of, boolean mayBeMore) {
    boolean isAny() {
      return rows > 0 || mayBeMore;
    }

    double fraction() {
      return (double) rows / Math.max(1, of);
    }

    String words() {
      if (rows == 0) {
        return "Delete files may hide some of the rows";
      }
      return (mayBeMore ? "At least " : "")
          + Counts.grouped(rows)
          + " of "
          + Counts.of(of, "row")
          + " deleted";
    }
  }

  Hidden(List<Piece> deletes) {
    List<FileEntry> files = Piece.files(deletes);
    files.forEach(
        file -> file.dataFile().ifPresent(path -> counted.merge(path, file.rows(), Long::sum)));
    uncounted = new Deletes(files.stream().filter(file -> file.dataFile().isEmpty()).toList());
    isNothing = deletes.isEmpty();
  }

  Share in(List<Piece> data) {
    long rows = 0;
    long of = 0;
    boolean more = false;
    for (Piece piece : data) {
      FileEntry file = piece.file();
      of += file.rows();
      if (!isNothing && piece.fate().isLive()) {
        rows += Math.min(file.rows(), counted.getOrDefault(file.path(), 0L));
        more = more || uncounted.touch(file);
      }
    }
    return new Share(rows, of, more);
  }
}
