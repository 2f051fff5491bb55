package dev.tarn.engine.stream.log;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Followed;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.stream.time.Watermarker;
import dev.tarn.engine.table.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A topic's rows, in the order in which they were written. */
public final class TopicFeed implements Feed {
  private final Origin origin;
  private final Settings settings;

  /** Where a consumer without a checkpoint starts. */
  public sealed interface Start {
    /** At the oldest row that is kept. */
    record Earliest() implements Start {}

    /** After the rows that there are. */
    record Latest() implements Start {}

    /** At an offset for each partition, or at one for all. */
    record Offsets(List<Long> offsets) implements Start {}

    /** At the first row that was written at or after a time. */
    record Time(Instant time) implements Start {}
  }

  /**
   * What a node says.
   *
   * @param idleAfter how long a partition that has no rows waiting still holds the watermark
   * @param skipsLost whether to go on, with a note, past rows that were removed unread
   */
  public record Settings(Start start, Duration idleAfter, boolean skipsLost) {}

  public TopicFeed(NodeContext node, Followed topic, Settings settings) {
    List<Column> columns = new ArrayList<>(Topic.payload(topic.columns()));
    Topic.COLUMNS.stream().filter(own -> !own.name().equals(Topic.SEQUENCE)).forEach(columns::add);
    this.origin = Origin.of(node, topic, columns);
    this.settings = settings;
  }

  @Override
  public Map<String, Output> outputs() {
    return origin.outputs(Edge.APPEND_ONLY);
  }

  @Override
  public String identity() {
    return "topic %s from %s"
        .formatted(
            origin.identity(),
            switch (settings.start()) {
              case Start.Earliest _ -> "earliest";
              case Start.Latest _ -> "latest";
              case Start.Offsets(List<Long> offsets) -> offsets;
              case Start.Time(Instant time) -> time;
            });
  }

  @Override
  public String explain() {
    return "the topic " + origin.table();
  }

  @Override
  public Reader open(Workbench bench, Terms terms) {
    return new Awaited(bench, terms);
  }

  /** Has no rows, and keeps nothing, until the topic exists. */
  private final class Awaited implements Reader {
    private final Workbench bench;
    private final Terms terms;
    private final Delivery vacancy;
    private Optional<TopicReader> consumer;

    Awaited(Workbench bench, Terms terms) {
      this.bench = bench;
      this.terms = terms;
      this.vacancy =
          new Delivery(origin, bench, new Watermarker(origin.time(), 1, Optional.empty()));
      Optional<TopicPosition> saved = bench.saved().as(TopicPosition.class);
      this.consumer =
          origin
              .pin(terms, saved.map(TopicPosition::table).orElse(""))
              .map(topic -> new TopicReader(origin, settings, bench, terms, topic, saved));
    }

    @Override
    public Batch next(long now, int most) {
      if (consumer.isEmpty()) {
        // All the rows of a topic that was waited for came after the consumer.
        Settings all =
            settings.start() instanceof Start.Latest
                ? new Settings(new Start.Earliest(), settings.idleAfter(), settings.skipsLost())
                : settings;
        consumer =
            origin
                .pin(terms, "")
                .map(topic -> new TopicReader(origin, all, bench, terms, topic, Optional.empty()));
      }
      return consumer
          .map(found -> found.next(now, most))
          .orElseGet(() -> new Batch(vacancy.nothing(now), Supply.WAITING));
    }

    @Override
    public boolean followsClock() {
      return origin.times().isEmpty();
    }

    @Override
    public Saved save() {
      return consumer.map(found -> Saved.of(found.position(), List.of())).orElse(Saved.NOTHING);
    }

    @Override
    public Map<Gauge, Long> gauges() {
      return Map.of(Gauge.LAG_ROWS, consumer.map(TopicReader::lag).orElse(0L));
    }
  }
}
