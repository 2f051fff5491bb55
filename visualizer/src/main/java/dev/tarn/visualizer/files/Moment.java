package dev.tarn.visualizer.files;

import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.visualizer.files.Piece.Fate;
import java.util.ArrayList;
import java.util.List;

/**
 * The files on the map at one beat.
 *
 * @param pieces those that are drawn
 * @param all those that any beat of the step draws
 * @param hiding the delete files that are in force
 */
record Moment(List<Piece> pieces, List<Piece> all, List<Piece> hiding, String caption) {
  /** A beat of a commit. */
  static Moment of(SnapshotInfo snapshot, List<Piece> live, Turnover turnover, int beat) {
    Deed deed = Deed.of(snapshot);
    List<Piece> kept = Turnover.without(live, turnover.added(), Fate.KEPT);
    List<Piece> all = both(both(kept, turnover.removed()), turnover.added());
    String caption = new Narration(snapshot, turnover, live).at(beat);
    if (beat == deed.beats - 1) {
      List<Piece> after = both(kept, turnover.added());
      return new Moment(after, all, Piece.deletes(after), caption);
    }
    List<Piece> before = both(kept, turnover.removed());
    return new Moment(
        deed == Deed.HIDE || beat > 0 ? all : before, all, Piece.deletes(before), caption);
  }

  /** A snapshot's files, beside those that only older snapshots have. */
  static Moment withRetired(List<Piece> live, List<Piece> retired, String caption) {
    List<Piece> all = both(retired, live);
    return new Moment(all, all, Piece.deletes(live), caption);
  }

  private static List<Piece> both(List<Piece> first, List<Piece> second) {
    List<Piece> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
