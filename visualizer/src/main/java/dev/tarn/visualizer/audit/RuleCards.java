package dev.tarn.visualizer.audit;

import dev.tarn.engine.table.RuleResult;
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

/** Draws the rules of a round as a list, each with its verdict once it has one. */
final class RuleCards {
  private static final double HEADING = 24;
  private static final double CARD = 28;
  private static final double GAP = 4;

  private final List<Shape> shapes = new ArrayList<>();
  private final List<Rect> places = new ArrayList<>();
  private double bottom;

  /** Only the left, the top and the width of {@code area} count. */
  RuleCards(Story story, Moment moment, Optional<RuleResult> selected, Rect area) {
    bottom = area.y();
    List<RuleResult> results = moment.results();
    if (results.isEmpty()) {
      heading("none", "No rule has been checked yet", area);
    }
    String when =
        moment.phase() == Moment.Phase.WAITING && moment.checked() > 0
            ? ", at the last audit"
            : moment.round().filter(story::isLater).map(_ -> ", audited again").orElse("");
    for (int i = 0; i < results.size(); i++) {
      RuleResult rule = results.get(i);
      if (i == 0 || !rule.node().equals(results.get(i - 1).node())) {
        bottom += i == 0 ? 0 : 2 * GAP;
        heading(rule.node(), rule.node() + " on " + rule.table() + when, area);
      }
      places.add(new Rect(area.x(), bottom, area.width(), CARD));
      card(i, rule, moment, selected.filter(rule::equals).isPresent());
      bottom += CARD + GAP;
    }
  }

  List<Shape> shapes() {
    return shapes;
  }

  double bottom() {
    return bottom;
  }

  Rect place(int rule) {
    return places.get(rule);
  }

  private void heading(String key, String text, Rect area) {
    shapes.add(
        Shape.text(
                "audit:" + key,
                area.x(),
                bottom + 8,
                Font.HEADING.elide(text, area.width()),
                Font.HEADING)
            .tone(Tone.MUTED));
    bottom += HEADING;
  }

  private void card(int index, RuleResult rule, Moment moment, boolean isSelected) {
    String id = "rule:" + index;
    Rect place = places.get(index);
    double y = place.centre().y();
    boolean isChecked = index < moment.checked();
    boolean isBroken = isChecked && rule.verdict() != RuleResult.Verdict.PASSED;
    Tone tone = isBroken ? Signs.tone(rule.verdict()) : Tone.MUTED;
    Shape card =
        Shape.box(id, place)
            .tone(isBroken ? tone : Tone.FAINT)
            .fill(isBroken ? Fill.TINT : Fill.HOLLOW);
    shapes.add(
        isChecked
            ? card.tooltip(rule.title() + "\n" + rule.finding()).target(new AuditScene.Chosen(rule))
            : card.tooltip(rule.title()));
    if (isSelected && isChecked) {
      shapes.add(Shape.box("selection", place).tone(Tone.SELECTED).fill(Fill.OUTLINE).stroke(2));
    }
    shapes.addAll(
        Signs.of(
            id + ":sign",
            new Point(place.x() + 16, y),
            8,
            Optional.of(rule.verdict()).filter(_ -> isChecked)));
    double room = place.width() - 42;
    double findingRoom = Math.max(room * 0.45, room - Font.BODY.width(rule.title()) - 12);
    String finding = isChecked ? Font.SMALL.elide(rule.finding(), findingRoom) : "";
    shapes.add(
        Shape.text(
                id + ":title",
                place.x() + 32,
                y,
                Font.BODY.elide(rule.title(), room - Font.SMALL.width(finding) - 8),
                Font.BODY)
            .tone(isChecked ? Tone.TEXT : Tone.MUTED));
    if (isChecked) {
      shapes.add(
          Shape.text(id + ":finding", place.right() - 10, y, finding, Font.SMALL, Align.RIGHT)
              .tone(tone));
    }
  }
}
