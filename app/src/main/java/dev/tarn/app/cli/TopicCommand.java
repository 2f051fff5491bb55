package dev.tarn.app.cli;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Durations;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.topic.TopicInfo;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.history.Origins;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "topic",
    description = "List, describe, fill and compact topics: partitioned logs in the lake.",
    synopsisSubcommandLabel = "[COMMAND]",
    subcommands = {
      TopicCommand.Listing.class,
      TopicCommand.Describe.class,
      ProduceCommand.class,
      TopicCommand.Compact.class,
      TopicCommand.Trim.class
    },
    footer = {
      "",
      "Examples:",
      "  tarn topic produce topics.orders orders.csv --key customer_id --partitions 4",
      "  tarn topic describe topics.orders",
      "  tarn sql 'FROM topics.orders ORDER BY _sequence DESC LIMIT 10'"
    })
final class TopicCommand extends OnBranchCommand {
  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    return new Listing().run(workspace, terminal, cancellation);
  }

  @Command(name = "list", description = "List the topics.")
  static final class Listing extends OnBranchCommand {
    @Override
    int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
      List<TopicInfo> topics = TopicInfo.all(workspace.lake());
      if (topics.isEmpty()) {
        terminal
            .err()
            .println("The lake has no topics yet. `tarn topic produce` or write-topic makes one.");
      }
      for (TopicInfo topic : topics) {
        terminal
            .out()
            .println(
                "%s: %s; %s"
                    .formatted(
                        topic.name(),
                        topic.describe(),
                        Counts.of(topic.consumers().size(), "consumer")));
      }
      return Cli.DONE;
    }
  }

  /** A command about one topic. */
  abstract static class OfTopic extends OnBranchCommand {
    @Parameters(index = "0", paramLabel = "TOPIC", description = "The topic, as namespace.name.")
    private String name = "";

    TableName topic() {
      return TableName.parse(name);
    }
  }

  @Command(
      name = "describe",
      description = "Show a topic's partitions and offsets, and how far each consumer is behind.")
  static final class Describe extends OfTopic {
    @Override
    int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
      TopicInfo topic = TopicInfo.of(workspace.lake(), topic());
      PrintWriter out = terminal.out();
      out.println(topic.name() + ": " + topic.describe());
      out.println();
      List<Column> columns = new ArrayList<>();
      Stream.concat(
              Stream.of("partition", "first offset", "next offset"),
              topic.consumers().stream().flatMap(each -> Stream.of(each.name(), "lag")))
          .forEach(name -> columns.add(new Column(name, DataType.Simple.BIGINT)));
      TextTable table = new TextTable(columns, out::println);
      for (int partition = 0; partition < topic.marks().partitions(); partition++) {
        List<Long> row =
            new ArrayList<>(
                List.of(
                    (long) partition,
                    topic.marks().starts().get(partition),
                    topic.marks().ends().get(partition)));
        for (TopicInfo.Reader consumer : topic.consumers()) {
          row.add(consumer.offsets().get(partition));
          row.add(topic.lag(consumer, partition));
        }
        table.add(row.stream().<@Nullable String>map(String::valueOf).toList());
      }
      table.release();
      out.println();
      if (topic.consumers().isEmpty()) {
        out.println("No consumer has made a checkpoint yet.");
      }
      for (TopicInfo.Reader consumer : topic.consumers()) {
        out.println(
            "%s: %s, lag %s, last step %s"
                .formatted(
                    Cells.printable(consumer.name()),
                    topic.state(consumer),
                    Counts.grouped(topic.lag(consumer)),
                    Origins.time(consumer.at(), workspace.project().zone())));
      }
      return Cli.DONE;
    }
  }

  /** A command that removes rows. */
  abstract static class Cleaning extends OfTopic {
    @Option(names = "--dry-run", description = "Say what would go, and change nothing.")
    private boolean isDry;

    abstract Maintenance request();

    @Override
    final int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
      MaintenanceReport report =
          isDry
              ? workspace.plan(request(), cancellation)
              : workspace.maintain(request(), _ -> {}, cancellation);
      terminal.out().println(report.sentence());
      return Cli.DONE;
    }
  }

  @Command(
      name = "compact",
      description = "Keep only the latest row of each key, and apply retention. No offset changes.")
  static final class Compact extends Cleaning {
    @Option(
        names = "--keep-tombstones",
        paramLabel = "AGE",
        description = "How long a deleted key's tombstone stays. By default, ${DEFAULT-VALUE}.")
    private String age = Durations.spell(Maintenance.CleanTopic.USUAL_TOMBSTONES);

    @Override
    Maintenance request() {
      return new Maintenance.CleanTopic(
          topic(),
          true,
          Durations.parse(age)
              .orElseThrow(
                  () ->
                      TarnException.invalid("--keep-tombstones takes an age, such as 0s or 12h.")));
    }
  }

  @Command(name = "trim", description = "Remove the rows that are past the topic's retention.")
  static final class Trim extends Cleaning {
    @Override
    Maintenance request() {
      return Maintenance.CleanTopic.trim(topic());
    }
  }
}
