package dev.tarn.engine.topic;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.stream.checkpoint.Checkpoint;
import dev.tarn.engine.stream.checkpoint.Checkpoints;
import dev.tarn.engine.stream.log.TopicPosition;
import dev.tarn.engine.table.TableCommits;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.Topic;
import dev.tarn.engine.table.TopicMarks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A topic on one branch, and its consumers there.
 *
 * @param rows how many it holds, which after a compaction are fewer than its offsets
 */
public record TopicInfo(
    TableName name,
    TopicMarks marks,
    Topic.Retention retention,
    long rows,
    long bytes,
    List<Reader> consumers) {
  /**
   * A {@code read-topic} node, as its last checkpoint has it.
   *
   * @param name its pipeline's and its own
   * @param offsets for each partition, the offset that it reads next
   * @param at when it took its last step
   */
  public record Reader(String name, List<Long> offsets, Instant at) {}

  /** The topics of a lake's branch, in name order. */
  public static List<TopicInfo> all(Lake lake) {
    Map<String, Checkpoint> streams = Checkpoints.all(lake);
    LakeView view = lake.view();
    return view.tables().stream()
        .flatMap(name -> find(view.commits(name), streams).stream())
        .toList();
  }

  /** Throws unless the lake's branch has a topic of that name. */
  public static TopicInfo of(Lake lake, TableName name) {
    // Consumers first, so that none seems to be ahead of the topic.
    Map<String, Checkpoint> streams = Checkpoints.all(lake);
    return find(lake.view().commits(name), streams).orElseThrow(() -> Topic.isNone(name));
  }

  private static Optional<TopicInfo> find(TableCommits table, Map<String, Checkpoint> streams) {
    TableInfo info = table.info();
    return TopicMarks.of(info)
        .map(
            marks ->
                new TopicInfo(
                    info.name(),
                    marks,
                    Topic.Retention.of(info.properties()),
                    info.ancestry().getFirst().count("total-records"),
                    info.ancestry().getFirst().count("total-files-size"),
                    consumers(table, streams).stream()
                        .filter(consumer -> consumer.offsets().size() == marks.partitions())
                        .toList()));
  }

  private static List<Reader> consumers(TableCommits topic, Map<String, Checkpoint> streams) {
    List<Reader> consumers = new ArrayList<>();
    streams.forEach(
        (stream, checkpoint) ->
            checkpoint
                .nodes()
                .forEach(
                    (node, share) ->
                        share.saved().values().stream()
                            .flatMap(saved -> TopicPosition.find(saved, topic).stream())
                            .forEach(
                                position ->
                                    consumers.add(
                                        new Reader(
                                            stream + "." + node,
                                            position.offsets(),
                                            Micros.instant(checkpoint.now()))))));
    return consumers;
  }

  /** How many offsets of a partition a consumer has yet to read. */
  public long lag(Reader consumer, int partition) {
    long from = Math.max(consumer.offsets().get(partition), marks.starts().get(partition));
    return Math.max(0, marks.ends().get(partition) - from);
  }

  public long lag(Reader consumer) {
    return IntStream.range(0, marks.partitions()).mapToLong(each -> lag(consumer, each)).sum();
  }

  /** How many offsets retention has removed before a consumer read them. */
  public long lost(Reader consumer) {
    return IntStream.range(0, marks.partitions())
        .mapToLong(each -> Math.max(0, marks.starts().get(each) - consumer.offsets().get(each)))
        .sum();
  }

  /** A few words on how a consumer stands. */
  public String state(Reader consumer) {
    if (lost(consumer) > 0) {
      return "lost " + Counts.of(lost(consumer), "row") + " to retention";
    }
    return lag(consumer) == 0 ? "caught up" : "behind";
  }

  /** Such as "4 partitions by id; 3,000 rows (41 kB); keeps 7d". */
  public String describe() {
    return "%s; %s (%s); %s"
        .formatted(
            marks.layout(), Counts.of(rows, "row"), Counts.bytes(bytes), retention.describe());
  }
}
