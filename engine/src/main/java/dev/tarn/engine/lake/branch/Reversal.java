package dev.tarn.engine.lake.branch;

import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.schema.BranchDefinition;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Edit;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.TableName;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to put back the refs that a transaction moved.
 *
 * @param sentence what that transaction did
 * @param isRedo whether it was itself an undo
 */
record Reversal(String sentence, boolean isRedo, List<Step> steps, List<Catalog.RefSwap> refs)
    implements RefOperation.Undo {

  /** One table as it was found and as it was left. */
  record Step(TableName table, Optional<StoredTable> before, Optional<StoredTable> after)
      implements Edit {
    @Override
    public void applyTo(Draft draft) {
      if (before.isEmpty() || after.isEmpty()) {
        restoreTable(draft);
        return;
      }
      TableMetadata old = before.get().metadata();
      TableMetadata left = after.get().metadata();
      if (draft
          .table()
          .filter(now -> Objects.equals(now.metadata().uuid(), left.uuid()))
          .isEmpty()) {
        throw refusal("it has been dropped");
      }
      TableMetadata now = draft.metadata();
      boolean isRedefined = !definition(old).equals(definition(left));
      if (isRedefined && !definition(now).equals(definition(left))) {
        throw refusal("it has been altered");
      }
      Set<String> names = new TreeSet<>(old.refs().keySet());
      names.addAll(left.refs().keySet());
      names.addAll(now.refs().keySet());
      TableMetadata.Builder next =
          TableMetadata.buildFrom(
              isRedefined ? BranchDefinition.restore(Optional.of(old), now) : now);
      for (String name : names) {
        SnapshotRef ref = old.ref(name);
        boolean isChanged = !Objects.equals(ref, left.ref(name));
        // Whatever was committed since relies on the columns that main had by then.
        if ((isChanged || isRedefined) && !Objects.equals(now.ref(name), left.ref(name))) {
          throw refusal("its " + name + " has moved");
        }
        if (isChanged) {
          restore(next, name, ref, now);
        }
      }
      draft.set(next.build());
    }

    private void restore(
        TableMetadata.Builder next, String name, @Nullable SnapshotRef ref, TableMetadata now) {
      if (ref == null) {
        next.removeRef(name);
      } else if (now.snapshot(ref.snapshotId()) == null) {
        throw refusal("its snapshot " + ref.snapshotId() + " has expired");
      } else {
        next.setRef(name, ref);
      }
    }

    private void restoreTable(Draft draft) {
      if (!draft.table().map(StoredTable::entry).equals(after.map(StoredTable::entry))) {
        throw refusal("it has been written");
      }
      if (before
          .filter(old -> Files.notExists(old.io().real(old.entry().metadata())))
          .isPresent()) {
        throw refusal("its files have been deleted");
      }
      draft.point(before);
    }

    private static List<?> definition(TableMetadata table) {
      Map<String, String> properties = new HashMap<>(table.properties());
      properties.keySet().removeIf(key -> key.startsWith(Settings.INTERNAL));
      return List.of(
          table.currentSchemaId(), table.defaultSpecId(), table.defaultSortOrderId(), properties);
    }

    private TarnException refusal(String reason) {
      return TarnException.failed(
          "Cannot undo the change of %s, since %s in the meantime. No table was changed."
              .formatted(table, reason));
    }
  }
}
