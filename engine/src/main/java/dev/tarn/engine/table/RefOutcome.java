package dev.tarn.engine.table;

import java.util.List;
import java.util.Optional;

/**
 * What a {@link RefOperation} has done, or would do.
 *
 * @param sentence in the present tense, so that it serves for both
 * @param tables those that change, as they are afterwards, seen from main. One that goes is left
 *     out, and so are all if there is a conflict.
 * @param merges for a merge, an entry for each table that it has something to bring to
 * @param undo empty for a preview, and if nothing changed
 */
public record RefOutcome(
    String sentence, List<TableInfo> tables, List<TableMerge> merges, Optional<RefOperation> undo) {
  /** Whether a previewed merge would be refused. */
  public boolean hasConflicts() {
    return TableMerge.anyConflict(merges);
  }
}
