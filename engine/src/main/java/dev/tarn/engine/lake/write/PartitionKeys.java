package dev.tarn.engine.lake.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.schema.Constants;
import dev.tarn.engine.lake.schema.Conversion;
import dev.tarn.engine.lake.schema.Nested;
import dev.tarn.engine.lake.schema.PartitionTerm;
import dev.tarn.engine.lake.schema.TypeMapping;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortField;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * Iceberg's partition transforms in SQL. DuckDB splits rows by these keys and reports each file's
 * as text, so a key has a form whose text is exact: dates and times are counts since 1970, which no
 * time zone touches, and strings are hexadecimal, which no collation can merge.
 */
public final class PartitionKeys {
  private static final long MICROS_PER_HOUR = 3_600_000_000L;
  private static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;
  private static final int NANOS_PER_MICRO = 1000;
  private static final int HUGEINT_DIGITS = 39;

  private final PartitionSpec spec;
  private final String prefix = "tarn_" + UUID.randomUUID().toString().replace("-", "") + "_";

  public PartitionKeys(PartitionSpec spec) {
    this.spec = spec;
  }

  /** The names of the key columns, which no table has. */
  public List<String> names() {
    return IntStream.range(0, spec.fields().size()).mapToObj(i -> prefix + i).toList();
  }

  /** A select list that computes the keys from the table's columns. */
  public String selectList(Session session) {
    return IntStream.range(0, spec.fields().size())
        .mapToObj(i -> key(session, spec.fields().get(i)) + " AS " + prefix + i)
        .collect(joining(", "));
  }

  /** The partition that DuckDB's text for each key column stands for. */
  public StructLike partition(Map<?, ?> keys) {
    PartitionData partition = new PartitionData(spec.partitionType());
    for (int i = 0; i < partition.size(); i++) {
      if (keys.get(prefix + i) instanceof String text) {
        partition.set(i, parse(partition.getType(i), text));
      }
    }
    return partition;
  }

  private static Object parse(Type type, String text) {
    return switch (type.typeId()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case INTEGER, DATE -> Integer.valueOf(text);
      case FLOAT -> Float.valueOf(Constants.javaSpelling(text));
      case DOUBLE -> Double.valueOf(Constants.javaSpelling(text));
      case DECIMAL -> new BigDecimal(text);
      case STRING -> new String(HexFormat.of().parseHex(text), UTF_8);
      case BINARY -> ByteBuffer.wrap(HexFormat.of().parseHex(text));
      case UUID -> UUID.fromString(text);
      default -> Long.valueOf(text);
    };
  }

  private String key(Session session, PartitionField field) {
    return key(session, spec.schema(), PartitionTerm.of(field, spec.schema()), field.sourceId());
  }

  /** The list for an ORDER BY that follows a table's sort order; empty if it has none. */
  public static String orderBy(Session session, SortOrder order) {
    List<String> values = sortValues(session, order);
    List<SortField> fields = order.fields();
    return IntStream.range(0, fields.size())
        .mapToObj(
            i -> values.get(i) + " " + fields.get(i).direction() + " " + fields.get(i).nullOrder())
        .collect(joining(", "));
  }

  /** An expression for each of the values that a sort order compares. */
  public static List<String> sortValues(Session session, SortOrder order) {
    Schema schema = order.schema();
    List<String> keys = new ArrayList<>();
    for (SortField field : order.fields()) {
      int source = field.sourceId();
      String key =
          field.transform().isIdentity()
              ? reference(schema, TypeUtil.indexParents(schema.asStruct()), source)
              : key(
                  session,
                  schema,
                  PartitionTerm.of(field.transform(), schema.findColumnName(source)),
                  source);
      keys.add(key);
    }
    return keys;
  }

  private static String key(Session session, Schema schema, PartitionTerm term, int source) {
    Type type = schema.findType(source);
    String column = reference(schema, TypeUtil.indexParents(schema.asStruct()), source);
    String failure =
        Conversion.failure(
            "Cannot partition by " + term + ": the value ",
            column,
            " is outside the range of partitions. Replace or leave out such values before the"
                + " write.");
    String value = counted(type, column, failure);
    String micros =
        type instanceof Types.TimestampNanoType ? floorDivide(value, NANOS_PER_MICRO) : value;
    String days = type instanceof Types.DateType ? value : floorDivide(micros, MICROS_PER_DAY);
    String date = "make_date(CAST(" + days + " AS INTEGER))";
    return switch (term.kind()) {
      case IDENTITY -> exact(type, value);
      case YEAR -> "year(" + date + ") - 1970";
      case MONTH -> "(year(" + date + ") - 1970) * 12 + month(" + date + ") - 1";
      case DAY -> days;
      case HOUR -> within(column, floorDivide(micros, MICROS_PER_HOUR), Simple.INTEGER, failure);
      case BUCKET ->
          "(%s & %s) %% %s"
              .formatted(BucketHash.sql(session, type, micros), Integer.MAX_VALUE, term.argument());
      case TRUNCATE -> exact(type, truncate(type, value, term.argument(), failure));
      case VOID -> "CAST(NULL AS INTEGER)";
    };
  }

  private static String reference(Schema schema, Map<Integer, Integer> parents, int id) {
    String name = schema.findField(id).name();
    Integer parent = parents.get(id);
    return parent == null ? Sql.name(name) : Nested.field(reference(schema, parents, parent), name);
  }

  /** A date or a time as Iceberg counts it; any other value as it is. */
  private static String counted(Type type, String value, String failure) {
    return switch (type.typeId()) {
      case DATE -> finite(value, value + " - DATE '1970-01-01'", failure);
      case TIMESTAMP -> finite(value, "epoch_us(" + value + ")", failure);
      case TIMESTAMP_NANO -> finite(value, "epoch_ns(" + value + ")", failure);
      case TIME -> "epoch_us(" + value + ")";
      default -> value;
    };
  }

  private static String finite(String value, String count, String failure) {
    return "(CASE WHEN isinf(%s) THEN %s ELSE %s END)".formatted(value, failure, count);
  }

  private static String exact(Type type, String value) {
    return switch (type.typeId()) {
      case STRING -> "hex(encode(" + value + "))";
      case BINARY -> "hex(" + value + ")";
      // As numbers, -0.0 and 0.0 would be one partition.
      case FLOAT, DOUBLE -> "replace(CAST(" + value + " AS VARCHAR), '-nan', 'nan')";
      default -> value;
    };
  }

  private static String truncate(Type type, String value, int width, String failure) {
    return switch (type) {
      case Types.StringType _ -> "left(" + value + ", " + width + ")";
      case Types.BinaryType _ -> "array_slice(" + value + ", 1, " + width + ")";
      case Types.DecimalType decimal -> {
        // The width counts in units of the last digit.
        String unscaled = "CAST(replace(CAST(" + value + " AS VARCHAR), '.', '') AS HUGEINT)";
        String cut = floorDivide(unscaled, width) + " * " + width;
        String digits = "lpad(CAST(abs(%s) AS VARCHAR), %s, '0')".formatted(cut, HUGEINT_DIGITS);
        String text =
            "if(%s < 0, '-', '') || left(%s, %s) || '.' || right(%s, %s)"
                .formatted(
                    value, digits, HUGEINT_DIGITS - decimal.scale(), digits, decimal.scale());
        yield within(value, text, TypeMapping.toDuck(type), failure);
      }
      default -> {
        String wide =
            "CAST(" + value + (type instanceof Types.LongType ? " AS HUGEINT)" : " AS BIGINT)");
        yield within(
            value, floorDivide(wide, width) + " * " + width, TypeMapping.toDuck(type), failure);
      }
    };
  }

  /** Where Iceberg's own transform would overflow, readers would prune the row's file wrongly. */
  private static String within(String source, String key, DataType type, String failure) {
    return "CASE WHEN %s IS NOT NULL THEN coalesce(TRY_CAST(%s AS %s), %s) END"
        .formatted(source, key, type.sql(), failure);
  }

  /** DuckDB's own division rounds towards zero, which is wrong before 1970 and below zero. */
  private static String floorDivide(String value, long divisor) {
    return "(%1$s // %2$s - CAST(%1$s %% %2$s < 0 AS INTEGER))".formatted(value, divisor);
  }
}
