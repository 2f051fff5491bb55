package dev.tarn.engine.lake;

import dev.tarn.engine.lake.branch.MergeEdit;
import dev.tarn.engine.lake.branch.RefOperations;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.RefOutcome;
import dev.tarn.engine.table.TableMerge;
import dev.tarn.engine.table.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Carries out one {@link RefOperation} in a transaction. */
final class RefTransaction implements RefOperations.Host {
  private final PinnedView view;
  private final Transaction transaction;
  private final Map<String, PinnedView> views = new HashMap<>();

  RefTransaction(PinnedView view, Transaction transaction) {
    this.view = view;
    this.transaction = transaction;
  }

  /** If it does not commit, a merge's conflicts are told and not thrown. */
  RefOutcome run(RefOperation operation, boolean commits) {
    RefOperations operations = stage(operation, commits);
    if (TableMerge.anyConflict(operations.merges())) {
      return new RefOutcome(
          operations.sentence(), List.of(), operations.merges(), Optional.empty());
    }
    if (commits) {
      transaction.commit();
    }
    RefOutcome outcome = transaction.outcome(operations.sentence());
    return new RefOutcome(
        outcome.sentence(),
        outcome.tables(),
        operations.merges(),
        outcome.undo().map(undo -> RefOperations.following(operation, undo)));
  }

  RefOperations stage(RefOperation operation, boolean refusesConflicts) {
    RefOperations operations = new RefOperations(this);
    operations.stage(operation);
    if (refusesConflicts && TableMerge.anyConflict(operations.merges())) {
      throw MergeEdit.refusal(operations.merges());
    }
    return operations;
  }

  @Override
  public List<LakeRef> refs() {
    return view.refs();
  }

  @Override
  public List<StoredTable> tables() {
    return view.allTables().stream().map(view::require).filter(view::isInLake).toList();
  }

  @Override
  public Optional<String> refOf(TableName table, String ref) {
    return views.computeIfAbsent(ref, view::on).refOf(table);
  }

  @Override
  public PendingTable pending(TableName table, boolean mustExist) {
    if (mustExist) {
      view.require(table);
    }
    return transaction.pending(table);
  }

  @Override
  public void swap(Catalog.RefSwap ref) {
    transaction.note(ref);
  }
}
