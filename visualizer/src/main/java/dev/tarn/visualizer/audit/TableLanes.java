package dev.tarn.visualizer.audit;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.StagedTable;
import dev.tarn.engine.table.TableName;
import dev.tarn.visualizer.audit.Moment.Phase;
import dev.tarn.visualizer.history.Captions;
import dev.tarn.visualizer.scene.Align;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Draws one table: the target's lane, the staging branch under it, and the audit in its way. */
final class TableLanes {
  static final double LEAST_HEIGHT = 160;
  static final double MOST_HEIGHT = 232;
  private static final double WIDEST_SLOT = 160;
  private static final double DOT = 7;
  private static final double GATE = 14;

  private final Story story;
  private final StagedTable table;
  private final TableName name;
  private final Moment moment;
  private final Rect area;
  private final double slot;
  private final int gateSlot;

  private final List<Shape> lines = new ArrayList<>();
  private final List<Shape> marks = new ArrayList<>();

  private TableLanes(Story story, StagedTable table, Moment moment, Rect area) {
    this.story = story;
    this.table = table;
    this.name = table.table();
    this.moment = moment;
    this.area = area;
    Moment last = story.steps().getLast().getLast();
    gateSlot =
        1
            + story.report().tables().stream()
                .mapToInt(
                    each ->
                        Math.max(last.staged(each.table()).size(), last.moved(each.table()).size()))
                .max()
                .orElse(1);
    slot = Math.min(WIDEST_SLOT, (area.width() - 120) / (gateSlot + 1));
  }

  static List<Shape> of(Story story, StagedTable table, Moment moment, Rect area) {
    TableLanes lanes = new TableLanes(story, table, moment, area);
    lanes.marks.add(
        Shape.text(
            lanes.id("title"),
            area.x(),
            area.y() + 8,
            Font.STRONG.elide(table.table().toString(), area.width()),
            Font.STRONG));
    lanes.target();
    if (!moment.staged(table.table()).isEmpty()) {
      lanes.branch();
      lanes.gate();
    }
    return Stream.concat(lanes.lines.stream(), lanes.marks.stream()).toList();
  }

  private void target() {
    Point head = onTarget(0);
    OptionalLong snapshot = table.base();
    if (snapshot.isPresent()) {
      lines.add(
          Shape.line(id("past"), new Point(area.x(), head.y()), head)
              .tone(Tone.SELECTED)
              .stroke(2)
              .dashed());
      marks.add(commit("base", head, snapshot.getAsLong(), Tone.SELECTED));
    } else {
      marks.add(
          Shape.dot(id("base"), head, DOT).fill(Fill.HOLLOW).dashed().tooltip("No snapshot yet"));
    }
    List<Long> moved = moment.moved(name);
    for (int i = 0; i < moved.size(); i++) {
      Point next = onTarget(i + 1);
      lines.add(Shape.line(id("to moved " + i), head, next).tone(Tone.SELECTED).stroke(2).drawn());
      marks.add(
          commit("moved " + i, next, moved.get(i), Tone.SELECTED)
              .from(id(i == 0 ? "base" : "moved " + (i - 1))));
      head = next;
      snapshot = OptionalLong.of(moved.get(i));
    }
    if (moment.phase() == Phase.PUBLISHED && table.published().isPresent()) {
      snapshot = table.published();
      Point next = onTarget(gateSlot + 1);
      lines.add(Shape.line(id("to published"), head, next).tone(Tone.SELECTED).stroke(2).drawn());
      lines.add(
          Shape.linkAcross(id("through"), onBranch(gateSlot), next)
              .tone(Tone.ADDED)
              .stroke(2)
              .drawn());
      marks.add(
          commit("published", next, snapshot.getAsLong(), Tone.ADDED)
              .from(id("staged " + (moment.staged(name).size() - 1))));
      marks.add(
          caption("published label", next, story.isForwarded(table) ? "published" : "applied")
              .moved(14, 0)
              .partOf(id("published")));
      head = next;
    }
    String holds =
        snapshot.isEmpty()
            ? " · no rows"
            : story.rows(name, snapshot.getAsLong()).map(rows -> " · " + rows).orElse("");
    marks.add(
        pill("target", head.x(), head.y() - 23, story.report().target() + holds)
            .tone(Tone.SELECTED));
  }

  /** Once the branch is gone, its trail stays. */
  private void branch() {
    boolean isDiscarded = moment.phase() == Phase.DISCARDED;
    Tone tone =
        isDiscarded ? Tone.MUTED : moment.phase() == Phase.PUBLISHED ? Tone.ADDED : Tone.STAGED;
    List<Long> staged = moment.staged(name);
    Point head = onTarget(0);
    for (int i = 0; i < staged.size(); i++) {
      Point next = onBranch(i + 1);
      String dot = "staged " + i;
      lines.add(
          Shape.linkAcross(id("to " + dot), head, next)
              .tone(tone)
              .stroke(2)
              .dashed(isDiscarded)
              .drawn());
      marks.add(
          commit(dot, next, staged.get(i), tone)
              .fill(tone == Tone.STAGED ? Fill.SOLID : Fill.HOLLOW)
              .from(id(i == 0 ? "base" : "staged " + (i - 1))));
      marks.add(
          caption(dot + " label", next, i == 0 ? Counts.of(table.rows(), "row") : "mend")
              .partOf(id(dot)));
      head = next;
    }
    if (tone == Tone.STAGED) {
      marks.add(
          pill("branch", head.x(), head.y() + 40, story.report().branch())
              .tone(tone)
              .partOf(id("staged 0")));
    }
    lines.add(
        Shape.line(id("to gate"), head, onBranch(gateSlot))
            .tone(tone)
            .stroke(2)
            .dashed(tone != Tone.ADDED)
            .drawn());
  }

  private void gate() {
    List<RuleResult> own =
        moment.results().stream().filter(result -> result.table().equals(name)).toList();
    boolean isDecided = moment.phase() != Phase.WAITING && moment.phase() != Phase.CHECKING;
    Optional<RuleResult.Verdict> verdict =
        isDecided && !own.isEmpty() ? Optional.of(RuleResult.worst(own)) : Optional.empty();
    Point at = onBranch(gateSlot);
    marks.addAll(Signs.of(id("gate"), at, GATE, verdict));
    String label =
        verdict
            .map(
                known ->
                    known == RuleResult.Verdict.FAILED
                        ? "refused"
                        : moment.phase() == Phase.FAILED ? "held back" : "passed")
            .orElse(table.audits().isEmpty() ? "no rules" : "audit");
    marks.add(caption("gate label", new Point(at.x(), at.y() + GATE - DOT), label));
    if (!isDecided || moment.phase() == Phase.PASSED) {
      lines.add(
          Shape.linkAcross(id("way"), at, onTarget(gateSlot + 1))
              .tone(moment.phase() == Phase.PASSED ? Tone.ADDED : Tone.FAINT)
              .dashed()
              .arrow()
              .drawn());
    }
  }

  private Shape commit(String key, Point at, long snapshot, Tone tone) {
    return Shape.dot(id(key), at, DOT)
        .tone(tone)
        .tooltip(
            story.snapshot(name, snapshot).map(Captions::of).orElse("No longer kept")
                + "\nSnapshot "
                + snapshot);
  }

  private Shape caption(String key, Point dot, String text) {
    return Shape.text(
            id(key),
            dot.x(),
            dot.y() + 19,
            Font.SMALL.elide(text, slot - 4),
            Font.SMALL,
            Align.CENTRE)
        .tone(Tone.MUTED);
  }

  /** Centred on {@code x}, as far as the area allows. */
  private Shape pill(String key, double x, double y, String text) {
    Shape pill = Shape.pill(id(key), new Point(0, y), Font.SMALL.elide(text, area.width() - 16));
    double width = pill.bounds().width();
    return pill.moved(Math.max(area.x(), Math.min(x - width / 2, area.right() - width)), 0);
  }

  private Point onTarget(int place) {
    return new Point(Math.round(area.x() + 56 + place * slot), area.y() + 58);
  }

  private Point onBranch(int place) {
    return new Point(
        onTarget(place).x(), Math.round(area.y() + 100 + (area.height() - LEAST_HEIGHT) * 0.6));
  }

  private String id(String key) {
    return name + ":" + key;
  }
}
