package dev.tarn.engine.query;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.sql.Located;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.Statement;
import dev.tarn.engine.table.Insertion;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableName;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Runs the statements that create and drop tables. */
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
    if (!drop.mustExist() && !step.view().tables().contains(table)) {
      return new Outcome.Told("There is no table " + table + " to drop.");
    }
    Path files = Step.at(drop.table().span(), () -> step.transaction().drop(table));
    return new Outcome.Told(
        "Dropped %s. Its files stay in %s."
            .formatted(
                table, files.startsWith(step.folder()) ? step.folder().relativize(files) : files));
  }

  /** The summary of a snapshot that replaces a table's rows, perhaps by some of the same. */
  static Map<String, String> origin(TableName table, Step step) {
    OptionalLong read = step.snapshotRead(table);
    return read.isEmpty()
        ? Map.of()
        : Map.of(SnapshotInfo.ROWS_FROM, Long.toString(read.getAsLong()));
  }
}
