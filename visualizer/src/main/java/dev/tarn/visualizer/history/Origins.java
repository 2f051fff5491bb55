package dev.tarn.visualizer.history;

import dev.tarn.engine.table.SnapshotInfo;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Says when a snapshot was made, and by what. */
public final class Origins {
  private static final int SHORT_COMMIT = 7;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  private static final DateTimeFormatter SHORT_TIME =
      DateTimeFormatter.ofPattern("d MMM HH:mm:ss", Locale.ENGLISH);
  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH);

  private Origins() {}

  /** Such as "2026-03-03 17:41:09". */
  public static String time(Instant time, ZoneId zone) {
    return TIME.format(time.atZone(zone));
  }

  /** Such as "3 Mar 17:41:09", or "3 Mar 2025" if that is not the year of {@code latest}. */
  public static String shortTime(Instant time, Instant latest, ZoneId zone) {
    boolean sameYear = time.atZone(zone).getYear() == latest.atZone(zone).getYear();
    return (sameYear ? SHORT_TIME : DAY).format(time.atZone(zone));
  }

  /** Its pipeline and git commit, or the other engine that wrote it, where that is recorded. */
  public static Optional<String> maker(SnapshotInfo snapshot) {
    Map<String, String> summary = snapshot.summary();
    String pipeline = summary.get(SnapshotInfo.PIPELINE);
    if (pipeline != null) {
      return Optional.of(pipeline + gitCommit(snapshot).map(commit -> " @ " + commit).orElse(""));
    }
    return engine(summary);
  }

  /** The first digits of the git commit that its project was on. */
  public static Optional<String> gitCommit(SnapshotInfo snapshot) {
    return Optional.ofNullable(snapshot.summary().get(SnapshotInfo.GIT_COMMIT))
        .map(commit -> commit.substring(0, Math.min(SHORT_COMMIT, commit.length())));
  }

  private static Optional<String> engine(Map<String, String> summary) {
    String name = summary.getOrDefault("engine-name", "");
    if (!name.isEmpty()) {
      String title = name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
      return Optional.of((title + " " + summary.getOrDefault("engine-version", "")).strip());
    }
    if (summary.containsKey("spark.app.id")) {
      return Optional.of("Spark");
    }
    if (summary.containsKey("flink.job-id")) {
      return Optional.of("Flink");
    }
    return summary.containsKey("trino_query_id") ? Optional.of("Trino") : Optional.empty();
  }
}
