package dev.tarn.engine.query;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.sql.ChangeStatement;
import dev.tarn.engine.sql.Statement;
import dev.tarn.engine.sql.Target;
import dev.tarn.engine.table.RowChange;

/** Runs DELETE, UPDATE and MERGE. */
final class ChangeStatements {
  private ChangeStatements() {}

  static Outcome run(Statement.Change statement, Step step) {
    Target target = statement.target();
    RowChange change = bind(statement, step);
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

  static RowChange bind(Statement.Change statement, Step step) {
    Target target = statement.target();
    return new ChangeStatement(statement, step.columns(target), step.session(), step::bind)
        .bind(target.named().orElse(step.view().branch()));
  }

  private static String rows(long count) {
    return Counts.of(count, "row");
  }
}
