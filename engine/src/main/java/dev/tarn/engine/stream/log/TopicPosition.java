package dev.tarn.engine.stream.log;

import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.stream.time.Watermarker;
import dev.tarn.engine.table.TableCommits;
import java.util.List;
import java.util.Optional;

/**
 * How far a consumer has come, as its checkpoint keeps it. Its form is part of the stored format.
 *
 * @param topic its name
 * @param table its {@link TableCommits#id}
 * @param snapshot its head when it was last read
 * @param sequence the {@link Topic#SEQUENCE} to go on from
 * @param offsets for each partition, the offset to go on from
 * @param purged {@link TopicMarks#purged} when it was last read
 * @param heard for each partition, the processing time at which its last row was read
 */
public record TopicPosition(
    String topic,
    String table,
    long snapshot,
    long sequence,
    List<Long> offsets,
    long purged,
    List<Long> heard,
    Watermarker.State time) {
  /** The position among what a node has saved, if it is a consumer of that topic. */
  public static Optional<TopicPosition> find(Saved saved, TableCommits topic) {
    return Optional.of(saved)
        .filter(found -> found.text().startsWith("{\"topic\":"))
        .flatMap(found -> found.as(TopicPosition.class))
        .filter(position -> position.table().equals(topic.id()));
  }
}
