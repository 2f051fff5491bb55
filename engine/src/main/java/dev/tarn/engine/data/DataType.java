package dev.tarn.engine.data;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.OptionalInt;

/** A DuckDB type. */
public sealed interface DataType {
  /** The type as DuckDB spells it, fit for a CAST. */
  String sql();

  /** A short spelling for people, such as {@code decimal(12,2)}. */
  default String label() {
    return switch (this) {
      case Simple simple -> Sql.fold(simple.name());
      case Decimal _, Other _ -> Sql.fold(sql());
      case ListOf list -> list.element().label() + "[]";
      case MapOf map -> "map(" + map.key().label() + ", " + map.value().label() + ")";
      case Struct struct ->
          struct.fields().stream()
              .map(field -> field.name() + " " + field.type().label())
              .collect(joining(", ", "struct(", ")"));
    };
  }

  default boolean isNumber() {
    return this instanceof Decimal || this == Simple.FLOAT || this == Simple.DOUBLE || isInteger();
  }

  default boolean isInteger() {
    return this instanceof Simple simple && simple.compareTo(Simple.UHUGEINT) <= 0;
  }

  /** Reads a type as DuckDB prints it. To read what a user typed, ask {@code Session.type}. */
  static DataType parse(String printed) {
    return new TypeReader(printed).read();
  }

  /** The types without arguments. The integers come first. */
  enum Simple implements DataType {
    TINYINT,
    SMALLINT,
    INTEGER,
    BIGINT,
    HUGEINT,
    UTINYINT,
    USMALLINT,
    UINTEGER,
    UBIGINT,
    UHUGEINT,
    FLOAT,
    DOUBLE,
    BOOLEAN,
    VARCHAR,
    JSON,
    BLOB,
    UUID,
    DATE,
    TIME,
    TIMETZ,
    TIMESTAMP_S,
    TIMESTAMP_MS,
    TIMESTAMP,
    TIMESTAMP_NS,
    TIMESTAMPTZ,
    INTERVAL;

    @Override
    public String sql() {
      return name();
    }
  }

  /** An exact number of {@code precision} digits, {@code scale} of them after the point. */
  record Decimal(int precision, int scale) implements DataType {
    @Override
    public String sql() {
      return "DECIMAL(" + precision + "," + scale + ")";
    }
  }

  /** A list; with a {@code size}, an array of exactly that length. */
  record ListOf(DataType element, OptionalInt size) implements DataType {
    public ListOf(DataType element) {
      this(element, OptionalInt.empty());
    }

    @Override
    public String sql() {
      return element.sql() + "[" + (size.isPresent() ? String.valueOf(size.getAsInt()) : "") + "]";
    }
  }

  /** A map. */
  record MapOf(DataType key, DataType value) implements DataType {
    @Override
    public String sql() {
      return "MAP(" + key.sql() + ", " + value.sql() + ")";
    }
  }

  /** A struct with named fields. */
  record Struct(List<Column> fields) implements DataType {
    public Struct {
      fields = List.copyOf(fields);
    }

    @Override
    public String sql() {
      return fields.stream()
          .map(field -> Sql.name(field.name()) + " " + field.type().sql())
          .collect(joining(", ", "STRUCT(", ")"));
    }
  }

  /** Any other type, such as an enum, a union, a variant or the type of a bare NULL. */
  record Other(String sql) implements DataType {}
}
