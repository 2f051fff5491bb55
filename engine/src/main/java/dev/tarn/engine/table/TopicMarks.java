package dev.tarn.engine.table;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Digests;
import dev.tarn.engine.problem.TarnException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Where a topic's partitions start and end. Each of its snapshots says so in its summary, so the
 * marks follow branches and rollbacks. Their form there is part of the stored format.
 *
 * @param starts for each partition, the offset below which retention has removed all rows
 * @param ends for each partition, the offset of its next row
 * @param first the {@link Topic#SEQUENCE} below which retention has removed all rows
 * @param next that of the next row
 * @param purged one more than that of the last tombstone that compaction has removed, or 0
 * @param time when the last row was written, in microseconds
 */
public record TopicMarks(
    List<String> key,
    List<Long> starts,
    List<Long> ends,
    long first,
    long next,
    long purged,
    long time) {
  private static final String PREFIX = "tarn.topic.";

  /** The summary key for a digest of the marks that a snapshot's rows were numbered after. */
  private static final String AFTER = PREFIX + "after";

  static TopicMarks empty(int partitions, List<String> key) {
    List<Long> zeros = Collections.nCopies(partitions, 0L);
    return new TopicMarks(key, zeros, zeros, 0, 0, 0, 0);
  }

  /** The marks of a table's current snapshot; empty if it is no topic. */
  public static Optional<TopicMarks> of(TableInfo table) {
    return of(table.ancestry().stream());
  }

  /** The same from a line of snapshots, newest first. */
  public static Optional<TopicMarks> of(Stream<SnapshotInfo> line) {
    return decisive(line).flatMap(TopicMarks::of);
  }

  /** Another engine's compaction says nothing of the marks, and changes none. */
  static Optional<SnapshotInfo> decisive(Stream<SnapshotInfo> line) {
    return line.filter(each -> !each.operation().equals("replace") || of(each).isPresent())
        .findFirst();
  }

  static Optional<TopicMarks> of(SnapshotInfo snapshot) {
    Map<String, String> summary = snapshot.summary();
    if (!summary.containsKey(PREFIX + "ends")) {
      return Optional.empty();
    }
    Function<String, List<Long>> numbers =
        name ->
            Stream.of(summary.getOrDefault(PREFIX + name, "").split(","))
                .map(Long::valueOf)
                .toList();
    return Optional.of(
        new TopicMarks(
            Stream.iterate(0, i -> summary.containsKey(PREFIX + "key." + i), i -> i + 1)
                .map(i -> summary.getOrDefault(PREFIX + "key." + i, ""))
                .toList(),
            numbers.apply("starts"),
            numbers.apply("ends"),
            snapshot.count(PREFIX + "first"),
            snapshot.count(PREFIX + "next"),
            snapshot.count(PREFIX + "purged"),
            snapshot.count(PREFIX + "time")));
  }

  /** The entries for the summary of a snapshot whose parent has the marks {@code before}. */
  public Map<String, String> summary(TopicMarks before) {
    Map<String, String> summary = entries();
    summary.put(AFTER, before.digest());
    return summary;
  }

  /** Throws unless a snapshot was made for a topic that had these marks. */
  public void requireNext(TableName topic, SnapshotInfo snapshot) {
    if (!digest().equals(snapshot.summary().get(AFTER))) {
      throw TarnException.invalid(
          "%s is a topic, and this change would break its offsets. Add rows with write-topic or `tarn topic produce`, and remove them by retention or `tarn topic compact`."
              .formatted(topic));
    }
  }

  public int partitions() {
    return ends.size();
  }

  /** Such as "4 partitions by customer_id". */
  public String layout() {
    return Counts.of(partitions(), "partition")
        + (key.isEmpty() ? " and no key" : " by " + String.join(", ", key));
  }

  private String digest() {
    return Digests.of(entries().toString());
  }

  private Map<String, String> entries() {
    Map<String, String> entries = new TreeMap<>();
    for (int i = 0; i < key.size(); i++) {
      entries.put(PREFIX + "key." + i, key.get(i));
    }
    Map.of("starts", starts, "ends", ends)
        .forEach(
            (name, offsets) ->
                entries.put(
                    PREFIX + name, offsets.stream().map(String::valueOf).collect(joining(","))));
    Map.of("first", first, "next", next, "purged", purged, "time", time)
        .forEach((name, number) -> entries.put(PREFIX + name, number.toString()));
    return entries;
  }
}
