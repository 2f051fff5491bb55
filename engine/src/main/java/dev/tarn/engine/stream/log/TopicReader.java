package dev.tarn.engine.stream.log;

import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.time.Watermarker;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableCommits;
import dev.tarn.engine.table.Topic;
import dev.tarn.engine.table.TopicMarks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Reads a topic from a position, and keeps a watermark for each of its partitions. */
final class TopicReader {
  private final Origin origin;
  private final TopicFeed.Settings settings;
  private final Workbench bench;
  private final Feed.Terms terms;
  private final Watermarker watermarker;
  private final Delivery delivery;
  private final long[] offsets;
  private final long[] heard;
  private TableCommits topic;
  private TopicMarks marks;
  private long sequence;

  TopicReader(
      Origin origin,
      TopicFeed.Settings settings,
      Workbench bench,
      Feed.Terms terms,
      TableCommits topic,
      Optional<TopicPosition> saved) {
    this.origin = origin;
    this.settings = settings;
    this.bench = bench;
    this.terms = terms;
    this.topic = topic;
    this.marks = marksOf(topic);
    this.watermarker =
        new Watermarker(origin.time(), marks.partitions(), saved.map(TopicPosition::time));
    this.delivery = new Delivery(origin, bench, watermarker);
    TopicPosition from = saved.orElseGet(this::start);
    this.offsets = from.offsets().stream().mapToLong(Long::longValue).toArray();
    this.heard = from.heard().stream().mapToLong(Long::longValue).toArray();
    this.sequence = from.sequence();
    requireNoGap(from);
  }

  Feed.Batch next(long now, int most) {
    if (terms.follows()) {
      TableCommits latest = origin.pin(terms, topic.id()).orElseThrow();
      if (!latest.revision().equals(topic.revision())) {
        TopicPosition from = position();
        topic = latest;
        marks = marksOf(latest);
        requireNoGap(from);
      }
    }
    // Those with a backlog first, lest the watermark pass them in between.
    for (boolean isIdle : new boolean[] {false, true}) {
      for (int partition = 0; partition < offsets.length; partition++) {
        if (isIdle(partition, now) == isIdle) {
          watermarker.setIdle(partition, isIdle);
        }
      }
    }
    Map<String, Flow> flows =
        sequence < marks.next()
            ? take(now, Math.min(most, Delivery.MOST_PLACES))
            : delivery.nothing(now);
    Feed.Supply rest = terms.follows() ? Feed.Supply.WAITING : Feed.Supply.SPENT;
    return new Feed.Batch(flows, sequence < marks.next() ? Feed.Supply.BACKLOG : rest);
  }

  TopicPosition position() {
    return new TopicPosition(
        origin.table().toString(),
        topic.id(),
        topic.info().currentSnapshot().orElseThrow(),
        sequence,
        LongStream.of(offsets).boxed().toList(),
        marks.purged(),
        LongStream.of(heard).boxed().toList(),
        watermarker.save());
  }

  long lag() {
    return IntStream.range(0, offsets.length)
        .mapToLong(partition -> Math.max(0, marks.ends().get(partition) - offsets[partition]))
        .sum();
  }

  private boolean isIdle(int partition, long now) {
    return offsets[partition] >= marks.ends().get(partition)
        && now >= Micros.plus(heard[partition], Micros.of(settings.idleAfter()));
  }

  private Map<String, Flow> take(long now, int most) {
    long from = sequence;
    sequence = Math.min(marks.next(), from + most);
    String rows =
        "SELECT *, _sequence - %d AS %s, 1 AS %s FROM (%s)"
            .formatted(from, Carried.PLACE, Carried.SIGN, between(from, sequence));
    long[] count = {0};
    bench
        .session()
        .forEach(
            "SELECT _partition, max(_offset), count(*) FROM (%s) GROUP BY ALL".formatted(rows),
            row -> {
              offsets[row.getInt(1)] = row.getLong(2) + 1;
              heard[row.getInt(1)] = now;
              count[0] += row.getLong(3);
            });
    int extent = (int) (sequence - from);
    if (count[0] == 0) {
      // Compaction has left a gap, which may be long.
      sequence = firstOf(between(sequence, marks.next()));
    }
    if (sequence == marks.next()) {
      Arrays.setAll(
          offsets, partition -> Math.max(offsets[partition], marks.ends().get(partition)));
    }
    if (count[0] == 0) {
      return delivery.nothing(now);
    }
    return delivery.of(
        new Delivery.Slice(
            rows,
            extent,
            OptionalLong.of(count[0]),
            "2 * _partition + CAST(_offset + 1 = %s[_partition + 1] AS INTEGER)"
                .formatted(marks.ends())),
        now,
        (tag, time) -> {
          if (time == Micros.START) {
            watermarker.skip();
          } else {
            watermarker.row(tag / 2, time);
          }
          if (tag % 2 == 1 && settings.idleAfter().isZero()) {
            watermarker.setIdle(tag / 2, true);
          }
        });
  }

  /** The rows that are still to be read among those with some sequence numbers. */
  private String between(long from, long to) {
    return between(from, to, Arrays.toString(offsets));
  }

  private String between(long from, long to, String starts) {
    RowFilter filter =
        new RowFilter.All(
            List.of(
                new RowFilter.Compare(
                    Topic.SEQUENCE, RowFilter.Operator.GREATER_OR_EQUAL, Long.toString(from)),
                new RowFilter.Compare(Topic.SEQUENCE, RowFilter.Operator.LESS, Long.toString(to))));
    return "SELECT * FROM (%s) WHERE _sequence >= %d AND _sequence < %d AND _offset >= %s[_partition + 1]"
        .formatted(topic.rows(topic.info().currentSnapshot(), filter), from, to, starts);
  }

  private long firstOf(String rows) {
    return bench
        .session()
        .number("SELECT coalesce(min(_sequence), %d) FROM (%s)".formatted(marks.next(), rows));
  }

  private TopicMarks marksOf(TableCommits now) {
    TopicMarks found = TopicMarks.of(now.info()).orElseThrow(() -> Topic.isNone(origin.table()));
    origin.requireColumns(now.info());
    return found;
  }

  private TopicPosition start() {
    List<Long> starts =
        switch (settings.start()) {
          case TopicFeed.Start.Earliest _ -> marks.starts();
          case TopicFeed.Start.Latest _ -> marks.ends();
          case TopicFeed.Start.Offsets(List<Long> asked) -> offsetsOf(asked);
          case TopicFeed.Start.Time(Instant time) -> offsetsAt(time);
        };
    return new TopicPosition(
        origin.table().toString(),
        topic.id(),
        topic.info().currentSnapshot().orElseThrow(),
        starts.equals(marks.starts())
            ? marks.first()
            : firstOf(between(marks.first(), marks.next(), starts.toString())),
        starts,
        marks.purged(),
        Collections.nCopies(marks.partitions(), Micros.START),
        watermarker.save());
  }

  private List<Long> offsetsOf(List<Long> asked) {
    if (asked.size() != 1 && asked.size() != marks.partitions()) {
      throw TarnException.failed(
          "%s has %s. Give one offset for each, or one for all."
              .formatted(origin.table(), Counts.of(marks.partitions(), "partition")));
    }
    return asked.size() == 1 ? Collections.nCopies(marks.partitions(), asked.getFirst()) : asked;
  }

  /** Rows that retention has removed were older than the oldest there is, but may be wanted. */
  private List<Long> offsetsAt(Instant time) {
    List<Long> found = new ArrayList<>(marks.ends());
    boolean[] hasOlder = {false};
    bench
        .session()
        .forEach(
            """
            SELECT _partition, coalesce(min(_offset) FILTER (epoch_us(_time) >= %1$d), -1),
              min(epoch_us(_time)) < %1$d FROM (%2$s) GROUP BY _partition\
            """
                .formatted(
                    Micros.of(time), topic.rows(topic.info().currentSnapshot(), RowFilter.ANY)),
            row -> {
              if (row.getLong(2) >= 0) {
                found.set(row.getInt(1), row.getLong(2));
              }
              hasOlder[0] |= row.getBoolean(3);
            });
    if (!hasOlder[0] && marks.first() > 0 && Micros.of(time) <= marks.time()) {
      lose(
          "Retention has removed rows of %s that may be from %s or later"
              .formatted(origin.table(), time));
    }
    return found;
  }

  /** Checks that the topic still has all that comes after a position, and all that came before. */
  private void requireNoGap(TopicPosition from) {
    if (offsets.length != marks.partitions() || from.sequence() > shared(from.snapshot())) {
      throw TarnException.failed(
          "%s has been rolled back, or is on another branch, and lacks rows that this consumer has read, so their offsets would be used again. Bring it back to snapshot %d, or start over with --reset."
              .formatted(origin.table(), from.snapshot()));
    }
    List<String> lost = new ArrayList<>();
    for (int partition = 0; partition < offsets.length; partition++) {
      long start = marks.starts().get(partition);
      if (offsets[partition] < start) {
        lost.add(
            "offsets %d to %d of partition %d".formatted(offsets[partition], start - 1, partition));
        offsets[partition] = start;
      }
    }
    if (!lost.isEmpty()) {
      lose(
          "Retention has removed rows of %s that this consumer has not read: %s"
              .formatted(origin.table(), String.join(", ", lost)));
    }
    if (marks.purged() > Math.max(from.purged(), from.sequence())
        && from.heard().stream().anyMatch(time -> time != Micros.START)) {
      lose(
          "Compaction has removed tombstones of %s that this consumer has not read, so it would keep deleted keys"
              .formatted(origin.table()));
    }
    sequence = Math.max(sequence, marks.first());
  }

  /** How many rows the topic's head has in common with a snapshot, as far as can be told. */
  private long shared(long snapshot) {
    Set<Long> line = topic.info().ancestry().stream().map(SnapshotInfo::id).collect(toSet());
    List<SnapshotInfo> theirs = topic.info().line(OptionalLong.of(snapshot)).reversed();
    if (theirs.isEmpty()) {
      return marks.next();
    }
    return TopicMarks.of(theirs.stream().dropWhile(one -> !line.contains(one.id())))
        .map(TopicMarks::next)
        // Expiry has cut the line, or the topic was replaced.
        .orElse(topic.info().ancestry().getLast().parent().isPresent() ? marks.next() : 0);
  }

  private void lose(String what) {
    if (!settings.skipsLost()) {
      throw TarnException.failed(
          what + ". To go on without them, set if-behind: skip; or start over with --reset.");
    }
    bench.note(what + ". It goes on without them.");
  }
}
