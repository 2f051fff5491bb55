package dev.tarn.engine.stream.state;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.StateTable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns in which a state table's rows are stored. Their names have a prefix, so that none
 * hides DuckDB's {@code rowid}, and after them comes {@link #ID}.
 */
record Layout(StateTable.Shape shape) {
  /** A row's number. A copy of the row with the negative of it is a tombstone, which removes it. */
  static final String ID = Sql.name("tarn:id");

  private static final String PREFIX = "c ";

  /** The quoted name under which a column is stored. */
  static String stored(String column) {
    return Sql.name(PREFIX + column);
  }

  List<Column> columns() {
    return shape.columns().stream().map(Layout::stored).toList();
  }

  List<Column> key() {
    return shape.key().stream()
        .map(name -> stored(Column.find(shape.columns(), name).orElseThrow()))
        .toList();
  }

  String storedNames() {
    return Sql.names(Column.names(columns()));
  }

  String ownNames() {
    return Sql.names(Column.names(shape.columns()));
  }

  /** A select list that gives stored columns their own names. */
  String renamed() {
    return shape.columns().stream()
        .map(column -> stored(column.name()) + " AS " + Sql.name(column.name()))
        .collect(joining(", "));
  }

  /** The stored columns and the id. */
  List<Column> numbered() {
    return Stream.concat(
            columns().stream(), Stream.of(new Column("tarn:id", DataType.Simple.BIGINT)))
        .toList();
  }

  String noRows() {
    return Sql.noRows(numbered());
  }

  /** A select list for the stored columns from a file's, which may be fewer or narrower. */
  String readFrom(List<Column> saved) {
    return columns().stream()
        .map(
            column ->
                "CAST(%s AS %s) AS %s"
                    .formatted(
                        Column.find(saved, column.name()).isPresent()
                            ? Sql.name(column.name())
                            : "NULL",
                        column.type().sql(),
                        Sql.name(column.name())))
        .collect(joining(", "));
  }

  /** SQL for the number by which an index finds a key. */
  String hash() {
    return key().stream()
        .map(column -> "TRY_CAST(%s AS %s)".formatted(Sql.name(column.name()), column.type().sql()))
        .collect(joining(", ", "CAST(hash(", ") >> 33 AS INTEGER)"));
  }

  /** Keys as a relation named {@code wanted}, with the stored names. */
  String wanted(String keys) {
    return "(%s) AS wanted%s"
        .formatted(keys, key().isEmpty() ? "" : "(" + Sql.names(Column.names(key())) + ")");
  }

  /**
   * Those of a query's stored rows that have some keys.
   *
   * @param isNeverNull for each column of the keys; DuckDB skips row groups only for a plain {@code
   *     =}
   */
  String among(String rows, String keys, List<Boolean> isNeverNull) {
    List<Column> key = key();
    String same =
        IntStream.range(0, key.size())
            .mapToObj(
                i ->
                    " AND kept.%1$s %2$s wanted.%1$s"
                        .formatted(
                            Sql.name(key.get(i).name()),
                            isNeverNull.get(i) && isFlat(key.get(i).type())
                                ? "="
                                : "IS NOT DISTINCT FROM"))
            .collect(joining());
    return "SELECT kept.* FROM (%s) AS kept SEMI JOIN %s ON true%s"
        .formatted(rows, wanted(keys), same);
  }

  static boolean isFlat(DataType type) {
    return type instanceof DataType.Simple || type instanceof DataType.Decimal;
  }

  private static Column stored(Column column) {
    return new Column(PREFIX + column.name(), column.type());
  }
}
