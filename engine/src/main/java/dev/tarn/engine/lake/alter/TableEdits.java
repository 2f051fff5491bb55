package dev.tarn.engine.lake.alter;

import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.schema.NewTable;
import dev.tarn.engine.lake.write.Edit;
import dev.tarn.engine.table.TableDefinition;
import dev.tarn.engine.table.TableVersion;
import java.util.Optional;

/** Edits of a table as a whole. */
public final class TableEdits {
  private TableEdits() {}

  /** Creates a table, or replaces the one that the transaction has seen. */
  public static Edit create(TableDefinition definition) {
    return draft -> {
      if (draft.began().isEmpty() && draft.latest().isPresent()) {
        throw draft.conflict("created it", "Look at that table before you run again.");
      }
      draft.requireUnmoved(TableVersion.MAIN, "replacing the table");
      draft.requireSameDefinition();
      draft.set(
          NewTable.of(definition, draft.table().map(StoredTable::metadata), draft.io().location()));
    };
  }

  /** Takes a table out of the catalog, unless others have committed to it meanwhile. */
  public static Edit drop() {
    return draft -> {
      if (!draft.latest().map(StoredTable::entry).equals(draft.began().map(StoredTable::entry))) {
        throw draft.conflict("committed to it", "Look at the table before you run again.");
      }
      draft.point(Optional.empty());
    };
  }
}
