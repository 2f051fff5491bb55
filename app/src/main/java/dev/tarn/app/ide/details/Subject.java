package dev.tarn.app.ide.details;

import dev.tarn.app.ide.prompt.Proposal;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.table.TableDetails;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;

/**
 * What an action is about.
 *
 * @param workspace on the branch that was checked out when the action began
 * @param picked the name of the column, partition field, property or ref to start with, or empty
 */
record Subject(Workspace workspace, TableDetails details, String picked) {
  TableInfo info() {
    return details.info();
  }

  TableName table() {
    return info().name();
  }

  /** The same table on main, from where its branches and tags are managed. */
  Subject onMain() {
    return new Subject(workspace.on(TableVersion.MAIN), details, picked);
  }

  /** Proposes what {@code ALTER TABLE} does with that clause. */
  Proposal alter(String clause, String consequence, Cancellation cancellation) {
    String sql = "ALTER TABLE " + SqlText.spell(table()) + " " + clause;
    return SqlProposal.of(workspace, sql, consequence, cancellation);
  }
}
