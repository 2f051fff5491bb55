package dev.tarn.engine.lake.branch;

import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Edit;
import dev.tarn.engine.problem.TarnException;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;

/**
 * Gives a table a new branch or tag where another stood when the transaction saw it. If that had no
 * snapshot, an empty one is made, since a ref must point to something.
 */
public record Fork(String name, boolean isBranch, String from) implements Edit {
  @Override
  public void applyTo(Draft draft) {
    if (draft.isOn(name)) {
      throw TarnException.invalid(
          "%s has a branch or tag %s already. Choose another name.".formatted(draft.name(), name));
    }
    long start =
        Draft.head(draft.hasMoved(from) ? draft.began() : draft.table(), from)
            .orElseGet(() -> empty(draft))
            .snapshotId();
    SnapshotRef.Builder ref =
        isBranch ? SnapshotRef.branchBuilder(start) : SnapshotRef.tagBuilder(start);
    draft.set(TableMetadata.buildFrom(draft.metadata()).setRef(name, ref.build()).build());
  }

  private Snapshot empty(Draft draft) {
    draft.requireBranch(from);
    return draft.commit(name, draft.metadata(), Table::newFastAppend);
  }
}
