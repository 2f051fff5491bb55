package dev.tarn.plugins.standard.transform;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import java.util.List;
import java.util.Optional;

/**
 * Columns that are stacked into one. DuckDB gives numbers of several types a common one, and rounds
 * those that do not fit it without a word.
 */
final class MixedNumbers {
  private final Optional<DataType> common;

  MixedNumbers(List<Column> stacked, Session session) {
    List<DataType> types = stacked.stream().map(Column::type).distinct().toList();
    if (types.stream().filter(MixedNumbers::holdsNumbers).count() < 2) {
      common = Optional.empty();
    } else {
      String union =
          types.stream()
              .map(type -> Sql.noRows(List.of(new Column("value", type))))
              .collect(joining(" UNION ALL "));
      common = Optional.of(session.describe(union).getFirst().type());
    }
  }

  /**
   * One of the columns as an expression that fails on a value that would be rounded, if any can.
   */
  Optional<String> checked(Column column) {
    return common
        .filter(type -> mayRound(innermost(column.type()), innermost(type)))
        .map(type -> checked(column, type));
  }

  private static String checked(Column column, DataType common) {
    String value = Sql.name(column.name());
    String converted = "CAST(" + value + " AS " + common.sql() + ")";
    String comesBack = " AS " + column.type().sql() + ") IS NOT DISTINCT FROM " + value;
    // No double is exactly 0.1, but one that prints as 0.1 has lost nothing.
    return "CASE WHEN TRY_CAST(%s%s OR TRY_CAST(CAST(%s AS VARCHAR)%s THEN %s ELSE error(concat(%s, %s, %s)) END"
        .formatted(
            converted,
            comesBack,
            converted,
            comesBack,
            value,
            Sql.text(column.name() + " has the value "),
            "CAST(" + value + " AS VARCHAR)",
            Sql.text(
                ", which would be rounded to share the type "
                    + common.label()
                    + " with the others. Cast the columns to one type first."));
  }

  private static boolean mayRound(DataType own, DataType common) {
    if (common instanceof DataType.Decimal to) {
      return own instanceof DataType.Decimal from && to.scale() < from.scale();
    }
    return (own.isInteger() || own instanceof DataType.Decimal)
        && (common == DataType.Simple.FLOAT || common == DataType.Simple.DOUBLE);
  }

  private static boolean holdsNumbers(DataType type) {
    return innermost(type).isNumber();
  }

  private static DataType innermost(DataType type) {
    return type instanceof DataType.ListOf list ? innermost(list.element()) : type;
  }
}
