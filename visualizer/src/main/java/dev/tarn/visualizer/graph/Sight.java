package dev.tarn.visualizer.graph;

import dev.tarn.engine.table.TableVersion;
import dev.tarn.visualizer.history.History;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/**
 * A history, and how it is being looked at.
 *
 * @param branch the branch that is checked out
 * @param chosen the snapshot at the playhead. Unless it is the head of {@code branch}, what came
 *     after it is faded
 * @param isOpen which folds are open
 * @param found the ids of the commits that a search has found, while there is one
 * @param follows whether to scroll to the ghost, or else to the chosen commit
 */
public record Sight(
    History history,
    ZoneId zone,
    String branch,
    OptionalLong chosen,
    OptionalLong compared,
    Predicate<Row.Key> isOpen,
    Optional<List<Long>> found,
    Optional<Ghost> ghost,
    boolean follows) {

  /** With main checked out, long runs folded, and nothing chosen. */
  public static Sight of(History history, ZoneId zone) {
    OptionalLong none = OptionalLong.empty();
    return new Sight(
        history,
        zone,
        TableVersion.MAIN,
        none,
        none,
        _ -> false,
        Optional.empty(),
        Optional.empty(),
        true);
  }

  public Sight at(long snapshot) {
    return new Sight(
        history, zone, branch, OptionalLong.of(snapshot), compared, isOpen, found, ghost, follows);
  }

  public Sight on(String other) {
    return new Sight(history, zone, other, chosen, compared, isOpen, found, ghost, follows);
  }

  public Sight with(Ghost outcome) {
    return new Sight(
        history, zone, branch, chosen, compared, isOpen, found, Optional.of(outcome), follows);
  }
}
