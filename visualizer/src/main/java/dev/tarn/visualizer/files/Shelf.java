package dev.tarn.visualizer.files;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The strip under the map where removed files wait for expiry, in a heap for each commit. It comes
 * from the snapshots' summaries.
 */
final class Shelf {
  static final double HEIGHT = 28;

  private static final int MOST_HEAPS = 8;
  private static final double LEAST_WIDTH = 10;

  private record Heap(String id, String by, Amount amount) {}

  private Shelf() {}

  /** Whether any commit of a line fills it. */
  static boolean isNeeded(List<SnapshotInfo> line) {
    return line.stream().skip(1).anyMatch(snapshot -> removed(snapshot).files() > 0);
  }

  /**
   * @param done the commits that are complete. The first one's parent is gone, with what it alone
   *     held
   * @param leaving the shapes that flow into the last commit's heap
   */
  static List<Shape> shapes(List<SnapshotInfo> done, Set<String> leaving, Rect room) {
    List<Heap> heaps = heaps(done);
    Amount total = total(heaps);
    String words =
        "Kept for older snapshots: " + (heaps.isEmpty() ? "nothing" : total.describe("file"));
    List<Shape> shapes = new ArrayList<>();
    double y = room.centre().y();
    shapes.add(
        Shape.text("shelf", room.x(), y, Font.SMALL.elide(words, room.width()), Font.SMALL)
            .tone(Tone.MUTED)
            .tooltip("Removed files stay on the disk until the snapshots that have them expire")
            .target(new Spot.Retired()));
    double x = room.x() + Math.max(250, Font.SMALL.width(words) + 12);
    double spare = room.right() - x - heaps.size() * (LEAST_WIDTH + 3);
    for (Heap heap : spare < 0 ? List.<Heap>of() : heaps) {
      double share = (double) heap.amount.bytes() / Math.max(1, total.bytes());
      double width = Math.floor(LEAST_WIDTH + Math.min(spare, 90.0 * heaps.size()) * share);
      String label = Counts.of(heap.amount.files(), "file");
      boolean isLast = heap.id.equals("shelf:" + done.getLast().id());
      shapes.add(
          Piece.Fate.HELD
              .dress(Shape.box(heap.id, new Rect(x, y - 9, width, 18)).radius(3))
              .label(Font.SMALL.width(label) + 6 <= width ? label : "")
              .absorbs(isLast ? leaving : Set.of())
              .tooltip(heap.amount.describe("file") + " removed by " + heap.by)
              .target(new Spot.Retired()));
      x += width + 3;
    }
    return shapes;
  }

  private static List<Heap> heaps(List<SnapshotInfo> done) {
    List<Heap> heaps = new ArrayList<>();
    for (int step = 1; step < done.size(); step++) {
      Amount removed = removed(done.get(step));
      if (removed.files() > 0) {
        heaps.add(new Heap("shelf:" + done.get(step).id(), "snapshot " + (step + 1), removed));
      }
    }
    if (heaps.size() > MOST_HEAPS) {
      List<Heap> old = heaps.subList(0, heaps.size() - MOST_HEAPS + 1);
      Heap merged = new Heap("shelf:earlier", Counts.of(old.size(), "earlier commit"), total(old));
      old.clear();
      heaps.addFirst(merged);
    }
    return heaps;
  }

  private static Amount total(List<Heap> heaps) {
    return Amount.total(heaps.stream().map(Heap::amount).toList());
  }

  private static Amount removed(SnapshotInfo snapshot) {
    return new Amount(
        snapshot.count("deleted-data-files") + snapshot.count("removed-delete-files"),
        snapshot.count("removed-files-size"));
  }
}
