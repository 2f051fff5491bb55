package dev.tarn.visualizer.chart;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.visualizer.scene.Tone;
import java.util.Locale;

/** Something about a table that a snapshot's summary counts. */
public enum Measure {
  ROWS("total-records", Tone.SELECTED),
  BYTES("total-files-size", Tone.WATERMARK),
  FILES("total-data-files", Tone.LATE);

  private static final String DELETE_FILES = "total-delete-files";

  private final String key;
  private final Tone tone;

  Measure(String key, Tone tone) {
    this.key = key;
    this.tone = tone;
  }

  Tone tone() {
    return tone;
  }

  /** Its value; 0 if the summary lacks it. Rows that equality deletes hide still count. */
  long of(SnapshotInfo snapshot) {
    return switch (this) {
      case ROWS -> Math.max(0, snapshot.count(key) - snapshot.count("total-position-deletes"));
      case BYTES -> snapshot.count(key);
      case FILES -> snapshot.count(key) + snapshot.count(DELETE_FILES);
    };
  }

  /** Such as "1,204 rows". With delete files, only reading them gives the exact number. */
  public String describe(SnapshotInfo snapshot) {
    if (!snapshot.summary().containsKey(key)) {
      return name().toLowerCase(Locale.ROOT) + " not recorded";
    }
    String doubt = snapshot.count("total-equality-deletes") > 0 ? "at most " : "about ";
    return (this == ROWS && snapshot.count(DELETE_FILES) > 0 ? doubt : "") + amount(of(snapshot));
  }

  String amount(long value) {
    return switch (this) {
      case ROWS -> Counts.of(value, "row");
      case BYTES -> Counts.bytes(value);
      case FILES -> Counts.of(value, "file");
    };
  }
}
