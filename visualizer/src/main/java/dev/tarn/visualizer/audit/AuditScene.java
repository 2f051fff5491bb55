package dev.tarn.visualizer.audit;

import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.StagedTable;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Target;
import dev.tarn.visualizer.scene.Viewport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One staged run, from before its write to where it stands now. Each rule has a beat. */
public final class AuditScene implements Scene {
  private static final double MARGIN = 16;
  private static final double LEAST_SIDE_BY_SIDE = 680;

  private final Story story;
  private final Optional<RuleResult> selected;

  /** What a click on a rule means. */
  public record Chosen(RuleResult rule) implements Target {}

  private AuditScene(Story story, Optional<RuleResult> selected) {
    this.story = story;
    this.selected = selected;
  }

  /** {@code tables} finds each of the report's tables that still exists. It is not kept. */
  public static AuditScene of(AuditReport report, Function<TableName, Optional<TableInfo>> tables) {
    Map<TableName, TableInfo> found = new HashMap<>();
    for (StagedTable table : report.tables()) {
      tables.apply(table.table()).ifPresent(info -> found.put(table.table(), info));
    }
    return new AuditScene(new Story(report, found), Optional.empty());
  }

  public AuditScene selecting(Optional<RuleResult> rule) {
    return new AuditScene(story, rule);
  }

  @Override
  public int steps() {
    return story.steps().size();
  }

  @Override
  public int beats(int step) {
    return story.steps().get(step).size();
  }

  @Override
  public Frame frame(Playhead at, Viewport viewport) {
    Moment moment = story.steps().get(at.step()).get(at.beat(beats(at.step())));
    double width = Math.max(320, viewport.width()) - 2 * MARGIN;
    boolean isWide = viewport.width() >= LEAST_SIDE_BY_SIDE;
    double rulesWidth = isWide ? Math.round(Math.min(560, width * 0.48)) : width;
    double lanesWidth = isWide ? width - rulesWidth - MARGIN : width;
    List<Shape> shapes = new ArrayList<>();
    double y = MARGIN;
    double height =
        Math.clamp(
            isWide ? Math.floor((viewport.height() - MARGIN) / story.report().tables().size()) : 0,
            TableLanes.LEAST_HEIGHT,
            TableLanes.MOST_HEIGHT);
    for (StagedTable table : story.report().tables()) {
      shapes.addAll(TableLanes.of(story, table, moment, new Rect(MARGIN, y, lanesWidth, height)));
      y += height;
    }
    RuleCards rules =
        new RuleCards(
            story,
            moment,
            selected,
            new Rect(MARGIN + width - rulesWidth, isWide ? MARGIN : y, rulesWidth, 0));
    shapes.addAll(rules.shapes());
    Frame frame =
        Frame.of(shapes)
            .size(width + 2 * MARGIN, Math.max(y, rules.bottom() + MARGIN / 2))
            .caption(moment.caption())
            .note(note());
    int chosen = selected.map(moment.results()::indexOf).orElse(-1);
    int watched = moment.phase() == Moment.Phase.CHECKING ? moment.checked() - 1 : chosen;
    return frame.focus(watched < 0 ? new Rect(0, 0, 1, 1) : rules.place(watched));
  }

  /** A discarded run's snapshots are expected to go. */
  private String note() {
    AuditReport report = story.report();
    return report.tables().stream()
        .filter(_ -> report.state() != AuditReport.State.DISCARDED)
        .filter(table -> story.snapshot(table.table(), table.snapshot()).isEmpty())
        .findFirst()
        .map(
            table ->
                table.table()
                    + " no longer has this run's snapshot, so it is drawn from the report alone.")
        .orElse("");
  }
}
