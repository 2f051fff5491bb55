package dev.tarn.visualizer.planning;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.engine.table.ScanPlan;
import dev.tarn.visualizer.files.Legend;
import dev.tarn.visualizer.scene.Align;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** How the table's bytes divide among what is read and what is skipped, as a bar and in words. */
final class Savings {
  static final double HEIGHT = 62;

  private final ScanPlan plan;
  private final Map<Outcome, List<Judged>> groups;
  private final Amount all;
  private final Amount read;

  Savings(ScanPlan plan, List<Judged> files, int beat) {
    this.plan = plan;
    groups = Judged.byOutcome(files, beat);
    all = Judged.amount(files);
    read = amount(Outcome.READ);
  }

  /** {@code condition} is what files are ruled out by; empty if nothing. */
  List<Shape> shapes(String condition, Rect room) {
    List<Shape> shapes = new ArrayList<>();
    String headline = "Reads " + Counts.bytes(read.bytes()) + " of " + Counts.bytes(all.bytes());
    shapes.add(Shape.text("headline", room.x(), room.y() + 14, headline, Font.STRONG));
    double x = room.x() + Font.STRONG.width(headline) + 10;
    if (read.files() < all.files()) {
      Shape saved =
          Shape.pill("saved", new Point(x, room.y() + 14), percent() + " saved").tone(Tone.ADDED);
      shapes.add(
          saved.tooltip(
              Counts.bytes(all.bytes() - read.bytes()) + " in files that are never opened"));
      x = saved.bounds().right() + 10;
    }
    shapes.add(
        Shape.text(
                "condition",
                room.right(),
                room.y() + 14,
                Font.CODE.elide(condition, room.right() - x),
                Font.CODE,
                Align.RIGHT)
            .tone(Tone.STAGED)
            .tooltip("What partitions and bounds can tell of the filter: " + condition));
    shapes.addAll(
        bar(
            "bytes",
            groups,
            it -> Judged.amount(it).bytes(),
            new Rect(room.x(), room.y() + 28, room.width(), 10)));
    Legend legend = new Legend(new Point(room.x(), room.y() + 50), room.right());
    groups.forEach(
        (outcome, files) ->
            legend.add(
                outcome.name(),
                outcome::dress,
                Counts.of(files.size(), "file") + " " + outcome.words));
    shapes.addAll(legend.shapes());
    return shapes;
  }

  /** A stretch for each outcome, as long as its share of a measure. */
  static List<Shape> bar(
      String id,
      Map<Outcome, List<Judged>> groups,
      ToDoubleFunction<List<Judged>> measure,
      Rect room) {
    double total = Math.max(1, groups.values().stream().mapToDouble(measure).sum());
    double spare = Math.max(0, room.width() + 2 - 8 * groups.size());
    List<Shape> shapes = new ArrayList<>();
    double x = room.x();
    for (Map.Entry<Outcome, List<Judged>> group : groups.entrySet()) {
      List<Judged> files = group.getValue();
      double width = 6 + spare * measure.applyAsDouble(files) / total;
      String count = Counts.grouped(files.size());
      String title = Judged.amount(files).describe("file") + " " + group.getKey().words;
      shapes.add(
          group
              .getKey()
              .dress(
                  Shape.box(id + ":" + group.getKey(), new Rect(x, room.y(), width, room.height())))
              .radius(3)
              .label(room.height() > 12 && Font.SMALL.width(count) + 6 <= width ? count : "")
              .tooltip(title)
              .target(new Judged.Group(title, files)));
      x += width + 2;
    }
    return shapes;
  }

  String caption(int beat) {
    long manifests = plan.manifests().size();
    long unopened = plan.manifests().stream().filter(it -> it.skip().isPresent()).count();
    Amount byPartition = amount(Outcome.PARTITION);
    Amount byBounds = amount(Outcome.BOUNDS);
    return switch (beat) {
      case 0 ->
          unopened == 0
              ? "No manifest's partition ranges rule it out, so the scan opens "
                  + Counts.of(manifests, "manifest")
                  + "."
              : "Partition ranges rule out %s of %s, with %s."
                  .formatted(
                      Counts.grouped(unopened),
                      Counts.of(manifests, "manifest"),
                      amount(Outcome.MANIFEST).describe("file"));
      case 1 ->
          "In the manifests that are opened, partition values rule out " + some(byPartition) + ".";
      default ->
          "Column bounds rule out %s. In all, the scan reads %s of %s and saves %s."
              .formatted(
                  some(byBounds),
                  Counts.grouped(read.files()),
                  Counts.of(all.files(), "file"),
                  read.equals(all) ? "nothing" : Counts.bytes(all.bytes() - read.bytes()));
    };
  }

  String captionOfAll() {
    return "With nothing to rule files out by, a scan reads " + all.describe("file") + ".";
  }

  private static String some(Amount amount) {
    return amount.files() == 0 ? "no file" : amount.describe("file");
  }

  /** Rounded down, so that it is 100% only if nothing is read. */
  private String percent() {
    double saved = 100.0 * (all.bytes() - read.bytes()) / Math.max(1, all.bytes());
    return (saved > 99 && saved < 100
            ? Double.toString(Math.floor(saved * 10) / 10)
            : Long.toString((long) saved))
        + "%";
  }

  private Amount amount(Outcome outcome) {
    return Judged.amount(groups.getOrDefault(outcome, List.of()));
  }
}
