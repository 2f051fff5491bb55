package dev.tarn.engine.query;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.sql.Statement;
import dev.tarn.engine.table.TableDetails;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the statements about what the lake holds. */
final class CatalogStatements {
  private CatalogStatements() {}

  static Outcome tables(Statement.ShowTables show, Step step) {
    return texts(
        step,
        List.of("namespace", "name"),
        step.view().tables().stream()
            .filter(table -> show.namespace().map(table.namespace()::equals).orElse(true))
            .map(table -> List.of(table.namespace(), table.name())));
  }

  static Outcome namespaces(Step step) {
    return texts(
        step,
        List.of("namespace"),
        step.view().tables().stream().map(table -> List.of(table.namespace())).distinct());
  }

  static Outcome definition(Statement.ShowCreate show, Step step) {
    TableDetails table = step.view().details(step.describe(show.table()).name());
    return texts(
        step, List.of("createtab_stmt"), Stream.of(List.of(new CreateStatement(table).text())));
  }

  private static Outcome texts(Step step, List<String> columns, Stream<List<String>> rows) {
    return new Outcome.Shown(
        Result.of(
            step.session(),
            columns.stream().map(name -> new Column(name, DataType.Simple.VARCHAR)).toList(),
            rows.map(row -> row.stream().map(Optional::of).toList()).toList()));
  }
}
