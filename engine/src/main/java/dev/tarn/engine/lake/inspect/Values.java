package dev.tarn.engine.lake.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.table.ColumnStatistics.Bound;
import dev.tarn.engine.table.Manifest;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/** Partition values and bounds, as people read them. */
final class Values {
  private Values() {}

  static Optional<String> partition(PartitionSpec spec, int field, @Nullable Object value) {
    Type type = spec.partitionType().fields().get(field).type();
    return Optional.ofNullable(value)
        .map(it -> text(spec.fields().get(field).transform(), type, it));
  }

  static Manifest.Range range(
      PartitionSpec spec, int field, ManifestFile.PartitionFieldSummary summary) {
    Type type = spec.partitionType().fields().get(field).type();
    return new Manifest.Range(
        spec.fields().get(field).name(),
        partition(spec, field, decode(type, summary.lowerBound()).orElse(null)),
        partition(spec, field, decode(type, summary.upperBound()).orElse(null)),
        summary.containsNull());
  }

  static Optional<Bound> bound(Type type, @Nullable ByteBuffer bytes) {
    return decode(type, bytes)
        .map(value -> new Bound(text(Transforms.identity(), type, value), position(value)));
  }

  /** Empty also for a date's bound in a column that has become a timestamp since. */
  private static Optional<Object> decode(Type type, @Nullable ByteBuffer bytes) {
    boolean isMoment =
        type.typeId() == Type.TypeID.TIMESTAMP || type.typeId() == Type.TypeID.TIMESTAMP_NANO;
    return bytes == null || !type.isPrimitiveType() || (isMoment && bytes.remaining() < Long.BYTES)
        ? Optional.empty()
        : Optional.ofNullable(Conversions.fromByteBuffer(type, bytes));
  }

  @SuppressWarnings("unchecked") // The value is of the transform's result type.
  private static String text(Transform<?, ?> transform, Type type, Object value) {
    return switch (value) {
      case CharSequence text -> text.toString();
      case BigDecimal number -> number.toPlainString();
      case ByteBuffer bytes -> HexFormat.of().formatHex(ByteBuffers.toByteArray(bytes));
      default -> ((Transform<?, Object>) transform).toHumanString(type, value).replace('T', ' ');
    };
  }

  static double position(Object value) {
    return switch (value) {
      case Number number -> number.doubleValue();
      case Boolean truth -> truth ? 1 : 0;
      case ByteBuffer bytes -> position(ByteBuffers.toByteArray(bytes));
      default -> position(value.toString().getBytes(UTF_8));
    };
  }

  private static double position(byte[] bytes) {
    return (double) (ByteBuffer.wrap(Arrays.copyOf(bytes, Long.BYTES)).getLong() >>> 1);
  }
}
