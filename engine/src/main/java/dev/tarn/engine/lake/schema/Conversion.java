package dev.tarn.engine.lake.schema;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/**
 * SQL that turns a write's columns into the table's. Where a type could lose something, each value
 * is checked, and the first that would be hurt stops the query with its column and value.
 */
public final class Conversion {
  private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
  private static final String CLOCK = "\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,6}0*)?)?";
  private static final String OFFSET = "( ?(Z|[+-]\\d\\d(:?\\d\\d)?))?";

  private final TableName table;
  private final boolean assigns;

  /** The kinds of types among which a value may survive a cast. */
  private enum Family {
    NUMBER,
    MOMENT,
    TIME,
    TEXT,
    BOOLEAN,
    UUID,
    BINARY,
    NONE
  }

  private Conversion(TableName table, boolean assigns) {
    this.table = table;
    this.assigns = assigns;
  }

  /**
   * A select list that gives the columns of {@code schema}, from those of {@code input} by name.
   *
   * @throws TarnException if a column cannot fit whatever its values
   */
  public static String selectList(TableName table, Schema schema, List<Column> input) {
    return new Conversion(table, false).columns(schema, input);
  }

  /** As {@link #selectList}, but numbers are rounded to fit a column that is not of integers. */
  static String assignments(TableName table, Schema schema, List<Column> input) {
    return new Conversion(table, true).columns(schema, input);
  }

  /** One value for the field at {@code path}, converted as by {@link #assignments}. */
  public static String given(
      TableName table, String path, NestedField field, DataType from, String value) {
    return new Conversion(table, true).field(path, field, from, value);
  }

  /** The value of the field at {@code path} in a new row that gives it none. */
  public static String absent(TableName table, String path, NestedField field) {
    return new Conversion(table, true).fallback(path, field);
  }

  private String columns(Schema schema, List<Column> input) {
    return schema.columns().stream()
        .map(field -> member("", field, input, Sql::name) + " AS " + Sql.name(field.name()))
        .collect(joining(", "));
  }

  /** SQL that stops the query with a message that has a value in its middle. */
  public static String failure(String before, String value, String after) {
    return "error(%s || left(CAST(%s AS VARCHAR), 100) || %s)"
        .formatted(Sql.text(before), value, Sql.text(after));
  }

  private String member(
      String prefix, NestedField field, List<Column> input, UnaryOperator<String> reference) {
    String path = prefix + field.name();
    Optional<Column> column = Column.find(input, field.name());
    if (column.isPresent()) {
      return field(path, field, column.get().type(), reference.apply(column.get().name()));
    }
    return fallback(path, field);
  }

  private String fallback(String path, NestedField field) {
    if (field.isRequired() && field.writeDefault() == null) {
      throw TarnException.invalid(
          "Column %s of %s is required, but the input lacks it.".formatted(path, table));
    }
    return cast(Constants.sql(field.type(), field.writeDefault()), writable(path, field.type()));
  }

  private String field(String path, NestedField field, DataType from, String value) {
    String converted = convert(path, field.type(), from, value);
    if (field.isOptional()) {
      return converted;
    }
    return "CASE WHEN %s IS NULL THEN error(%s) ELSE %s END"
        .formatted(
            value,
            Sql.text(
                "Column %s of %s is required, but a row has NULL there.".formatted(path, table)),
            converted);
  }

  private String convert(String path, Type type, DataType from, String value) {
    DataType to = writable(path, type);
    if (from.equals(to) && !needsLook(type)) {
      return value;
    }
    if (TypeMapping.isNull(from)) {
      return cast("NULL", to);
    }
    if (type instanceof Types.StructType struct && from instanceof DataType.Struct source) {
      for (Column given : source.fields()) {
        if (assigns && struct.caseInsensitiveField(given.name()) == null) {
          throw TarnException.invalid(
              "Column %s of %s has no field %s.".formatted(path, table, given.name()));
        }
      }
      return Nested.struct(
          value,
          struct,
          field -> member(path + ".", field, source.fields(), name -> Nested.field(value, name)));
    }
    if (type instanceof Types.ListType list && from instanceof DataType.ListOf source) {
      return Nested.list(value, list, part(path, list.fields().getFirst(), source.element()));
    }
    if (type instanceof Types.MapType map && from instanceof DataType.MapOf source) {
      return Nested.map(
          value,
          map,
          part(path, map.fields().getFirst().asOptional(), source.key()),
          part(path, map.fields().getLast(), source.value()));
    }
    if (to == Simple.VARCHAR && family(from) != Family.BINARY && family(from) != Family.NONE) {
      return cast(value, to);
    }
    String converted = "TRY_CAST(" + value + " AS " + to.sql() + ")";
    String unhurt;
    if (TypeMapping.isText(from)) {
      String text = cast(value, Simple.VARCHAR);
      converted =
          type.isNestedType() ? cast("NULL", to) : "TRY_CAST(" + text + " AS " + to.sql() + ")";
      unhurt = converted + " IS NOT NULL AND " + isSpelling(text, converted, to);
    } else if (assigns && from.isNumber() && to.isNumber() && !to.isInteger()) {
      unhurt = converted + " IS NOT NULL";
    } else if (family(from) == family(to) && family(to) != Family.NONE) {
      unhurt = "TRY_CAST(%s AS %s) = %s".formatted(converted, from.sql(), value);
    } else {
      throw TarnException.invalid(
          ("Column %s of %s is of type %s, and the input's is %s. Cast or rename it, or overwrite"
                  + " the table to replace its columns.")
              .formatted(path, table, to.label(), from.label()));
    }
    if (to == Simple.TIME) {
      // DuckDB has a time 24:00:00, which other readers reject.
      unhurt += " AND " + converted + " < TIME '24:00:00'";
    }
    return "CASE WHEN %s IS NULL OR (%s) THEN %s ELSE %s END"
        .formatted(
            value,
            unhurt,
            converted,
            failure(
                "Column %s of %s is of type %s, which cannot hold the value "
                    .formatted(path, table, to.label()),
                value,
                " exactly. Round, cast or leave out such values before the write."));
  }

  private UnaryOperator<String> part(String path, NestedField field, DataType from) {
    return value -> field(path + "." + field.name(), field, from, value);
  }

  /** Whether values can be unfit even though they have the right DuckDB type. */
  private static boolean needsLook(Type type) {
    if (type.isMapType()) {
      Types.MapType map = type.asMapType();
      return map.isValueRequired() || needsLook(map.keyType()) || needsLook(map.valueType());
    }
    return type.isNestedType()
        ? type.asNestedType().fields().stream()
            .anyMatch(field -> field.isRequired() || needsLook(field.type()))
        : type instanceof Types.TimeType;
  }

  private DataType writable(String path, Type type) {
    if (type.isNestedType()) {
      type.asNestedType()
          .fields()
          .forEach(field -> writable(path + "." + field.name(), field.type()));
    } else if (type instanceof Types.FixedType || family(TypeMapping.toDuck(type)) == Family.NONE) {
      throw TarnException.invalid(
          "Column %s of %s is of type %s, which Tarn cannot write.".formatted(path, table, type));
    }
    return TypeMapping.toDuck(type);
  }

  /** A condition that {@code text} says no more than its {@code converted} value does. */
  private static String isSpelling(String text, String converted, DataType type) {
    String printed = cast(converted, Simple.VARCHAR);
    return switch (family(type)) {
      case NUMBER -> withoutTrailingZeros(text) + " = " + withoutTrailingZeros(printed);
      case BOOLEAN, UUID -> "lower(" + text + ") = " + printed;
      case TIME -> matches(text, CLOCK);
      case MOMENT -> {
        String zone = type == Simple.TIMESTAMPTZ ? OFFSET : "";
        String pattern = type == Simple.DATE ? DAY : DAY + "([T ]" + CLOCK + zone + ")?";
        yield "(" + text + " = " + printed + " OR " + matches(text, pattern) + ")";
      }
      case TEXT, BINARY -> text + " = " + printed;
      case NONE -> "false";
    };
  }

  private static String withoutTrailingZeros(String number) {
    return "regexp_replace(" + number + ", '(\\.\\d*[1-9])0+$|\\.0+$', '\\1')";
  }

  private static String matches(String text, String pattern) {
    return "regexp_full_match(" + text + ", " + Sql.text(pattern) + ")";
  }

  private static Family family(DataType type) {
    return TypeMapping.toIceberg(type, 2)
        .map(
            iceberg ->
                switch (iceberg.typeId()) {
                  case INTEGER, LONG, FLOAT, DOUBLE, DECIMAL -> Family.NUMBER;
                  case DATE, TIMESTAMP -> Family.MOMENT;
                  case TIME -> Family.TIME;
                  case STRING -> Family.TEXT;
                  case BOOLEAN -> Family.BOOLEAN;
                  case UUID -> Family.UUID;
                  default -> Family.BINARY;
                })
        .orElse(Family.NONE);
  }

  private static String cast(String value, DataType type) {
    return "CAST(" + value + " AS " + type.sql() + ")";
  }
}
