package dev.tarn.engine.lake.write;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.io.ParquetFooter;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/**
 * A data file's column statistics, from its Parquet footer, where bounds are exact bytes and not
 * text. A bound is given only if every row group that has values has one. DuckDB gives none for a
 * row group with a NaN, so that no engine skips such a file, wherever it sorts NaN.
 */
public final class FileMetrics {
  private final Schema schema;
  private final MetricsConfig config;
  private final Map<Integer, String> statisticsKeys = new HashMap<>();

  public FileMetrics(TableMetadata table) {
    this.schema = table.schema();
    this.config = MetricsConfig.from(table.properties(), schema, table.sortOrder());
    collectKeys("", schema.asStruct());
  }

  /** Whether {@link #of} needs DuckDB's statistics: only they count NaNs. */
  boolean countsNaNs() {
    return statisticsKeys.keySet().stream().map(schema::findType).anyMatch(FileMetrics::isFloating);
  }

  public Metrics of(List<ParquetFooter.Group> groups, Map<?, ?> duckStatistics) {
    Map<Integer, Long> sizes = new HashMap<>();
    Map<Integer, Long> values = new HashMap<>();
    Map<Integer, Long> nulls = new HashMap<>();
    Map<Integer, Long> nans = new HashMap<>();
    Map<Integer, ByteBuffer> lower = new HashMap<>();
    Map<Integer, ByteBuffer> upper = new HashMap<>();
    long rows = groups.stream().mapToLong(ParquetFooter.Group::rows).sum();
    for (int id : groups.getFirst().chunks().keySet()) {
      MetricsModes.MetricsMode mode = config.columnMode(id);
      if (mode instanceof MetricsModes.None) {
        continue;
      }
      List<ParquetFooter.Chunk> chunks =
          groups.stream().map(group -> requireNonNull(group.chunks().get(id))).toList();
      sizes.put(id, chunks.stream().mapToLong(ParquetFooter.Chunk::bytes).sum());
      String key = statisticsKeys.get(id);
      if (key == null || chunks.stream().anyMatch(chunk -> chunk.nulls().isEmpty())) {
        continue;
      }
      Type type = schema.findType(id);
      values.put(id, rows);
      nulls.put(id, chunks.stream().mapToLong(chunk -> chunk.nulls().orElseThrow()).sum());
      if (isFloating(type)
          && duckStatistics.get(key) instanceof Map<?, ?> column
          && column.get("nan_count") instanceof String count) {
        nans.put(id, Long.valueOf(count));
      }
      List<ParquetFooter.Chunk> filled =
          chunks.stream().filter(chunk -> chunk.nulls().orElseThrow() < chunk.values()).toList();
      if (!(mode instanceof MetricsModes.Counts)) {
        int length =
            mode instanceof MetricsModes.Truncate truncate ? truncate.length() : Integer.MAX_VALUE;
        bound(type, filled, Side.LOWER, length).ifPresent(bound -> lower.put(id, bound));
        bound(type, filled, Side.UPPER, length).ifPresent(bound -> upper.put(id, bound));
      }
    }
    // Some readers take one bound as a promise of the other.
    lower.keySet().retainAll(upper.keySet());
    upper.keySet().retainAll(lower.keySet());
    return new Metrics(rows, sizes, values, nulls, nans, lower, upper);
  }

  /** DuckDB's statistics, as far as they matter here, for a file that holds no NaN. */
  Map<?, ?> noNaNs() {
    Map<String, Map<String, String>> columns = new HashMap<>();
    statisticsKeys.values().forEach(key -> columns.put(key, Map.of("nan_count", "0")));
    return columns;
  }

  private enum Side {
    LOWER,
    UPPER
  }

  private static Optional<ByteBuffer> bound(
      Type type, List<ParquetFooter.Chunk> chunks, Side side, int length) {
    // Iceberg's Java library orders UUIDs as signed numbers, and the specification as bytes.
    if (type instanceof Types.UUIDType) {
      return Optional.empty();
    }
    List<Object> candidates = new ArrayList<>();
    for (ParquetFooter.Chunk chunk : chunks) {
      Optional<ByteBuffer> bytes = side == Side.LOWER ? chunk.lower() : chunk.upper();
      if (bytes.isEmpty()) {
        return Optional.empty();
      }
      candidates.add(decode(type, bytes.get()));
    }
    Comparator<Object> order = Comparators.forType(type.asPrimitiveType());
    return candidates.stream()
        .min(side == Side.LOWER ? order : order.reversed())
        .map(value -> loosened(value, side, length))
        .map(value -> Conversions.toByteBuffer(type, value));
  }

  /** Parquet stores single values as Iceberg does, except decimals of up to 18 digits. */
  private static Object decode(Type type, ByteBuffer bytes) {
    if (type instanceof Types.DecimalType decimal && bytes.remaining() <= Long.BYTES) {
      long unscaled = Conversions.<Long>fromByteBuffer(Types.LongType.get(), bytes);
      return BigDecimal.valueOf(unscaled, decimal.scale());
    }
    return Conversions.fromByteBuffer(type, bytes);
  }

  /** Shortens long values, and covers both zeros, which DuckDB does not tell apart. */
  private static @Nullable Object loosened(Object value, Side side, int length) {
    boolean lower = side == Side.LOWER;
    return switch (value) {
      case CharSequence text ->
          lower
              ? UnicodeUtil.truncateStringMin(text.toString(), length)
              : UnicodeUtil.truncateStringMax(text.toString(), length);
      case ByteBuffer bytes ->
          lower
              ? BinaryUtil.truncateBinaryMin(bytes, length)
              : BinaryUtil.truncateBinaryMax(bytes, length);
      case Float number when number == 0 -> Float.valueOf(lower ? -0f : 0f);
      case Double number when number == 0 -> Double.valueOf(lower ? -0d : 0d);
      default -> value;
    };
  }

  /** Notes DuckDB's name for each field that has one value in a row. */
  private void collectKeys(String prefix, Types.StructType struct) {
    for (NestedField field : struct.fields()) {
      String key = prefix + Sql.name(field.name());
      if (field.type().isStructType()) {
        collectKeys(key + ".", field.type().asStructType());
      } else if (field.type().isPrimitiveType()) {
        statisticsKeys.put(field.fieldId(), key);
      }
    }
  }

  private static boolean isFloating(Type type) {
    return type instanceof Types.FloatType || type instanceof Types.DoubleType;
  }
}
