package dev.tarn.app.ide.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.testing.WindowTest;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class RowsViewTest extends WindowTest {
  private RowsView view;

  @BeforeEach
  void open() {
    view = show(800, 300, () -> new RowsView(Background.threads()));
  }

  @Test
  void aThousandColumnsMakeOnlyTheCellsInSight() {
    showAndAwait(new Numbers(200, 1_000));

    clickOn("0:0").push(KeyCode.SHORTCUT, KeyCode.END);

    await("the last cell", () -> cells().contains("199:999"));
    assertThat(ask(() -> view.lookupAll(".grid-cell").size())).isLessThan(200);
  }

  @Test
  void copiesARangeChosenByMouseOrKeys() {
    showAndAwait(new Numbers(50, 4));

    drag("1:1").dropTo("2:2").push(KeyCode.SHORTCUT, KeyCode.C);
    assertThat(clipboard()).isEqualTo("1:1\t1:2\n2:1\t2:2");

    push(KeyCode.RIGHT)
        .push(KeyCode.SHIFT, KeyCode.UP)
        .push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.C);
    assertThat(clipboard()).isEqualTo("c3\n1:3\n2:3");

    clickOn("4").push(KeyCode.SHORTCUT, KeyCode.C);
    assertThat(clipboard()).isEqualTo("3:0\t3:1\t3:2\t3:3");
  }

  @Test
  void headersSortAllRowsAndTheEndLoadsMore() {
    showAndAwait(new Numbers(3_000, 2));

    clickOn("0:0").push(KeyCode.SHORTCUT, KeyCode.DOWN);
    await("all rows", () -> view.status().get().startsWith("3,000 rows"));
    assertThat(ask(this::cells)).contains("999:0");

    clickOn("c1").clickOn("c1");
    await("the last row first", () -> cells().contains("2999:1"));
  }

  @Test
  void draggingAHeadersEdgeResizesItsColumn() {
    showAndAwait(new Numbers(3, 1));
    Label cell = lookup("0:0").query();
    double before = ask(cell::getWidth);

    drag(".grip").dropBy(100, 0);

    await("a wider column", () -> Math.abs(cell.getWidth() - before - 100) < 3);
  }

  @Test
  void slowRowsShowProgressAndNeverReplaceNewerOnes() {
    CountDownLatch cancelled = new CountDownLatch(1);
    showAndAwait(new Numbers(3, 3));
    onUi(
        () ->
            view.show(
                (request, cancellation) -> {
                  Semaphore gate = new Semaphore(0);
                  try (var _ = cancellation.onCancel(gate::release)) {
                    gate.acquireUninterruptibly();
                  }
                  cancelled.countDown();
                  return new Numbers(9, 2).apply(request, cancellation);
                }));
    await("progress", () -> view.lookup(".rows-progress").isVisible());
    assertThat(ask(() -> view.lookup(".grid").isVisible())).isFalse();

    onUi(() -> view.show(new Numbers(1, 1)));

    await("the cancellation", () -> cancelled.getCount() == 0 && cells().equals(List.of("0:0")));
    assertThat(ask(() -> view.status().get())).startsWith("1 row ");
  }

  private void showAndAwait(Numbers source) {
    onUi(() -> view.show(source));
    await("rows", () -> cells().contains("0:0"));
  }

  private List<String> cells() {
    return view.lookupAll(".grid-cell").stream()
        .filter(Node::isVisible)
        .map(cell -> ((Label) cell).getText())
        .toList();
  }

  private static String clipboard() {
    return ask(() -> Clipboard.getSystemClipboard().getString());
  }
}
