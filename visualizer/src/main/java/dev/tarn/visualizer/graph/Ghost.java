package dev.tarn.visualizer.graph;

import dev.tarn.engine.table.TableInfo;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import dev.tarn.visualizer.history.Standing;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What an action would change, laid over the history as it is. Commits are given by their rows.
 *
 * @param history today's commits, under those that the action would make
 * @param made how many of those there are
 * @param moves the labels that would appear, move or go
 * @param leaving the commits that main would lose, or that no label would lead to any more
 * @param joining the commits that main would gain, of those there are today
 * @param dropped the snapshots that main would lose, of a lake's commits that it keeps in part
 */
public record Ghost(
    History history,
    int made,
    List<Move> moves,
    BitSet leaving,
    BitSet joining,
    Set<Long> dropped) {
  /** A label's way. A new one comes from nowhere, and a deleted one goes nowhere. */
  public record Move(TableInfo.Ref ref, OptionalInt from, OptionalInt to) {}

  /** Compares a history with what it would become. */
  public static Ghost of(History now, History then) {
    List<Commit> made =
        then.commits().stream()
            .filter(commit -> now.row(commit.id()).isEmpty())
            .map(commit -> commit.withRefs(List.of()))
            .toList();
    History both = now.with(made);
    BitSet leaving = new BitSet();
    BitSet joining = new BitSet();
    Set<Long> dropped = new HashSet<>();
    for (int row = made.size(); row < both.commits().size(); row++) {
      Commit commit = both.commits().get(row);
      Optional<Commit> later = then.commit(commit.id());
      Standing before = commit.standing();
      Standing after = later.map(Commit::standing).orElse(Standing.ABANDONED);
      if (after == Standing.MAIN && commit.parts().size() > 1) {
        dropped.addAll(onMain(commit));
        onMain(later.orElseThrow()).forEach(dropped::remove);
      }
      joining.set(row, before != Standing.MAIN && after == Standing.MAIN);
      leaving.set(
          row,
          before == Standing.MAIN ? after != Standing.MAIN : !before.isLoose() && after.isLoose());
    }
    return new Ghost(both, made.size(), moves(now, then, both), leaving, joining, dropped);
  }

  /** The commits at which something would happen. */
  public BitSet places() {
    BitSet places = new BitSet();
    places.set(0, made);
    dropped.forEach(snapshot -> history.row(snapshot).ifPresent(places::set));
    for (Move move : moves) {
      move.from().ifPresent(places::set);
      move.to().ifPresent(places::set);
    }
    return places;
  }

  private static List<Long> onMain(Commit commit) {
    return commit.parts().stream()
        .filter(part -> part.standing() == Standing.MAIN)
        .map(part -> part.snapshot().id())
        .toList();
  }

  private static List<Move> moves(History now, History then, History both) {
    List<Move> moves = new ArrayList<>();
    for (TableInfo.Ref ref : then.refs()) {
      OptionalInt from = row(both, now.head(ref.name()));
      OptionalInt to = both.row(ref.snapshot());
      if (!from.equals(to)) {
        moves.add(new Move(ref, from, to));
      }
    }
    for (TableInfo.Ref ref : now.refs()) {
      if (then.head(ref.name()).isEmpty()) {
        moves.add(new Move(ref, both.row(ref.snapshot()), OptionalInt.empty()));
      }
    }
    return List.copyOf(moves);
  }

  private static OptionalInt row(History history, Optional<Commit> commit) {
    return commit.map(found -> history.row(found.id())).orElse(OptionalInt.empty());
  }
}
