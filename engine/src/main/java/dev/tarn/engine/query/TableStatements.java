package dev.tarn.engine.query;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.sql.Located;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.Statement;
import dev.tarn.engine.sql.Target;
import dev.tarn.engine.table.Insertion;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Runs the statements that create, fill and drop tables. */
final class TableStatements {
  private TableStatements() {}

  static Outcome create(Statement.CreateTable create, Step step) {
    TableName table = create.definition().table();
    boolean exists = step.view().has(table);
    if (exists && create.ifExists() == Statement.IfExists.KEEP) {
      return new Outcome.Told(table + " exists already, and stays as it is.");
    }
    if (exists && create.ifExists() == Statement.IfExists.FAIL) {
      throw new SqlMistake(
          table + " exists already. Write CREATE OR REPLACE TABLE or CREATE TABLE IF NOT EXISTS.",
          create.name());
    }
    if (create.mustExist()) {
      step.describe(new Located<>(table, create.name()));
    }
    String done = (exists ? "Replaced " : "Created ") + table;
    if (create.query().isEmpty()) {
      step.transaction().create(create.definition());
      return new Outcome.Told(done + ".");
    }
    String query = step.query(create.query().get());
    List<Column> columns = step.session().describe(query);
    step.transaction().create(create.definition().withColumns(columns));
    long rows =
        step.transaction()
            .insert(
                new Insertion(table, step.view().branch(), false, origin(table, step)),
                columns,
                query);
    return new Outcome.Told(done + " with " + Counts.of(rows, "row") + ".");
  }

  static Outcome drop(Statement.DropTable drop, Step step) {
    TableName table = drop.table().value();
    if (!drop.mustExist() && !step.view().has(table)) {
      return new Outcome.Told("There is no table " + table + " to drop.");
    }
    Path files = Step.at(drop.table().span(), () -> step.transaction().drop(table));
    return new Outcome.Told(
        "Dropped %s. Its files stay in %s."
            .formatted(
                table, files.startsWith(step.folder()) ? step.folder().relativize(files) : files));
  }

  static Outcome insert(Statement.Insert insert, Step step) {
    Target target = insert.target();
    List<Column> columns = step.columns(target);
    String query = step.query(insert.query());
    List<Column> given = step.session().describe(query);
    List<String> names = destinations(insert, columns, given);
    List<Column> input =
        IntStream.range(0, given.size())
            .mapToObj(i -> new Column(names.get(i), given.get(i).type()))
            .toList();
    long rows =
        step.transaction()
            .insert(
                new Insertion(
                    target.table(),
                    target.named().orElse(step.view().branch()),
                    insert.overwrites(),
                    insert.overwrites() ? origin(target.table(), step) : Map.of()),
                input,
                "SELECT * FROM (%s) AS inserted(%s)".formatted(query, Sql.names(names)));
    return new Outcome.Told(
        insert.overwrites()
            ? "Overwrote %s with %s.".formatted(target, Counts.of(rows, "row"))
            : "Inserted %s into %s.".formatted(Counts.of(rows, "row"), target));
  }

  /** The summary of a snapshot that replaces a table's rows, perhaps by some of the same. */
  private static Map<String, String> origin(TableName table, Step step) {
    OptionalLong read = step.snapshotRead(table);
    return read.isEmpty()
        ? Map.of()
        : Map.of(SnapshotInfo.ROWS_FROM, Long.toString(read.getAsLong()));
  }

  /** The table's column for each of those {@code given} by the query. */
  static List<String> destinations(
      Statement.Insert insert, List<Column> columns, List<Column> given) {
    Span query = insert.query().span();
    List<Located<String>> wanted =
        insert.columns().isEmpty()
            ? (insert.byName() ? given : columns)
                .stream().map(column -> new Located<>(column.name(), query)).toList()
            : insert.columns();
    List<String> names = new ArrayList<>();
    for (Located<String> name : wanted) {
      Column column =
          Column.find(columns, name.value())
              .orElseThrow(
                  () ->
                      new SqlMistake(
                          "%s has no column %s.%s"
                              .formatted(
                                  insert.target().table(),
                                  name.value(),
                                  Spelling.hint(
                                      name.value(), columns.stream().map(Column::name).toList())),
                          name.span()));
      if (names.contains(column.name())) {
        throw new SqlMistake("The column " + column.name() + " is named twice.", name.span());
      }
      names.add(column.name());
    }
    if (names.size() != given.size()) {
      throw new SqlMistake(
          "Each row has %s, for %s: %s. List the columns to fill after the table's name, or write BY NAME."
              .formatted(
                  Counts.of(given.size(), "value"),
                  Counts.of(names.size(), "column"),
                  String.join(", ", names)),
          query);
    }
    return names;
  }
}
