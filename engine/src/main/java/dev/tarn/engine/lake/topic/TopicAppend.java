package dev.tarn.engine.lake.topic;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.change.Scratch;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.lake.write.DataWriter;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Edit;
import dev.tarn.engine.lake.write.Inserts;
import dev.tarn.engine.lake.write.PartitionKeys;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.table.Insertion;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableWrite;
import dev.tarn.engine.table.Topic;
import dev.tarn.engine.table.TopicMarks;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;

/**
 * Adds rows to a topic. Their offsets follow those of the snapshot that they are committed on: if
 * another producer commits first, they are written again with later ones.
 */
public final class TopicAppend implements Edit {
  private final PendingTable table;
  private final String branch;
  private final TableWrite request;
  private final List<Column> input;
  private final Map<String, String> summary;

  /** The topic as it was when the rows were given their partitions. */
  private final TopicMarks began;

  private final long[] counts;
  private Written written;
  private long snapshot;

  /**
   * The rows in files.
   *
   * @param after the marks that they are numbered after
   */
  private record Written(
      TopicMarks after, long time, WritePlan plan, TableIO io, List<DataFile> files) {}

  private TopicAppend(
      PendingTable table,
      String branch,
      TableWrite request,
      List<Column> input,
      String query,
      Map<String, String> summary) {
    this.table = table;
    this.branch = branch;
    this.request = request;
    this.input = input;
    this.summary = Map.copyOf(summary);
    this.began = settle(table.draft(), request.topic().orElseThrow());
    WritePlan plan = table.draft().plan(branch, request, Topic.stored(input));
    this.counts = new long[began.partitions()];
    try (Scratch scratch = new Scratch(table.session())) {
      String rows = scratch.keep(partitioned(plan, query));
      table
          .session()
          .forEach(
              "SELECT _partition, count(*) FROM %s GROUP BY ALL".formatted(rows),
              row -> counts[row.getInt(1)] = row.getLong(2));
      String within =
          counts.length == 1
              ? "_sequence"
              : "row_number() OVER (PARTITION BY _partition ORDER BY _sequence) - 1";
      this.written =
          write(
              table.draft(),
              plan,
              plan,
              began,
              "SELECT * REPLACE (%s AS _offset) FROM %s AS new ORDER BY new._sequence"
                  .formatted(within, rows));
    }
  }

  /** Stages a query's rows, in its order, and before them what retention removes by now. */
  public static TopicAppend stage(
      PendingTable table,
      String branch,
      TableWrite request,
      List<Column> input,
      String query,
      Map<String, String> summary) {
    TopicAppend append = new TopicAppend(table, branch, request, input, query, summary);
    table.stage(TopicCleanup.inPassing(table, branch, request.properties()));
    table.stage(append);
    return append;
  }

  /** What the write did, once it is committed. */
  public TableChange change() {
    return new TableChange(
        table.name(),
        request.mode(),
        snapshot,
        LongStream.of(counts).sum(),
        written.files().size());
  }

  private TopicMarks settle(Draft draft, Topic topic) {
    return topic.settle(table.name(), Draft.line(draft.table(), branch), input);
  }

  /** Keys are hashed in the table's types, so that producers with other types agree. */
  private String partitioned(WritePlan plan, String query) {
    String typed =
        plan.rows(
            """
            SELECT 0 AS _partition, CAST(0 AS BIGINT) AS _offset, CAST(NULL AS TIMESTAMPTZ) AS _time,
              %s AS _tombstone, row_number() OVER () - 1 AS _sequence, %s FROM (%s
            )\
            """
                .formatted(
                    Column.find(input, Topic.TOMBSTONE).isPresent()
                        ? "coalesce(CAST(_tombstone AS BOOLEAN), false)"
                        : "false",
                    Sql.names(Column.names(Topic.payload(input))),
                    query));
    String spread = began.next() + " + _sequence";
    if (!began.key().isEmpty() && began.partitions() > 1) {
      PartitionSpec.Builder buckets =
          PartitionSpec.builderFor(plan.metadata().schema()).caseSensitive(false);
      began.key().forEach(key -> buckets.bucket(key, began.partitions(), "tarn:bucket " + key));
      PartitionKeys keys = new PartitionKeys(buckets.build());
      typed = "SELECT *, %s FROM (%s)".formatted(keys.selectList(table.session()), typed);
      spread = keys.names().stream().map("coalesce(%s, 0)"::formatted).collect(joining(" + "));
    }
    return "SELECT * REPLACE (CAST((%s) %% %d AS INTEGER) AS _partition) FROM (%s)"
        .formatted(spread, began.partitions(), typed);
  }

  @Override
  public void applyTo(Draft draft) {
    TopicMarks before =
        settle(draft, new Topic(OptionalInt.of(began.partitions()), Optional.of(began.key())));
    WritePlan plan = draft.plan(branch, request, Topic.stored(input));
    if (!written.after().ends().equals(before.ends()) || !written.plan().writesSameFilesAs(plan)) {
      Written old = written;
      written = write(draft, old.plan(), plan, before, fromZero(old));
      old.files().forEach(file -> table.dataFiles().discard(old.io().real(file.location())));
    }
    TopicMarks after =
        new TopicMarks(
            before.key(),
            before.starts(),
            IntStream.range(0, counts.length)
                .mapToObj(partition -> before.ends().get(partition) + counts[partition])
                .toList(),
            before.first(),
            before.next() + LongStream.of(counts).sum(),
            before.purged(),
            Math.max(before.time(), written.time()));
    Map<String, String> all = new HashMap<>(summary);
    all.putAll(after.summary(before));
    snapshot =
        Inserts.commit(
            draft,
            plan.metadata(),
            new Insertion(table.name(), branch, false, all),
            written.files());
  }

  /** A query for written rows, numbered as if the topic had been empty. */
  private String fromZero(Written old) {
    TableMetadata metadata = old.plan().metadata();
    TableState files =
        new TableState(
            table.name(), metadata, old.io(), metadata.schema(), Optional.empty(), old.files());
    return "SELECT * REPLACE (_offset - %s[_partition + 1] AS _offset, _sequence - %d AS _sequence) FROM (%s)"
        .formatted(
            old.after().ends(), old.after().next(), table.scanner().sql(files, RowFilter.ANY));
  }

  /** Writes rows that are numbered from zero, and have the columns that {@code typed} gives. */
  private Written write(
      Draft draft, WritePlan typed, WritePlan plan, TopicMarks before, String rows) {
    long time = Math.max(before.time(), ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
    List<Column> stored = Topic.stored(input);
    List<Column> columns =
        TypeMapping.columns(typed.metadata().schema().asStruct()).stream()
            .filter(column -> Column.find(stored, column.name()).isPresent())
            .toList();
    String numbered =
        """
        SELECT * REPLACE (_offset + %s[_partition + 1] AS _offset, make_timestamptz(%d) AS _time,
          _sequence + %d AS _sequence) FROM (%s)\
        """
            .formatted(before.ends(), time, before.next(), rows);
    DataWriter writer =
        new DataWriter(
            table.session(), plan.from(table.name(), columns), draft.io(), table.dataFiles());
    return new Written(before, time, plan, draft.io(), writer.write(numbered));
  }
}
