package dev.tarn.engine.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.TableScan;
import dev.tarn.engine.lake.Tables;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The table functions that read a table's history. Each takes the table's name first. */
enum HistoryFunction {
  TABLE_CHANGES(3, 3, "A, B), where A and B are snapshot ids, or branches or tags in quotes."),
  TABLE_DIFF(
      3,
      4,
      "A, B[, 'key, columns']), where A and B are snapshot ids, or branches or tags in quotes."),
  TABLE_HISTORY(
      1,
      3,
      "[version[, 'key, columns']]), where version is a snapshot id, or a branch or tag in"
          + " quotes."),
  TABLE_BLAME(1, 2, "[version]), where version is a snapshot id, or a branch or tag in quotes.");

  private final int fewest;
  private final int most;
  private final String usage;

  HistoryFunction(int fewest, int most, String usage) {
    this.fewest = fewest;
    this.most = most;
    this.usage = usage;
  }

  /** The one that a table in a syntax tree calls. */
  static Optional<HistoryFunction> of(JsonNode table) {
    String name = Sql.fold(table.path("function").path("function_name").asText());
    return Stream.of(values()).filter(function -> function.sqlName().equals(name)).findFirst();
  }

  String sqlName() {
    return Sql.fold(name());
  }

  boolean takes(int arguments) {
    return arguments >= fewest && arguments <= most;
  }

  String usage() {
    return "Write " + sqlName() + "('namespace.table', " + usage;
  }

  /** Takes the arguments after the table's name. */
  TableScan scan(Tables lake, TableName table, List<String> given, Cancellation cancellation) {
    return switch (this) {
      case TABLE_CHANGES -> lake.changes(table, version(given, 0), version(given, 1));
      case TABLE_DIFF ->
          lake.history(table).diffScan(version(given, 0), version(given, 1), key(given, 2));
      case TABLE_HISTORY ->
          lake.history(table).logScan(version(given, 0), key(given, 1), cancellation);
      case TABLE_BLAME -> lake.history(table).blameScan(version(given, 0), cancellation);
    };
  }

  private static TableVersion version(List<String> given, int place) {
    return place < given.size() ? new TableVersion.Named(given.get(place)) : TableVersion.CURRENT;
  }

  private static List<String> key(List<String> given, int place) {
    return place < given.size()
        ? Stream.of(given.get(place).split(",", -1)).map(String::strip).toList()
        : List.of();
  }
}
