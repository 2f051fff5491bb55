package dev.tarn.app.ide.travel;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.SnapshotInfo;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Words for where a snapshot came from and what it holds. */
public final class SnapshotText {
  private static final int SHORT_COMMIT = 7;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  private SnapshotText() {}

  /** Its time, and its pipeline and git commit where they are recorded. */
  public static String origin(SnapshotInfo snapshot, ZoneId zone) {
    Map<String, String> summary = snapshot.summary();
    String commit = summary.getOrDefault(SnapshotInfo.GIT_COMMIT, "");
    return time(snapshot, zone)
        + " · "
        + summary.getOrDefault(SnapshotInfo.PIPELINE, snapshot.operation())
        + (commit.isEmpty()
            ? ""
            : " @ " + commit.substring(0, Math.min(SHORT_COMMIT, commit.length())));
  }

  static String identity(SnapshotInfo snapshot, ZoneId zone) {
    return size(snapshot)
        + time(snapshot, zone)
        + " "
        + zone.getId()
        + " · snapshot "
        + snapshot.id();
  }

  /** The summary's total is the number of rows only while no delete file hides any. */
  private static String size(SnapshotInfo snapshot) {
    return snapshot.summary().containsKey("total-records")
            && snapshot.count("total-delete-files") == 0
        ? Counts.of(snapshot.count("total-records"), "row") + " · "
        : "";
  }

  /** Its fields, and then its summary under Iceberg's own keys. */
  static List<Map.Entry<String, String>> facts(SnapshotInfo snapshot) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("snapshot-id", Long.toString(snapshot.id()));
    snapshot.parent().ifPresent(parent -> facts.put("parent-snapshot-id", Long.toString(parent)));
    facts.put("committed-at", snapshot.committedAt().toString());
    facts.put("operation", snapshot.operation());
    new TreeMap<>(snapshot.summary()).forEach(facts::putIfAbsent);
    return List.copyOf(facts.entrySet());
  }

  private static String time(SnapshotInfo snapshot, ZoneId zone) {
    return TIME.format(snapshot.committedAt().atZone(zone));
  }
}
