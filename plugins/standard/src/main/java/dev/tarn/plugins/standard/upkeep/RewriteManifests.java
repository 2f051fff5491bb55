package dev.tarn.plugins.standard.upkeep;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.TableName;
import java.util.OptionalInt;

/** The {@code rewrite-manifests} node. */
public final class RewriteManifests extends MaintenanceNode {
  public RewriteManifests() {
    super(
        "rewrite-manifests",
        "Rewrite manifests",
        "Lists a table's files in as few manifests as will do, so that queries are planned sooner.",
        "list",
        BRANCH);
  }

  @Override
  Maintenance request(TableName table, NodeContext node) {
    return new Maintenance.RewriteManifests(table, node.find(BRANCH), OptionalInt.empty());
  }

  @Override
  String details(Draft draft) {
    return draft.text(BRANCH).isEmpty() ? "manifests" : "on " + draft.text(BRANCH);
  }
}
