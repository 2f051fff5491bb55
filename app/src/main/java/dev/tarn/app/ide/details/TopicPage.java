package dev.tarn.app.ide.details;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.topic.TopicInfo;
import dev.tarn.visualizer.history.Origins;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;

/** A topic's consumers and partitions, and how far the picked consumer has come in each. */
public final class TopicPage extends Page<TopicInfo> {
  private record Standing(TopicInfo topic, TopicInfo.Reader consumer) {}

  private record Line(int partition, long first, long next, String position, String lag) {}

  private final EntryTable<Standing> consumers;
  private final EntryTable<Line> partitions =
      new EntryTable<Line>("Partitions", line -> Integer.toString(line.partition()))
          .column("Partition", 120, line -> Integer.toString(line.partition()), "code")
          .column("First offset", 120, line -> Counts.grouped(line.first()), "code")
          .column("Next offset", 120, line -> Counts.grouped(line.next()), "code")
          .column("Consumer reads next", 120, Line::position, "code")
          .column("Lag", 120, Line::lag, "code");
  private Optional<TopicInfo> shown = Optional.empty();

  public TopicPage(OpenTable open, OpenProject project) {
    super(open, project, (workspace, _) -> TopicInfo.of(workspace.lake(), open.name()));
    consumers =
        new EntryTable<Standing>("Consumers", each -> each.consumer().name())
            .column("Consumer", 240, each -> each.consumer().name(), "code")
            .column("State", 120, each -> each.topic().state(each.consumer()))
            .column(
                "Last step", 120, each -> Origins.time(each.consumer().at(), open.zone()), "quiet")
            .column("Lag", 120, each -> Counts.grouped(each.topic().lag(each.consumer())), "code");
    consumers.setPlaceholder(
        Parts.label("A read-topic node shows here after its first checkpoint.", "muted"));
    consumers.getStyleClass().add("topic-consumers");
    consumers.picked().subscribe(this::showPartitions);
    Label facts = Parts.label("");
    Button compact = button("Compact by key…", TableAction.COMPACT_TOPIC);
    Button trim = button("Trim…", TableAction.TRIM_TOPIC);
    content.getChildren().addAll(bar(facts, trim, compact), consumers, Parts.growing(partitions));
    follow(
        topic -> {
          shown = Optional.of(topic);
          facts.setText(topic.describe().replace("; ", "  ·  "));
          compact.setDisable(topic.marks().key().isEmpty());
          trim.setDisable(topic.retention().keepsAll());
          consumers.show(
              topic.consumers().stream().map(each -> new Standing(topic, each)).toList());
          if (consumers.pickedName().isEmpty()) {
            consumers.getSelectionModel().selectFirst();
          }
          showPartitions();
        });
  }

  private void showPartitions() {
    Optional<Standing> picked = Optional.ofNullable(consumers.picked().getValue());
    shown.ifPresent(
        topic ->
            partitions.show(
                IntStream.range(0, topic.marks().partitions())
                    .mapToObj(partition -> line(topic, partition, picked.map(Standing::consumer)))
                    .toList()));
  }

  private static Line line(TopicInfo topic, int partition, Optional<TopicInfo.Reader> picked) {
    Optional<TopicInfo.Reader> consumer = picked.filter(topic.consumers()::contains);
    return new Line(
        partition,
        topic.marks().starts().get(partition),
        topic.marks().ends().get(partition),
        consumer.map(found -> Counts.grouped(found.offsets().get(partition))).orElse(""),
        consumer.map(found -> Counts.grouped(topic.lag(found, partition))).orElse(""));
  }
}
