package dev.tarn.plugins.standard.upkeep;

import static dev.tarn.plugins.standard.upkeep.Compact.MIN_INPUT_FILES;
import static dev.tarn.plugins.standard.upkeep.Compact.REWRITE_ALL;
import static dev.tarn.plugins.standard.upkeep.Compact.WHERE;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.TableName;

/** The {@code rewrite-deletes} node. */
public final class RewriteDeletes extends MaintenanceNode {
  public RewriteDeletes() {
    super(
        "rewrite-deletes",
        "Rewrite deletes",
        "Gathers each data file's position deletes in one file, and leaves the data files as they"
            + " are.",
        "scissors",
        WHERE,
        MIN_INPUT_FILES,
        REWRITE_ALL,
        BRANCH);
  }

  @Override
  Maintenance request(TableName table, NodeContext node) {
    return new Maintenance.RewriteDeletes(
        table,
        node.find(BRANCH),
        node.fileFilter(WHERE),
        Compact.options(node, MIN_INPUT_FILES, REWRITE_ALL));
  }

  @Override
  String details(Draft draft) {
    return draft.text(WHERE).isEmpty() ? "" : "where " + draft.text(WHERE);
  }
}
