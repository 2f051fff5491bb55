package dev.tarn.engine.query;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.sql.ChangeStatement;
import dev.tarn.engine.sql.Statement;
import dev.tarn.engine.sql.Target;
import dev.tarn.engine.table.RowChange;
import java.util.List;

/** Runs DELETE, UPDATE and MERGE. */
final class ChangeStatements {
  private ChangeStatements() {}

  static Outcome run(Statement.Change statement, Step step) {
    Target target = statement.target();
    List<Column> columns =
        Step.at(target.span(), () -> step.view().scan(target.table(), target.version())).columns();
    RowChange change =
        new ChangeStatement(statement, columns, step.session(), step::bind)
            .bind(target.named().orElse(step.view().branch()));
    RowChange.Outcome done = step.transaction().changeRows(change);
    return new Outcome.Told(
        switch (change.command()) {
          case DELETE -> "Deleted %s from %s.".formatted(rows(done.deleted()), target);
          case UPDATE -> "Updated %s of %s.".formatted(rows(done.updated()), target);
          case MERGE ->
              "Merged into %s: inserted %s, updated %s and deleted %s."
                  .formatted(
                      target, rows(done.inserted()), rows(done.updated()), rows(done.deleted()));
        });
  }

  private static String rows(long count) {
    return Counts.of(count, "row");
  }
}
