package dev.tarn.app.ide.canvas.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import org.junit.jupiter.api.Test;

final class ViewportTest {
  private final Viewport view = new Viewport(30, -20, 1, 800, 600);

  @Test
  void zoomingKeepsWhatIsUnderThePointerEvenAtTheLimits() {
    Point2D pointer = new Point2D(123, 456);
    for (double zoom : List.of(0.0001, 0.4, 1.7, 1000.0)) {
      Viewport zoomed = view.zoomed(zoom, pointer);

      assertThat(zoomed.toDiagram(pointer).distance(view.toDiagram(pointer))).isLessThan(1e-6);
      assertThat(zoomed.zoom()).isBetween(0.05, 3.0);
    }
  }

  @Test
  void stepsComeBackToActualSize() {
    assertThat(view.zoomed(0.93).closer().zoom()).isEqualTo(1);
    assertThat(view.farther().farther().closer().closer().zoom()).isEqualTo(1);
  }

  @Test
  void fittingShowsAllAndNeverEnlarges() {
    Rectangle2D wide = new Rectangle2D(-500, 900, 3000, 200);

    assertThat(view.fitted(wide).visible().contains(wide)).isTrue();
    assertThat(view.fitted(new Rectangle2D(0, 0, 100, 100)))
        .isEqualTo(new Viewport(350, 250, 1, 800, 600));
  }

  @Test
  void revealingPansOnlyWhenItMust() {
    Rectangle2D beyond = new Rectangle2D(1000, 100, 176, 76);

    assertThat(view.revealing(new Rectangle2D(0, 30, 176, 76))).isEqualTo(view);
    assertThat(view.revealing(beyond)).isEqualTo(new Viewport(-416, -20, 1, 800, 600));
  }

  @Test
  void scrollsOnlyNearTheSides() {
    assertThat(view.autoScroll(new Point2D(400, 300))).isEqualTo(Point2D.ZERO);
    assertThat(view.autoScroll(new Point2D(795, 2))).isEqualTo(new Point2D(-5, 6));
  }
}
