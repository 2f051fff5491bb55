package dev.tarn.visualizer.files;

import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.SnapshotInfo;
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
import java.util.Set;

/**
 * A table's files by partition, with a step for each snapshot.
 *
 * @param expiry if present, each step shows what expiring the snapshots before it would free, in
 *     place of its commit
 * @param region the part that fills the map, if not all of it
 * @param selected the id of the shape to mark, or empty
 */
public record FileMap(
    FileHistory history,
    Optional<ExpiryPreview> expiry,
    Optional<Spot.Region> region,
    String selected)
    implements Scene {
  private static final double MARGIN = 12;
  private static final double NOTE_ROOM = 36;

  public FileMap(FileHistory history, Optional<ExpiryPreview> expiry) {
    this(history, expiry, Optional.empty(), "");
  }

  @Override
  public int steps() {
    return Math.max(1, history.line().size());
  }

  @Override
  public int beats(int step) {
    if (history.line().isEmpty()) {
      return 1;
    }
    return expiry.isPresent() ? 2 : Deed.of(history.line().get(step)).beats;
  }

  @Override
  public Frame frame(Playhead at, Viewport viewport) {
    if (history.line().isEmpty()) {
      return Frame.message(
              viewport, "This table has no files yet. Write rows to it, with a pipeline or INSERT.")
          .caption("A table without snapshots has no data files.");
    }
    int step = at.step();
    int beat = at.beat(beats(step));
    Reading reading = new Reading(history.files());
    List<Piece> live = history.live(step, reading);
    if (live.isEmpty() && !reading.notes().isEmpty()) {
      return Frame.message(viewport, "The files of this snapshot cannot be listed.")
          .note(reading.notes());
    }
    Moment moment =
        expiry
            .map(preview -> expiring(preview, step, beat, live, reading))
            .orElseGet(() -> committing(step, beat, live, reading));
    int done = step + (beat == beats(step) - 1 ? 1 : 0);
    List<Shape> shapes = shapes(moment, step, done, reading, viewport, viewport.height());
    // Only drawing the files shows whether any is missing.
    if (!reading.notes().isEmpty()) {
      shapes = shapes(moment, step, done, reading, viewport, viewport.height() - NOTE_ROOM);
    }
    return Frame.ofDistinct(shapes).caption(moment.caption()).note(reading.notes());
  }

  private Moment committing(int step, int beat, List<Piece> live, Reading reading) {
    SnapshotInfo snapshot = history.line().get(step);
    if (step == 0 && snapshot.parent().isPresent()) {
      reading.noteExpiredParent();
    }
    Turnover turnover =
        step == 0 ? Turnover.first(live, snapshot.id()) : history.turnover(step, reading);
    return Moment.of(snapshot, live, turnover, beat);
  }

  private Moment expiring(
      ExpiryPreview preview, int step, int beat, List<Piece> live, Reading reading) {
    List<Piece> retired = history.retired(step, live, reading);
    Optional<MaintenanceReport> plan =
        beat == 0
            ? Optional.empty()
            : reading.attempt(() -> preview.before(history.line().get(step)));
    List<Piece> marked = plan.map(it -> ExpiryPreview.marked(retired, it)).orElse(retired);
    return Moment.withRetired(
        live,
        marked,
        plan.map(it -> Narration.freed(marked, it)).orElseGet(() -> Narration.held(retired)));
  }

  private List<Shape> shapes(
      Moment moment, int step, int done, Reading reading, Viewport viewport, double height) {
    boolean shelved = expiry.isEmpty() && Shelf.isNeeded(history.line());
    double floor = height - (shelved ? Shelf.HEIGHT : 6);
    Rect room =
        new Rect(
            MARGIN,
            Titles.HEIGHT,
            Math.max(60, viewport.width() - 2 * MARGIN),
            Math.max(48, floor - Titles.HEIGHT));
    Drawing drawing = new Drawing(moment, history.finalSizes(), region, room);
    Titles titles = new Titles(history.files(), drawing.bins());
    Deed deed = Deed.of(history.line().get(step));
    List<Shape> shapes = new ArrayList<>();
    if (drawing.bins().all().isEmpty()) {
      shapes.addAll(Frame.message(viewport, "There are no files here at this snapshot.").shapes());
    }
    if (region.isPresent() || shapes.isEmpty()) {
      shapes.addAll(titles.top(drawing.shown(), region, room));
    }
    shapes.addAll(titles.headings());
    if (shelved) {
      Set<String> leaving = deed == Deed.COMPACT || done == step ? Set.of() : drawing.leaving();
      shapes.addAll(
          Shelf.shapes(
              history.line().subList(0, done),
              leaving,
              new Rect(MARGIN, room.bottom(), room.width(), Shelf.HEIGHT)));
    }
    shapes.addAll(drawing.shapes(deed, reading, selected));
    return shapes;
  }
}
