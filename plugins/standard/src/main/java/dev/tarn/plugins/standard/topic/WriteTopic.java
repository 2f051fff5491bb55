package dev.tarn.plugins.standard.topic;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Durations;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import dev.tarn.engine.table.Topic;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code write-topic} node. */
public final class WriteTopic implements NodeType {
  private static final Setting<TableName> TOPIC =
      Setting.required("topic", SettingType.TABLE, "The topic; it is created if need be.")
          .like("topics.orders");
  private static final Setting<List<String>> KEY =
      Setting.optional(
          "key",
          SettingType.COLUMNS,
          "The columns that choose a row's partition, and by which the topic can be compacted."
              + " Without a key, rows go to the partitions in turn.");
  private static final Setting<Long> PARTITIONS =
      Setting.optional(
              "partitions",
              new SettingType.Whole(1, Topic.MOST_PARTITIONS),
              "How many partitions a new topic gets, if more than one.")
          .like("4");
  private static final Setting<Duration> RETENTION =
      Setting.optional("retention", SettingType.PERIOD, "How long rows are kept.").like("7d");
  private static final Setting<String> RETENTION_SIZE =
      Setting.optional(
              "retention-size", SettingType.TEXT, "How much is kept, before the oldest rows go.")
          .like("500MB")
          .folded();

  private static final NodeSpec SPEC =
      new NodeSpec(
          "write-topic",
          "Write topic",
          "Adds rows to a topic: a partitioned log that is a lake table. A row that is withdrawn,"
              + " or whose _tombstone is true, says that its key is deleted.",
          NodeSpec.Category.SINK,
          "send",
          NodeSpec.Inputs.ONE,
          List.of(TOPIC, KEY, PARTITIONS, RETENTION, RETENTION_SIZE));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    Map<String, String> properties = new HashMap<>();
    node.find(RETENTION).ifPresent(age -> properties.put(Topic.RETENTION, Durations.spell(age)));
    node.find(RETENTION_SIZE).ifPresent(size -> properties.put(Topic.RETENTION_SIZE, size));
    if (node.find(RETENTION_SIZE).filter(size -> Counts.parseBytes(size).isEmpty()).isPresent()) {
      throw node.mistake(RETENTION_SIZE, "This is no size. Write it like 500MB.");
    }
    if (Topic.payload(node.input().columns()).isEmpty()) {
      throw node.mistake(TOPIC, "The rows have only columns that a topic sets itself. Add one.");
    }
    Topic topic =
        new Topic(node.find(PARTITIONS).stream().mapToInt(Long::intValue).findAny(), key(node));
    return new Operation.WriteTable(TableWrite.toTopic(node.get(TOPIC), topic, properties));
  }

  private static Optional<List<String>> key(NodeContext node) {
    Edge edge = node.input().edge();
    Optional<List<String>> key = node.find(KEY).map(names -> names.stream().distinct().toList());
    if (!edge.withdraws()) {
      return key;
    }
    List<String> needed = key.orElse(edge.key());
    if (needed.isEmpty() || !needed.containsAll(edge.key())) {
      throw node.mistake(
          KEY,
          "Rows of %s can be withdrawn, and a tombstone deletes all rows of its key. Set key to the columns that tell rows apart%s, or write its changelog."
              .formatted(
                  node.input().name(),
                  edge.key().isEmpty() ? "" : " (" + String.join(", ", edge.key()) + ")"));
    }
    return Optional.of(needed);
  }

  @Override
  public String summary(Draft draft) {
    List<String> key = draft.items(KEY);
    return draft.text(TOPIC) + (key.isEmpty() ? "" : " by " + String.join(", ", key));
  }
}
