package dev.tarn.engine.stream.checkpoint;

import dev.tarn.engine.table.SnapshotInfo;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a stream's snapshots record of it, and what a table's history therefore says.
 *
 * @param line the retained snapshots that lead to the head of the branch, newest first
 */
public record Marks(List<SnapshotInfo> line, String stream) {
  /** The summary key for {@link Checkpoints#stream}. */
  private static final String STREAM = "tarn.stream";

  /** The summary key for a digest of the nodes that made the rows. */
  private static final String LOGIC = "tarn.stream-logic";

  /** The summary key that says that the stream wrote all the rows that the table then had. */
  private static final String OWNS = "tarn.stream-owns";

  /** The mark of a table that the stream has not written. */
  static final String NONE = "";

  /** The entries for the summary of the stream's next snapshot. */
  public Map<String, String> summary(String mark, String logic, boolean replacesAll) {
    return Map.of(
        STREAM,
        stream,
        SnapshotInfo.CHECKPOINT,
        mark,
        LOGIC,
        logic,
        OWNS,
        Boolean.toString(replacesAll || ownsAll()));
  }

  /**
   * The entries for a snapshot that changes no row, such as a compaction's. They say what the
   * latest stream's did, so that its own snapshots may expire.
   */
  public static Map<String, String> carried(List<SnapshotInfo> line) {
    return line.stream()
        .map(SnapshotInfo::summary)
        .filter(summary -> summary.containsKey(STREAM))
        .findFirst()
        .map(
            latest ->
                new Marks(line, latest.getOrDefault(STREAM, NONE))
                    .summary(
                        latest.getOrDefault(SnapshotInfo.CHECKPOINT, NONE),
                        latest.getOrDefault(LOGIC, NONE),
                        false))
        .orElse(Map.of());
  }

  /** The mark of the stream's latest snapshot; empty if that may have expired. */
  Optional<String> latest() {
    return line.stream()
        .filter(this::isOwn)
        .map(snapshot -> snapshot.summary().getOrDefault(SnapshotInfo.CHECKPOINT, NONE))
        .findFirst()
        .or(() -> isWhole() ? Optional.of(NONE) : Optional.empty());
  }

  /** Whether nobody else has changed a row since the stream began the table. */
  public boolean ownsAll() {
    for (SnapshotInfo snapshot : line) {
      if (isOwn(snapshot)) {
        boolean owns = Boolean.parseBoolean(snapshot.summary().get(OWNS));
        // One that was merged in lies on top of commits that it did not know of.
        if (!owns || !snapshot.summary().containsKey(SnapshotInfo.MERGED_FROM)) {
          return owns;
        }
      } else if (!snapshot.operation().equals("replace")) {
        return "0".equals(snapshot.summary().get("total-records"));
      }
    }
    return isWhole();
  }

  /**
   * Whether the table may hold rows from this stream, or from the same nodes under another name.
   *
   * @param wasWritten whether a checkpoint says that the stream wrote it, for when the snapshots
   *     that did have expired
   */
  public boolean mayHold(String logic, boolean wasWritten) {
    for (SnapshotInfo snapshot : line) {
      if ("0".equals(snapshot.summary().get("total-records"))) {
        return false;
      }
      if (isOwn(snapshot) || logic.equals(snapshot.summary().get(LOGIC))) {
        return true;
      }
      if ("".equals(snapshot.summary().get(SnapshotInfo.ROWS_FROM))) {
        return false;
      }
    }
    return wasWritten && !isWhole();
  }

  /** Whether no snapshot before the head has expired. */
  public boolean isWhole() {
    return line.isEmpty() || line.getLast().parent().isEmpty();
  }

  private boolean isOwn(SnapshotInfo snapshot) {
    return stream.equals(snapshot.summary().get(STREAM));
  }
}
