package dev.tarn.visualizer.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TweenTest {
  private static Shape box(String id, double x) {
    return Shape.box(id, new Rect(x, 0, 20, 20));
  }

  private static Shape at(double time, List<Shape> before, List<Shape> after, String id) {
    return Frame.of(new Tween(before, after).at(time)).shape(id).orElseThrow();
  }

  @Test
  void aShapeThatStaysGlidesAndBlendsItsColour() {
    List<Shape> before = List.of(box("a", 0).tone(Tone.STAGED));
    List<Shape> after = List.of(box("a", 100).tone(Tone.ADDED));
    Shape half = at(0.5, before, after, "a");
    assertThat(half.bounds().x()).isEqualTo(50);
    assertThat(half.look().fading()).isEqualTo(new Look.Fading(Tone.STAGED, Fill.TINT, 0.5));
    assertThat(at(0.1, before, after, "a").bounds().x()).isLessThan(1);
    assertThat(new Tween(before, after).at(1)).isEqualTo(after);
  }

  @Test
  void othersFadeAndWhatLeavesKeepsItsDepth() {
    List<Shape> half =
        new Tween(
                List.of(box("back", 0), box("gone", 0), box("front", 0)),
                List.of(box("back", 0), box("front", 0), box("new", 0)))
            .at(0.5);
    assertThat(half).extracting(Shape::id).containsExactly("back", "gone", "front", "new");
    assertThat(half)
        .extracting(shape -> shape.look().opacity())
        .containsExactly(1.0, 0.5, 1.0, 0.5);
  }

  @Test
  void aShapeTravelsFromItsSourceWithItsPartsAndReturnsThere() {
    List<Shape> before = List.of(box("source", 0));
    List<Shape> after =
        List.of(
            box("source", 0),
            box("copy", 100).from("source"),
            Shape.text("name", 104, 10, "x", Font.BODY).partOf("copy"));
    assertThat(at(0.5, before, after, "copy").bounds().x()).isEqualTo(50);
    assertThat(at(0.5, before, after, "name").bounds().x()).isEqualTo(54);
    assertThat(at(0.5, after, before, "copy").bounds().x()).isEqualTo(50);
  }

  @Test
  void shapesFlowIntoTheOneThatAbsorbsThemAndOutAgain() {
    List<Shape> small = List.of(box("a", 0), box("b", 40));
    List<Shape> large = List.of(box("all", 200).absorbs(Set.of("a", "b")));
    assertThat(at(0.5, small, large, "b").bounds().x()).isEqualTo(120);
    assertThat(at(0.5, large, small, "a").bounds().x()).isEqualTo(100);
  }

  @Test
  void aDrawnLineGrowsFromItsStartAfterItsDelay() {
    Shape line = Shape.link("l", new Point(0, 0), new Point(100, 100)).drawn().delay(0.5);
    assertThat(new Tween(List.of(), List.of(line)).at(0.5)).isEmpty();
    assertThat(at(0.75, List.of(), List.of(line), "l").bounds()).isEqualTo(new Rect(0, 0, 50, 50));
  }

  @Test
  void theFrontmostShapeThatAnswersIsTouchedAndACurveOnlyAlongItsLine() {
    Frame frame =
        Frame.of(
            List.of(
                box("back", 0).tooltip("back"),
                box("inert", 0),
                Shape.link("curve", new Point(0, 0), new Point(100, 100)).tooltip("curve")));
    assertThat(frame.touchedAt(new Point(18, 2)).map(Shape::id)).contains("back");
    assertThat(frame.touchedAt(new Point(50, 51)).map(Shape::id)).contains("curve");
    assertThat(frame.touchedAt(new Point(90, 10))).isEmpty();
    assertThatThrownBy(() -> Frame.of(List.of(box("a", 0), box("a", 1))))
        .hasMessageContaining("id a");
  }

  @Test
  void everyBeatOfEveryDivisionIsFoundAgain() {
    for (int beats = 1; beats < 50; beats++) {
      for (int beat = 0; beat < beats; beat++) {
        Playhead at = Playhead.at(9_999, beat, beats);
        assertThat(at.beat(beats)).isEqualTo(beat);
        assertThat(Playhead.ofTime(at.time()).beat(beats)).isEqualTo(beat);
        assertThat(at.isComplete()).isEqualTo(beat == beats - 1);
      }
    }
  }
}
