package dev.tarn.engine.table;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Durations;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a producer asks of a topic: a table that is a partitioned log. What it leaves empty is as
 * the topic has it.
 *
 * @param key the columns whose values choose a row's partition
 */
public record Topic(OptionalInt partitions, Optional<List<String>> key) {
  public static final String PARTITION = "_partition";
  public static final String OFFSET = "_offset";

  /** When a row was written. It never goes back. */
  public static final String TIME = "_time";

  /** Whether a row says that its key is deleted. */
  public static final String TOMBSTONE = "_tombstone";

  /** A row's number in the whole topic, which says how the partitions interleave. */
  public static final String SEQUENCE = "_sequence";

  /** The table property for how long rows are kept, such as 7d. */
  public static final String RETENTION = "tarn.topic.retention";

  /** The table property for how much is kept, such as 500MB. */
  public static final String RETENTION_SIZE = "tarn.topic.retention-size";

  public static final int MOST_PARTITIONS = 256;

  /** They come first in the table, since Iceberg keeps bounds only for the first hundred. */
  public static final List<Column> COLUMNS =
      List.of(
          new Column(PARTITION, DataType.Simple.INTEGER),
          new Column(OFFSET, DataType.Simple.BIGINT),
          new Column(TIME, DataType.Simple.TIMESTAMPTZ),
          new Column(TOMBSTONE, DataType.Simple.BOOLEAN),
          new Column(SEQUENCE, DataType.Simple.BIGINT));

  /** The columns that are not the topic's own. */
  public static List<Column> payload(List<Column> columns) {
    return columns.stream()
        .filter(column -> Column.find(COLUMNS, column.name()).isEmpty())
        .toList();
  }

  /** The columns in which a producer's are stored. */
  public static List<Column> stored(List<Column> input) {
    return Stream.concat(COLUMNS.stream(), payload(input).stream()).toList();
  }

  /**
   * The topic that a producer's rows go to: the one there is, or else an empty one.
   *
   * @param line the snapshots of the table of that name, newest first
   * @throws TarnException if it is not what the producer asks for
   */
  public TopicMarks settle(TableName name, Stream<SnapshotInfo> line, List<Column> input) {
    Optional<SnapshotInfo> head = TopicMarks.decisive(line);
    Optional<TopicMarks> found = head.flatMap(TopicMarks::of);
    if (found.isEmpty() && head.filter(last -> last.count("total-records") > 0).isPresent()) {
      throw TarnException.invalid(
          "%s is a table with rows that have no offsets, so it cannot be a topic. Choose another name."
              .formatted(name));
    }
    TopicMarks marks =
        found.orElseGet(() -> TopicMarks.empty(partitions.orElse(1), key.orElse(List.of())));
    if (partitions.orElse(marks.partitions()) != marks.partitions()
        || !folded(key.orElse(marks.key())).equals(folded(marks.key()))) {
      throw TarnException.invalid(
          "%s has %s, and others would move its keys between partitions. Keep to those, or write to a new topic."
              .formatted(name, marks.layout()));
    }
    for (String column : marks.key()) {
      DataType type =
          Column.find(payload(input), column)
              .orElseThrow(
                  () ->
                      TarnException.invalid(
                          "The key of %s is %s, and the rows have no such column. Add it."
                              .formatted(name, column)))
              .type();
      if (!(type instanceof DataType.Simple || type instanceof DataType.Decimal)
          || Set.<DataType>of(
                  DataType.Simple.FLOAT, DataType.Simple.DOUBLE, DataType.Simple.BOOLEAN)
              .contains(type)) {
        throw TarnException.invalid(
            "%s is of type %s, which cannot be a topic's key. Use text, whole or decimal numbers, or times."
                .formatted(column, type.label()));
      }
    }
    return marks;
  }

  private static Set<String> folded(List<String> names) {
    return names.stream().map(Sql::fold).collect(toSet());
  }

  /** How much a topic keeps. */
  public record Retention(Optional<Duration> age, Optional<Long> bytes) {
    /** What a table's properties say. */
    public static Retention of(Map<String, String> properties) {
      return new Retention(
          read(properties, RETENTION, Durations::parse, "a length of time, such as 7d"),
          read(properties, RETENTION_SIZE, Counts::parseBytes, "a size, such as 500MB"));
    }

    private static <T> Optional<T> read(
        Map<String, String> properties,
        String key,
        Function<String, Optional<T>> parser,
        String wanted) {
      return Optional.ofNullable(properties.get(key))
          .map(
              text ->
                  parser
                      .apply(text)
                      .orElseThrow(
                          () ->
                              TarnException.invalid(
                                  "The property %s cannot be %s. Give %s."
                                      .formatted(key, text, wanted))));
    }

    public boolean keepsAll() {
      return age.isEmpty() && bytes.isEmpty();
    }

    /** Such as "keeps 7d and at most 500 MB". */
    public String describe() {
      return keepsAll()
          ? "keeps all rows"
          : Stream.concat(
                  age.map(Durations::spell).stream(),
                  bytes.map(most -> "at most " + Counts.bytes(most)).stream())
              .collect(joining(" and ", "keeps ", ""));
    }
  }

  /** The error for a table that is taken for a topic. */
  public static TarnException isNone(TableName table) {
    return TarnException.invalid(
        "%s is no topic: write-topic did not make it, or another engine has changed its rows. To follow a table, use read-table with follow: true."
            .formatted(table));
  }
}
