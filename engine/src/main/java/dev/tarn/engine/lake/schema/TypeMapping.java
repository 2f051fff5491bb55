package dev.tarn.engine.lake.schema;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.problem.TarnException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Which Iceberg type holds a DuckDB type, and the reverse. */
public final class TypeMapping {
  static final int MAX_PRECISION = 38;

  private TypeMapping() {}

  public static List<Column> columns(Types.StructType struct) {
    return struct.fields().stream()
        .map(field -> new Column(field.name(), toDuck(field.type())))
        .toList();
  }

  /** The type in which DuckDB reads an Iceberg type. */
  public static DataType toDuck(Type type) {
    return switch (type.typeId()) {
      case BOOLEAN -> Simple.BOOLEAN;
      case INTEGER -> Simple.INTEGER;
      case LONG -> Simple.BIGINT;
      case FLOAT -> Simple.FLOAT;
      case DOUBLE -> Simple.DOUBLE;
      case DATE -> Simple.DATE;
      case TIME -> Simple.TIME;
      case TIMESTAMP -> hasZone(type) ? Simple.TIMESTAMPTZ : Simple.TIMESTAMP;
      case TIMESTAMP_NANO ->
          hasZone(type) ? new DataType.Other("TIMESTAMPTZ_NS") : Simple.TIMESTAMP_NS;
      case STRING, UNKNOWN -> Simple.VARCHAR;
      case UUID -> Simple.UUID;
      case FIXED, BINARY -> Simple.BLOB;
      case DECIMAL -> {
        Types.DecimalType decimal = (Types.DecimalType) type;
        yield new DataType.Decimal(decimal.precision(), decimal.scale());
      }
      case STRUCT -> new DataType.Struct(columns(type.asStructType()));
      case LIST -> new DataType.ListOf(toDuck(type.asListType().elementType()));
      case MAP ->
          new DataType.MapOf(
              toDuck(type.asMapType().keyType()), toDuck(type.asMapType().valueType()));
      case VARIANT -> new DataType.Other("VARIANT");
      case GEOMETRY, GEOGRAPHY -> new DataType.Other("GEOMETRY");
    };
  }

  /** Whether a type is that of instants. */
  public static boolean hasZone(Type type) {
    return type.equals(Types.TimestampType.withZone())
        || type.equals(Types.TimestampNanoType.withZone());
  }

  /** The Iceberg type for a new column of a type that is not nested, if there is one. */
  static Optional<Type> toIceberg(DataType type, int formatVersion) {
    return switch (type) {
      case Simple simple -> Optional.ofNullable(toIceberg(simple, formatVersion));
      case DataType.Decimal decimal ->
          Optional.of(Types.DecimalType.of(decimal.precision(), decimal.scale()));
      case DataType.Other other when isNull(other) || isText(other) ->
          Optional.of(Types.StringType.get());
      case DataType.Other other ->
          Optional.ofNullable(
              switch (other.sql()) {
                case "TIME_NS" -> Types.TimeType.get();
                case "TIMESTAMPTZ_NS" ->
                    formatVersion < 3
                        ? Types.TimestampType.withZone()
                        : Types.TimestampNanoType.withZone();

                default -> null;
              });
      case DataType.Struct _, DataType.ListOf _, DataType.MapOf _ -> Optional.empty();
    };
  }

  private static @Nullable Type toIceberg(Simple type, int formatVersion) {
    return switch (type) {
      case TINYINT, SMALLINT, INTEGER, UTINYINT, USMALLINT -> Types.IntegerType.get();
      case BIGINT, UINTEGER -> Types.LongType.get();
      case UBIGINT -> Types.DecimalType.of(20, 0);
      case HUGEINT, UHUGEINT -> Types.DecimalType.of(MAX_PRECISION, 0);
      case FLOAT -> Types.FloatType.get();
      case DOUBLE -> Types.DoubleType.get();
      case BOOLEAN -> Types.BooleanType.get();
      case VARCHAR, JSON -> Types.StringType.get();
      case BLOB -> Types.BinaryType.get();
      case UUID -> Types.UUIDType.get();
      case DATE -> Types.DateType.get();
      case TIME -> Types.TimeType.get();
      case TIMESTAMP_S, TIMESTAMP_MS, TIMESTAMP -> Types.TimestampType.withoutZone();
      case TIMESTAMP_NS ->
          formatVersion < 3
              ? Types.TimestampType.withoutZone()
              : Types.TimestampNanoType.withoutZone();
      case TIMESTAMPTZ -> Types.TimestampType.withZone();
      case TIMETZ, INTERVAL -> null;
    };
  }

  /** The error for a column of a type that has no Iceberg type. */
  static TarnException unsupported(String column, DataType type) {
    String remedy;
    if (type == Simple.INTERVAL) {
      remedy = "Store its seconds, with epoch(...), or cast it to varchar.";
    } else if (type == Simple.TIMETZ) {
      remedy = "Cast it to time or varchar.";
    } else if (type.sql().startsWith("TUPLE")) {
      remedy = "Name its fields, as in {'a': 1, 'b': 2}.";
    } else {
      remedy = "Cast it to varchar or json.";
    }
    return TarnException.invalid(
        "Column %s is of type %s, which a table cannot hold. %s"
            .formatted(column, type.label(), remedy));
  }

  /** Whether this is the type of a bare NULL. */
  static boolean isNull(DataType type) {
    return type instanceof DataType.Other(String sql) && sql.equals("\"NULL\"");
  }

  static boolean isText(DataType type) {
    return type == Simple.VARCHAR
        || type == Simple.JSON
        || (type instanceof DataType.Other(String sql) && sql.startsWith("ENUM("));
  }
}
