package dev.tarn.plugins.standard.file;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.compute.ColumnBatch;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.stream.time.EventTime;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a file as entries, each of them a row in a batch or a reject. It ends before the
 * first row that its mould did not foresee. It is filled by one thread, and can be filled again.
 */
final class Piece {
  private static final long MICROS_A_DAY = 86_400_000_000L;

  /** A reject, and its place among the entries. */
  record Refusal(int entry, Reject reject) {}

  /** An entry for a survey to see, and its text. */
  record Stranger(Entry.Row row, String text) {}

  /** What follows a piece. */
  enum Next {
    MORE,
    END,
    MID_LINE,
    /** The {@link Piece#strangers}. */
    SURPRISE
  }

  private final Mould mould;
  private final List<Column> stored;
  private final int width;
  private final DataType timeType;
  private final @Nullable ZoneOffset fixedZone;
  private final Conversion conversion;
  private final ColumnBatch batch;
  private final PlainCells cells;
  private final List<Refusal> refusals = new ArrayList<>();
  private final List<Stranger> strangers = new ArrayList<>();
  private int strangeValues;
  private int[] ends = new int[64];
  private int entries;
  private byte[] bytes = {};

  Piece(Mould mould) {
    this.mould = mould;
    this.stored = mould.stored();
    this.width = mould.fields().size();
    this.timeType =
        mould.timeField() < 0 ? DataType.Simple.BIGINT : stored.get(mould.timeField()).type();
    this.fixedZone = mould.zone().normalized() instanceof ZoneOffset fixed ? fixed : null;
    this.conversion = new Conversion(mould.input(), mould.fields());
    this.batch = new ColumnBatch(stored.size());
    this.cells = PlainCells.exact(mould.readings(), batch);
  }

  /** Empties the piece, and gives it room for bytes, with some to spare for looking ahead. */
  byte[] clear(int length) {
    batch.clear();
    refusals.clear();
    strangers.clear();
    strangeValues = 0;
    entries = 0;
    int room = length + 2 * PlainReader.LOOK_AHEAD;
    bytes = bytes.length < room ? new byte[room] : bytes;
    return bytes;
  }

  /** A reader of plain rows into this piece, if rows with this layout can be plain. */
  Optional<PlainReader> plainReader(@Nullable CsvLayout layout) {
    if (!mould.allowsPlainRows()) {
      return Optional.empty();
    }
    if (layout == null) {
      return Optional.of(
          new PlainJson(mould.fields().stream().map(Findings.Field::key).toList(), cells));
    }
    int[] places = conversion.places(layout.names());
    return PlainRows.suits(layout) && Arrays.stream(places).allMatch(place -> place >= 0)
        ? Optional.of(new PlainRows(layout, cells, places))
        : Optional.empty();
  }

  /**
   * Adds the plain rows in a range of its bytes, and returns the start of the first that is not.
   */
  int addPlain(PlainReader reader, int from, int to) {
    int timeField = mould.timeField();
    int at = from;
    while (at < to) {
      int end = reader.row(bytes, at, to);
      if (end < 0 || (timeField >= 0 && batch.isNull(timeField, batch.rows()))) {
        batch.dropRow();
        break;
      }
      if (timeField >= 0) {
        batch.setNumber(width, instant(batch.number(timeField, batch.rows())));
      }
      batch.endRow();
      endEntry(end);
      at = end;
    }
    return at;
  }

  private long instant(long cell) {
    if (timeType == DataType.Simple.TIMESTAMPTZ) {
      return cell;
    }
    long local = timeType == DataType.Simple.DATE ? cell * MICROS_A_DAY : cell;
    return fixedZone != null
        ? local - fixedZone.getTotalSeconds() * 1_000_000L
        : Moment.micros(
            LocalDateTime.ofInstant(Micros.instant(local), ZoneOffset.UTC), mould.zone());
  }

  /**
   * Adds any entry.
   *
   * @param end the position after it, if the piece has bytes
   */
  void add(Entry entry, Supplier<String> text, int end) {
    if (entry instanceof Entry.Row row && (isSurprised() || width == 0)) {
      meet(row, text);
    } else if (!isSurprised()) {
      @Nullable String[] values = new String[width];
      try {
        Reject reject = conversion.convert(entry, text, values, true);
        if (reject == null && mould.timeField() >= 0 && values[mould.timeField()] == null) {
          Entry.Row row = (Entry.Row) entry;
          String column = mould.fields().get(mould.timeField()).name();
          reject = new Reject(row.file(), row.line(), column, null, EventTime.MISSING, text.get());
        }
        if (reject == null) {
          store(values);
        } else {
          refusals.add(new Refusal(entries, reject));
        }
        endEntry(end);
      } catch (Conversion.Surprise e) {
        meet((Entry.Row) entry, text);
      }
    }
  }

  private void meet(Entry.Row row, Supplier<String> text) {
    strangers.add(new Stranger(row, text.get()));
    strangeValues += 1 + row.members().names().size();
  }

  private void store(@Nullable String[] values) {
    for (int column = 0; column < width; column++) {
      String text = values[column];
      DataType type = stored.get(column).type();
      if (text == null || type == DataType.Simple.VARCHAR) {
        PlainCells.setText(batch, column, text);
      } else {
        batch.setNumber(column, number(text, type));
      }
    }
    if (mould.timeField() >= 0) {
      int field = mould.timeField();
      batch.setNumber(
          width,
          timeType == DataType.Simple.VARCHAR
              ? micros(requireNonNull(values[field]), mould.zone())
              : instant(batch.number(field, batch.rows())));
    }
    batch.endRow();
  }

  private long number(String text, DataType type) {
    return switch (type) {
      case DataType.Simple.DATE -> Math.floorDiv(micros(text, ZoneOffset.UTC), MICROS_A_DAY);
      case DataType.Simple.TIMESTAMP -> micros(text, ZoneOffset.UTC);
      case DataType.Simple.TIMESTAMPTZ -> micros(text, mould.zone());
      case DataType.Decimal(int _, int scale) ->
          new BigDecimal(text).movePointRight(scale).longValueExact();
      default -> new BigDecimal(text).longValueExact();
    };
  }

  private static long micros(String text, ZoneId zone) {
    return requireNonNull(Moment.parse(text, true)).micros(zone);
  }

  private void endEntry(int end) {
    ends = entries == ends.length ? Arrays.copyOf(ends, 2 * entries) : ends;
    ends[entries++] = end;
  }

  boolean isSurprised() {
    return !strangers.isEmpty();
  }

  /** Whether it has as many strangers as a survey wants. */
  boolean hasSample() {
    return strangeValues >= Survey.SAMPLE_VALUES;
  }

  /** The row that was not foreseen, and some after it. */
  List<Stranger> strangers() {
    return strangers;
  }

  Mould mould() {
    return mould;
  }

  byte[] bytes() {
    return bytes;
  }

  int entries() {
    return entries;
  }

  /** The position after an entry. */
  int end(int entry) {
    return ends[entry];
  }

  ColumnBatch batch() {
    return batch;
  }

  /** The event time of one of the batch's rows. */
  long time(int row) {
    return batch.number(width, row);
  }

  List<Refusal> refusals() {
    return refusals;
  }
}
