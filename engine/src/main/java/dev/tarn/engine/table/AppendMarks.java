package dev.tarn.engine.table;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a run's append records in its snapshot, so that the same batch is known again. */
public final class AppendMarks {
  /** The summary key for digests of its logic and fixed inputs, any one of which identifies it. */
  public static final String KEYS = TableWrite.APPEND_PREFIX + "keys";

  /** The summary key for a digest of each file that a glob matched. */
  public static final String PARTS = TableWrite.APPEND_PREFIX + "parts";

  private AppendMarks() {}

  /** The digests under a key. */
  public static Set<String> digests(Map<String, String> summary, String key) {
    return Stream.of(summary.getOrDefault(key, "").split(" ", -1))
        .filter(digest -> !digest.isEmpty())
        .collect(Collectors.toSet());
  }

  /** Whether two appends are of the same batch, or share one of a glob's files. */
  public static boolean overlap(Map<String, String> one, Map<String, String> other) {
    return !Collections.disjoint(digests(one, KEYS), digests(other, KEYS))
        && (digests(one, PARTS).isEmpty()
            || !Collections.disjoint(digests(one, PARTS), digests(other, PARTS)));
  }
}
