package dev.tarn.visualizer.graph;

import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import dev.tarn.visualizer.scene.Tone;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * All of a graph that does not depend on the window: its rows, and the colour and strength of each
 * commit. Commits are given by their rows in {@link #history}, and rows on screen are places.
 */
final class Layout {
  private static final double FADED = 0.38;
  private static final int HUES = 3;

  private final Sight sight;
  private final History history;
  private final Outline outline;
  private final int chosen;
  private final int compared;
  private final int present;
  private final BitSet found = new BitSet();
  private final Map<String, Tone> hues = new HashMap<>();

  Layout(Sight sight) {
    this.sight = sight;
    history = sight.ghost().map(Ghost::history).orElse(sight.history());
    chosen = row(sight.chosen());
    compared = row(sight.compared());
    boolean atHead = history.head(sight.branch()).equals(history.commit(sight.chosen()));
    present =
        atHead || sight.ghost().isPresent()
            ? 0
            : Math.max(0, compared < 0 ? chosen : Math.min(chosen, compared));
    sight.found().ifPresent(ids -> ids.forEach(id -> history.row(id).ifPresent(found::set)));
    BitSet pinned = sight.ghost().map(Ghost::places).orElseGet(BitSet::new);
    pinned.or(found);
    IntStream.of(chosen, compared)
        .filter(row -> row >= 0)
        .forEach(row -> pinned.set(Math.max(0, row - 1), row + 2));
    outline = new Outline(history, sight.isOpen(), pinned);
    history.refs().stream()
        .filter(ref -> ref.isBranch() && !ref.name().equals(TableVersion.MAIN))
        .map(TableInfo.Ref::name)
        .sorted()
        .forEach(name -> hues.put(name, freeHue(name)));
  }

  Sight sight() {
    return sight;
  }

  /** With the ghost's commits, if there is one. */
  History history() {
    return history;
  }

  Commit commit(int row) {
    return history.commits().get(row);
  }

  List<Row> rows() {
    return outline.rows();
  }

  int place(int row) {
    return outline.place(row);
  }

  /** The row at the playhead, or -1. */
  int chosen() {
    return chosen;
  }

  /** The row that it is compared with, or -1. */
  int compared() {
    return compared;
  }

  /** The newest row that existed at the playhead's time. */
  int present() {
    return present;
  }

  boolean isFound(int row) {
    return found.get(row);
  }

  boolean isGhost(int row) {
    return sight.ghost().filter(ghost -> row < ghost.made()).isPresent();
  }

  boolean isLeaving(int row) {
    return sight.ghost().filter(ghost -> ghost.leaving().get(row)).isPresent();
  }

  boolean isDropped(Commit.Part part) {
    return sight
        .ghost()
        .filter(ghost -> ghost.dropped().contains(part.snapshot().id()))
        .isPresent();
  }

  boolean isJoining(int row) {
    return sight.ghost().filter(ghost -> ghost.joining().get(row)).isPresent();
  }

  /** That of a commit's dot and line. */
  double opacity(int row) {
    return row < present ? FADED : 1;
  }

  /** That of its words, which during a search stand out only if they were found. */
  double wordsOpacity(int row) {
    if (sight.found().isPresent() && sight.ghost().isEmpty()) {
      return isFound(row) ? 1 : FADED;
    }
    return row < present ? FADED + 0.1 : 1;
  }

  /** Whether a commit is drawn in dashes, as not or no longer for real. */
  boolean isTentative(int row) {
    return isGhost(row)
        || isLeaving(row)
        || switch (commit(row).standing()) {
          case STAGED, FAILED, ROLLED_BACK, DISCARDED, ABANDONED -> true;
          case MAIN, BRANCH, TAGGED, COPIED -> false;
        };
  }

  Tone tone(int row) {
    if (isLeaving(row) || isJoining(row)) {
      return isLeaving(row) ? Tone.MUTED : Tone.SELECTED;
    }
    return switch (commit(row).standing()) {
      case MAIN, BRANCH -> tone(commit(row).branch());
      case STAGED -> Tone.STAGED;
      case FAILED -> Tone.REMOVED;
      case TAGGED, COPIED, ROLLED_BACK, DISCARDED, ABANDONED -> Tone.MUTED;
    };
  }

  /** That of a label at a row. */
  Tone tone(TableInfo.Ref ref, int row) {
    if (!ref.isBranch()) {
      return Tone.MUTED;
    }
    return commit(row).branch().equals(ref.name()) && !isLeaving(row) && !isJoining(row)
        ? tone(row)
        : tone(ref.name());
  }

  private Tone tone(String branch) {
    return branch.equals(TableVersion.MAIN)
        ? Tone.SELECTED
        : hues.getOrDefault(branch, freeHue(branch));
  }

  /**
   * A branch's name chooses its hue, so that it keeps it, unless another branch has that one. The
   * hue after these comes last, since it is near a failure's red.
   */
  private Tone freeHue(String branch) {
    List<Tone> choice =
        IntStream.rangeClosed(0, HUES)
            .map(step -> step == HUES ? HUES : Math.floorMod(branch.hashCode() + (long) step, HUES))
            .mapToObj(hue -> Tone.series(1 + hue))
            .toList();
    return choice.stream()
        .filter(hue -> hues.size() <= HUES && !hues.containsValue(hue))
        .findFirst()
        .orElse(choice.getFirst());
  }

  private int row(OptionalLong snapshot) {
    return snapshot.isPresent() ? history.row(snapshot.getAsLong()).orElse(-1) : -1;
  }
}
