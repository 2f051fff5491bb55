package dev.tarn.engine.lake;

import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.compact.Compaction;
import dev.tarn.engine.lake.compact.DeleteRewrite;
import dev.tarn.engine.lake.topic.TopicCleanup;
import dev.tarn.engine.lake.upkeep.Expiry;
import dev.tarn.engine.lake.upkeep.ManifestRewrite;
import dev.tarn.engine.lake.upkeep.OrphanRemoval;
import dev.tarn.engine.lake.upkeep.Sweep;
import dev.tarn.engine.lake.write.Chore;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.table.Maintenance;

/** Finds who does each kind of maintenance. */
final class Chores {
  private Chores() {}

  /** The branch that a request is for: the one it names, or else that of the view. */
  static String branch(Maintenance request, LakeView view) {
    if (request.isForAllBranches()) {
      view.requireMain("Expiring snapshots", "a table's branches share their past");
    }
    return request.branch().orElse(view.branch());
  }

  static Chore of(
      Maintenance request,
      String branch,
      PendingTable table,
      Catalog catalog,
      Warehouse warehouse) {
    return switch (request) {
      case Maintenance.Compact compact -> new Compaction(compact, table, branch);
      case Maintenance.RewriteDeletes deletes -> new DeleteRewrite(deletes, table, branch);
      case Maintenance.RewriteManifests manifests -> new ManifestRewrite(manifests, branch, table);
      case Maintenance.CleanTopic clean -> new TopicCleanup(clean, branch, table);
      case Maintenance.Expire expire ->
          new Expiry(expire, table, new Sweep(table, catalog, warehouse));
      case Maintenance.RemoveOrphans orphans ->
          new OrphanRemoval(orphans, table, new Sweep(table, catalog, warehouse));
    };
  }
}
