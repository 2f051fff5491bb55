package dev.tarn.plugins.standard.topic;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Followed;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.stream.log.LogPorts;
import dev.tarn.engine.stream.log.TopicFeed;
import dev.tarn.engine.stream.time.EventTime;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code read-topic} node. */
public final class ReadTopic implements NodeType {
  private static final Setting<TableName> TOPIC =
      Setting.required("topic", SettingType.TABLE, "The topic to read.").like("topics.orders");
  private static final Setting<String> START =
      Setting.optional(
              "start",
              SettingType.TEXT,
              "Where to start without a checkpoint: earliest, latest, or a time of writing.")
          .orElse("earliest");
  private static final Setting<List<Long>> OFFSETS =
      Setting.optional(
              "offsets",
              new SettingType.ListOf<>(new SettingType.Whole(0, Long.MAX_VALUE)),
              "In place of start, the first offset to read: one for each partition, or one for"
                  + " all.")
          .like("100")
          .folded();
  private static final Setting<Duration> IDLE_AFTER =
      Setting.optional(
              "idle-after",
              SettingType.PERIOD,
              "How long a partition with no rows waiting still holds the watermark back.")
          .orElse(Duration.ZERO)
          .like("30s")
          .folded();
  private static final Setting<String> IF_BEHIND =
      Setting.optional(
              "if-behind",
              SettingType.choice("stop", "skip"),
              "What to do if rows were removed before they were read. Skipping leaves a note.")
          .orElse("stop")
          .folded();

  private static final NodeSpec SPEC =
      new NodeSpec(
          "read-topic",
          "Read topic",
          "Reads a topic as a stream, with each row's partition and offset. Each such node is a"
              + " consumer with a position of its own.",
          NodeSpec.Category.SOURCE,
          "rss",
          NodeSpec.Inputs.NONE,
          Stream.of(
                  List.of(TOPIC, START, OFFSETS),
                  EventTime.SETTINGS,
                  List.of(IDLE_AFTER, IF_BEHIND))
              .<Setting<?>>flatMap(List::stream)
              .toList());

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    Followed topic = node.follow(TOPIC);
    if (!topic.isTopic()) {
      throw node.mistake(TOPIC, requireNonNull(Topic.isNone(topic.table()).getMessage()));
    }
    TopicFeed.Settings settings =
        new TopicFeed.Settings(
            start(node), node.get(IDLE_AFTER), node.get(IF_BEHIND).equals("skip"));
    return new Operation.Follow(new TopicFeed(node, topic, settings));
  }

  private static TopicFeed.Start start(NodeContext node) {
    String start = node.get(START);
    Optional<List<Long>> offsets = node.find(OFFSETS).filter(given -> !given.isEmpty());
    if (offsets.isPresent() && !start.equals("earliest")) {
      throw node.mistake(OFFSETS, "Give start or offsets, not both.");
    }
    return switch (start) {
      case "earliest" ->
          offsets
              .<TopicFeed.Start>map(TopicFeed.Start.Offsets::new)
              .orElseGet(TopicFeed.Start.Earliest::new);
      case "latest" -> new TopicFeed.Start.Latest();
      default ->
          node.session()
              .time(start)
              .map(TopicFeed.Start.Time::new)
              .orElseThrow(
                  () ->
                      node.mistake(
                          START,
                          "Write earliest, latest, or a time like 2026-03-01 08:00:00. For an"
                              + " offset, set offsets."));
    };
  }

  @Override
  public List<String> outputs(Draft draft) {
    return LogPorts.of(draft);
  }

  @Override
  public String summary(Draft draft) {
    String start =
        draft.items(OFFSETS).isEmpty()
            ? draft.text(START)
            : String.join(", ", draft.items(OFFSETS));
    return draft.text(TOPIC) + (start.equals("earliest") ? "" : " from " + start);
  }
}
