package dev.tarn.engine.lake.alter;

import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Edit;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.TableVersion;

/** Moves a table's branches and tags. */
public record RefEdit(RefChange change) implements Edit {
  @Override
  public void applyTo(Draft draft) {
    switch (change) {
      case RefChange.RollBack(long snapshot) -> {
        draft.requireUnmoved(TableVersion.MAIN, "a rollback");
        draft.update(table -> table.manageSnapshots().rollbackTo(snapshot).commit());
      }
    }
  }
}
