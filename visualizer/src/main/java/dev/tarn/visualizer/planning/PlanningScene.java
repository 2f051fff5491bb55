package dev.tarn.visualizer.planning;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.ScanPlan;
import dev.tarn.engine.table.ScanPlanner;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.visualizer.metadata.Reading;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Viewport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a scan of each snapshot reads under a filter, with a beat for each way to rule files out.
 *
 * @param line a snapshot and its ancestors, oldest first
 * @param asked the columns to draw across and up; one that is empty or left out is chosen
 * @param selected the id of the file to mark, or empty
 */
public record PlanningScene(
    TableFiles files,
    List<SnapshotInfo> line,
    ScanPlanner planner,
    Axes axes,
    List<String> asked,
    String selected)
    implements Scene {
  private static final double MARGIN = 12;
  private static final double NOTE_ROOM = 36;

  public PlanningScene(
      TableFiles files, List<SnapshotInfo> line, RowFilter filter, List<String> asked) {
    this(files, line, files.planner(filter), new Axes(files, line), asked, "");
  }

  @Override
  public int steps() {
    return Math.max(1, line.size());
  }

  @Override
  public int beats(int step) {
    return line.isEmpty() || !narrows() ? 1 : Outcome.BEATS;
  }

  @Override
  public Frame frame(Playhead at, Viewport viewport) {
    if (line.isEmpty()) {
      return Frame.message(
              viewport,
              "There is nothing to plan yet. Write rows to this table, with a pipeline or INSERT.")
          .caption("A table without snapshots has no files to read or skip.");
    }
    long snapshot = line.get(at.step()).id();
    Reading reading = new Reading(files);
    Optional<ScanPlan> plan =
        reading
            .manifests(snapshot, "this snapshot")
            .flatMap(_ -> reading.attempt(() -> planner.plan(snapshot)));
    if (plan.isEmpty()) {
      return Frame.message(viewport, "No scan of this snapshot can be planned.")
          .note(reading.notes());
    } else if (plan.get().manifests().isEmpty()) {
      return Frame.message(viewport, "This snapshot has no files.")
          .caption("A scan of this snapshot has nothing to read or skip.");
    }
    int beat = narrows() ? at.beat(Outcome.BEATS) : Outcome.BEATS - 1;
    Reasons reasons = new Reasons(files, planner.columns());
    Savings savings = new Savings(plan.get(), Judged.all(plan.get().manifests()), beat);
    double width = Math.max(240, viewport.width() - 2 * MARGIN);
    List<Shape> shapes =
        new ArrayList<>(
            savings.shapes(
                narrows() ? reasons.spell(planner.filter()) : "",
                new Rect(MARGIN, 0, width, Savings.HEIGHT)));
    List<Column> columns = axes.choose(asked, planner);
    double left = columns.isEmpty() ? width : Math.floor(width * 0.52);
    double top = Savings.HEIGHT + 2;
    double height = viewport.height() - top - 6;
    ManifestRows rows = new ManifestRows(plan.get(), reasons, reading, snapshot, beat, selected);
    List<Shape> listed = rows.shapes(new Rect(MARGIN, top, left, height));
    // Only drawing the files shows whether any is missing.
    if (!reading.notes().isEmpty()) {
      height -= NOTE_ROOM;
      listed = rows.shapes(new Rect(MARGIN, top, left, height));
    }
    shapes.addAll(listed);
    if (!columns.isEmpty()) {
      Rect room = new Rect(MARGIN + left + 16, top, width - left - 16, height);
      reading.attempt(() -> plot(rows, columns, room)).ifPresent(shapes::addAll);
    }
    return Frame.ofDistinct(shapes)
        .caption(narrows() ? savings.caption(beat) : savings.captionOfAll())
        .note(reading.notes());
  }

  private List<Shape> plot(ManifestRows rows, List<Column> columns, Rect room) {
    List<ScanPlan.Listed> data =
        rows.plan().manifests().stream().filter(it -> !it.manifest().holdsDeletes()).toList();
    List<Manifest> manifests = data.stream().map(ScanPlan.Listed::manifest).toList();
    List<Judged> judged = Judged.all(data);
    Axis across = Axis.of(columns.getFirst(), manifests, files);
    Axis up =
        columns.getFirst().equals(columns.getLast())
            ? Axis.ofAge(judged.size())
            : Axis.of(columns.getLast(), manifests, files);
    return new BoundsPlot(
            judged, across, up, rows.reasons(), rows.snapshot(), rows.beat(), selected)
        .shapes(new FilterRegion(planner, across, up).areas(), room);
  }

  private boolean narrows() {
    return RowFilter.narrows(planner.filter());
  }
}
