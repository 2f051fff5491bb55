package dev.tarn.engine.lake.schema;

import dev.tarn.engine.data.Sql;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.jspecify.annotations.Nullable;

/** Single values, between DuckDB's text and the Java objects that Iceberg uses. */
public final class Constants {
  private Constants() {}

  /**
   * Reads a value as DuckDB prints it, to compare with bounds. Empty where that is not safe: for
   * infinite dates and years outside 1 to 9999, and for UUIDs, which engines order differently.
   */
  public static Optional<Object> parse(Type type, String text) {
    String iso = text.replace(' ', 'T');
    try {
      return Optional.ofNullable(
          switch (type.typeId()) {
            case BOOLEAN -> Boolean.valueOf(text);
            case INTEGER -> Integer.valueOf(text);
            case LONG -> Long.valueOf(text);
            case FLOAT -> Double.valueOf(Float.parseFloat(javaSpelling(text)));
            case DOUBLE -> Double.valueOf(javaSpelling(text));
            case DECIMAL -> new BigDecimal(text).setScale(((Types.DecimalType) type).scale());
            case STRING -> text;
            case DATE -> DateTimeUtil.isoDateToDays(text);
            case TIME -> DateTimeUtil.isoTimeToMicros(text);
            case TIMESTAMP ->
                TypeMapping.hasZone(type)
                    ? DateTimeUtil.microsFromTimestamptz(OffsetDateTime.parse(iso))
                    : DateTimeUtil.isoTimestampToMicros(iso);
            default -> null;
          });
    } catch (NumberFormatException | ArithmeticException | DateTimeException unusual) {
      return Optional.empty();
    }
  }

  /** A float or a double that DuckDB printed, as Java reads it. */
  public static String javaSpelling(String number) {
    return number.replace("inf", "Infinity").replace("nan", "NaN");
  }

  /** SQL for a single value in Iceberg's internal form, which a cast to its type makes exact. */
  public static String sql(Type type, @Nullable Object value) {
    if (value == null) {
      return "NULL";
    }
    return switch (type.typeId()) {
      case BOOLEAN, INTEGER, LONG -> value.toString();
      case DECIMAL -> Sql.text(((BigDecimal) value).toPlainString());
      case DATE -> "make_date(" + value + ")";
      case TIME -> Sql.text(DateTimeUtil.microsToIsoTime((Long) value));
      case TIMESTAMP ->
          (TypeMapping.hasZone(type) ? "make_timestamptz(" : "make_timestamp(") + value + ")";
      case TIMESTAMP_NANO ->
          Sql.text(
              DateTimeUtil.nanosToIsoTimestamp((Long) value)
                  + (TypeMapping.hasZone(type) ? "Z" : ""));
      case FIXED, BINARY ->
          "unhex('" + HexFormat.of().formatHex(ByteBuffers.toByteArray((ByteBuffer) value)) + "')";
      default -> Sql.text(value.toString());
    };
  }
}
