package dev.tarn.app.ide.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.offset;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.visualizer.audit.AuditScene;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Viewport;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** It lies here since real reports need the nodes, which the visualizer does not have. */
class AuditSceneTest extends AuditedLake {
  private static final Viewport WIDE = Viewport.of(900, 400);

  @Test
  void aRefusedRunIsMendedAndGoesOnTopOfWhatMainGot() {
    stage("(1, 5)");
    String branch = stage("(2, 6), (3, -7)");
    sqlOn(branch, "UPDATE shop.orders SET amount = 7 WHERE id = 3");
    sql("INSERT INTO shop.orders VALUES (4, 8)");
    audits().audit(branch, false, new Cancellation());
    audits().publish(branch, new Cancellation());

    List<Frame> frames = frames(scene(branch), WIDE);

    assertThat(frames)
        .extracting(Frame::caption)
        .containsExactly(
            "Before the run, readers of shop.orders see 1 row on main.",
            "orders writes 2 rows to the branch audit_orders_2, where no reader of main sees them.",
            "“id is unique” holds: no row fails.",
            "“amount >= 0” is broken: 1 of 2 rows fails.",
            "1 of 2 rules failed, so main stays where it is, and the rows wait on the branch.",
            "The branch of shop.orders is mended: updated 1 row.",
            "Meanwhile main of shop.orders moves on: appended 1 row.",
            "“id is unique” holds: no row fails.",
            "“amount >= 0” holds: 2 rows checked.",
            "All 2 rules passed, so the branch may be published.",
            "The audited changes go on top of what main got meanwhile.");
    assertThat(frames.getFirst().shape("shop.orders:staged 0")).isEmpty();
    assertThat(shape(frames.get(2), "rule:0:sign").look().tone()).isEqualTo(Tone.ADDED);
    assertThat(shape(frames.get(2), "rule:1:sign").look().dashed()).isTrue();
    assertThat(shape(frames.get(4), "shop.orders:gate").look().tone()).isEqualTo(Tone.REMOVED);
    assertThat(shape(frames.get(4), "shop.orders:target"))
        .isEqualTo(shape(frames.getFirst(), "shop.orders:target"));
    assertThat(shape(frames.getLast(), "shop.orders:target").bounds().centre().x())
        .isCloseTo(
            shape(frames.getLast(), "shop.orders:published").bounds().centre().x(), offset(1.0));
    assertThat(frames.getLast().shape("shop.orders:branch")).isEmpty();
  }

  @Test
  void aFirstRunMovesMainToItsOwnSnapshot() {
    List<Frame> frames = frames(scene(stage("(1, 5), (2, 6)")), WIDE);

    assertThat(frames.getFirst().words()).contains("main · no rows");
    assertThat(frames.getLast().words()).contains("main · 2 rows", "published");
    assertThat(frames.getLast().caption()).startsWith("main moves to the audited snapshot");
  }

  @Test
  void aRunWhoseTableOrSnapshotsAreGoneIsStillDrawnWithinAnyWidth() {
    String discarded = stage("(1, -5)");
    audits().discard(discarded, new Cancellation());
    assertThat(frames(scene(discarded), WIDE).getLast().caption()).contains("was discarded");
    String published = stage("(1, 5)");
    sql("DROP TABLE shop.orders");

    for (Viewport viewport : List.of(WIDE, Viewport.of(680, 200), Viewport.of(340, 300))) {
      for (Frame frame : frames(scene(published), viewport)) {
        assertThat(frame.note()).contains("no longer has this run's snapshot");
        assertThat(frame.width()).isLessThanOrEqualTo(viewport.width());
        assertThat(frame.shapes())
            .allMatch(shape -> frame.extent(viewport).contains(shape.bounds()));
      }
    }
  }

  private Scene scene(String branch) {
    return AuditScene.of(audits().report(branch), project.workspace().lake().view()::describe);
  }

  private static List<Frame> frames(Scene scene, Viewport viewport) {
    List<Frame> frames = new ArrayList<>();
    for (int step = 0; step < scene.steps(); step++) {
      for (int beat = 0; beat < scene.beats(step); beat++) {
        frames.add(scene.frame(Playhead.at(step, beat, scene.beats(step)), viewport));
      }
    }
    return frames;
  }

  private static Shape shape(Frame frame, String id) {
    return frame.shape(id).orElseThrow();
  }
}
