package dev.tarn.engine.lake.topic;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.Topic;
import dev.tarn.engine.table.TopicMarks;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A topic's data files, each with the stretch of the log that it covers. */
final class Segments {
  private final TableState state;
  private final TopicMarks marks;
  private final PendingTable table;
  private final List<Segment> newestFirst;

  /** The bounds are of sequence numbers and of times, ends included. */
  private record Segment(PlannedFile file, long first, long last, long oldest, long newest) {}

  Segments(TableState state, TopicMarks marks, PendingTable table) {
    this.state = state;
    this.marks = marks;
    this.table = table;
    this.newestFirst =
        table.scanner().plan(state, RowFilter.ANY).stream()
            .map(
                file ->
                    new Segment(
                        file,
                        bound(file.data().lowerBounds(), Topic.SEQUENCE).orElse(marks.first()),
                        bound(file.data().upperBounds(), Topic.SEQUENCE).orElse(marks.next() - 1),
                        bound(file.data().lowerBounds(), Topic.TIME).orElse(0L),
                        bound(file.data().upperBounds(), Topic.TIME).orElse(marks.time())))
            .sorted(Comparator.comparingLong(Segment::last).reversed())
            .toList();
  }

  private Optional<Long> bound(@Nullable Map<Integer, ByteBuffer> bounds, String column) {
    return Optional.ofNullable(state.schema().findField(column))
        .map(field -> bounds == null ? null : bounds.get(field.fieldId()))
        .map(bytes -> Conversions.<Long>fromByteBuffer(Types.LongType.get(), bytes));
  }

  /** The files with any row before a sequence number. */
  List<PlannedFile> before(long sequence) {
    return newestFirst.reversed().stream()
        .filter(segment -> segment.first() < sequence)
        .map(Segment::file)
        .toList();
  }

  /** A query for some files' rows. */
  String rows(List<PlannedFile> files) {
    return "SELECT %s FROM (%s)"
        .formatted(
            Sql.names(Column.names(TypeMapping.columns(state.schema().asStruct()))),
            table
                .scanner()
                .locatedSql(state, files, table.scanner().deletedPositions(state, files)));
  }

  /**
   * The sequence number of the first row that retention keeps.
   *
   * @param now in microseconds
   * @param isExact if not, a file is cut only when half of it goes, so that few rows are copied
   */
  long cut(Topic.Retention retention, long now, boolean isExact) {
    return LongStream.of(
            marks.first(),
            retention
                .age()
                .map(age -> byAge(now - TimeUnit.MICROSECONDS.convert(age), isExact))
                .orElse(0L),
            retention.bytes().map(most -> bySize(most, isExact)).orElse(0L))
        .max()
        .orElseThrow();
  }

  private long byAge(long cutoff, boolean isExact) {
    long cut = marks.next();
    for (Segment segment : newestFirst) {
      if (segment.newest() >= cutoff) {
        boolean isCut =
            segment.oldest() < cutoff
                && (isExact || cutoff - segment.oldest() >= segment.newest() - cutoff);
        cut =
            Math.min(
                cut,
                isCut
                    ? table
                        .session()
                        .number(
                            "SELECT coalesce(min(_sequence), %d) FROM (%s) WHERE epoch_us(_time) >= %d"
                                .formatted(marks.next(), rows(List.of(segment.file())), cutoff))
                    : segment.first());
      }
    }
    return cut;
  }

  private long bySize(long most, boolean isExact) {
    long room = most;
    for (Segment segment : newestFirst) {
      long bytes = segment.file().data().fileSizeInBytes();
      if (bytes > room) {
        double share = (double) room / bytes;
        return isExact || share <= 0.5
            ? segment.last() + 1 - (long) (share * (segment.last() + 1 - segment.first()))
            : segment.first();
      }
      room -= bytes;
    }
    return marks.first();
  }
}
