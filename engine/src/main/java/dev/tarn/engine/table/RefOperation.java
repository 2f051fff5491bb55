package dev.tarn.engine.table;

import dev.tarn.engine.problem.TarnException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Something done to branches and tags, in one transaction. It can be previewed, and undone. */
public sealed interface RefOperation {
  /**
   * Makes a branch or a tag of the whole lake.
   *
   * @param from the branch or tag at which it starts
   */
  record Create(String name, boolean isBranch, String from) implements RefOperation {}

  /** Makes a branch or a tag of the whole lake at given snapshots. Other tables are not on it. */
  record CreateAt(String name, boolean isBranch, Map<TableName, Long> snapshots)
      implements RefOperation {}

  /**
   * Takes a branch or a tag from every table. Their snapshots stay until they expire.
   *
   * @param isForced whether to delete even a branch with changes that no other branch or tag has
   */
  record Delete(String name, boolean isForced) implements RefOperation {}

  /**
   * Brings the changes of a branch or tag to another branch.
   *
   * @param table empty for all the tables that are on the source
   * @param prefer whose rows stay where the two conflict; if empty, a conflict changes nothing
   */
  record Merge(String source, String target, Optional<TableName> table, Optional<Side> prefer)
      implements RefOperation {
    /** A merge of the whole lake that stops at a conflict. */
    public Merge(String source, String target) {
      this(source, target, Optional.empty(), Optional.empty());
    }

    /** A merge whose preference is given by the name of one of its two branches. */
    public static Merge of(
        String source, String target, Optional<TableName> table, Optional<String> prefer) {
      if (prefer.filter(name -> !name.equals(source) && !name.equals(target)).isPresent()) {
        throw TarnException.invalid(
            "The branch to prefer must be %s or %s, not %s."
                .formatted(source, target, prefer.get()));
      }
      return new Merge(
          source,
          target,
          table,
          prefer.map(name -> name.equals(source) ? Side.SOURCE : Side.TARGET));
    }
  }

  /** One of a merge's two branches. */
  enum Side {
    SOURCE,
    TARGET
  }

  /**
   * Changes the branches or tags of one table.
   *
   * @param branch the one that is meant where the change names none
   */
  record OnTable(TableName table, String branch, RefChange change) implements RefOperation {}

  /** Several such changes, in order. */
  record Together(List<OnTable> changes) implements RefOperation {}

  /**
   * Puts back what an operation changed, unless those refs have moved since. Only a {@link
   * RefOutcome} gives one, and that of an undo is the redo.
   */
  non-sealed interface Undo extends RefOperation {}
}
