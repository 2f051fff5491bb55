package dev.tarn.app.ide.picture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.testing.WindowTest;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.visualizer.paint.Palette;
import dev.tarn.visualizer.player.Player;
import dev.tarn.visualizer.player.PlayerBar;
import dev.tarn.visualizer.player.SceneView;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Target;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Viewport;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A view and its player, on a list of 100,000 rows with one in focus. */
class PlayerTest extends WindowTest {
  private static final int ROWS = 100_000;

  private final List<Target> clicked = new CopyOnWriteArrayList<>();
  private Player player;
  private SceneView view;

  private record Row(int number) implements Target {}

  private record Rows(int steps, boolean isContinuous, Consumer<Playhead> building)
      implements Scene {
    @Override
    public int beats(int step) {
      return 2;
    }

    @Override
    public Frame frame(Playhead at, Viewport viewport) {
      assertThat(Platform.isFxApplicationThread()).isFalse();
      building.accept(at);
      int first = (int) Math.max(0, viewport.visible().y() / 40);
      int last = (int) Math.min(ROWS, viewport.visible().bottom() / 40);
      return Frame.of(
              IntStream.range(first, last)
                  .mapToObj(
                      row ->
                          Shape.box("row" + row, place(row))
                              .fill(Fill.SOLID)
                              .tone(row == at.step() ? Tone.SELECTED : Tone.MUTED)
                              .tooltip("Row " + row)
                              .target(new Row(row)))
                  .toList())
          .size(0, 40.0 * ROWS)
          .focus(place(at.step()))
          .caption(at.step() + "." + at.beat(2));
    }
  }

  private static Rect place(int row) {
    return new Rect(0, 40.0 * row, 200, 36);
  }

  private void open(Rows scene) {
    show(
        640,
        400,
        () -> {
          player = new Player();
          view = new SceneView("Rows", Theme.appearance());
          view.onClick(click -> clicked.add(click.target()));
          view.show(scene);
          player.lead(view);
          player.load(scene.steps(), Playhead.at(0));
          PlayerBar bar = new PlayerBar(player);
          bar.answerKeys(view);
          return new BorderPane(view, null, null, bar, null);
        });
    rests("0.1");
    onUi(view::requestFocus);
  }

  @AfterEach
  void stop() {
    onUi(
        () -> {
          player.pause();
          Theme.mode().set(Theme.Mode.SYSTEM);
        });
  }

  private void rests(String caption) {
    await(caption, () -> view.isAtRest() && player.caption().getValue().equals(caption));
  }

  private Point2D onScreen(int row) {
    return ask(
        () -> {
          Point point = view.toView(place(row).centre());
          return view.localToScreen(point.x(), point.y());
        });
  }

  @Test
  void keysStepBothWaysByBeatsAndSteps() {
    open(new Rows(3, false, _ -> {}));
    push(KeyCode.SHIFT, KeyCode.PERIOD);
    rests("1.0");
    push(KeyCode.PERIOD);
    rests("1.1");
    push(KeyCode.END).push(KeyCode.PERIOD).push(KeyCode.SHIFT, KeyCode.COMMA);
    rests("2.0");
    push(KeyCode.COMMA);
    rests("1.1");
  }

  @Test
  void playingShowsEveryBeatInOrderAndStopsAtTheEnd() {
    open(new Rows(3, false, _ -> {}));
    List<String> captions = new ArrayList<>();
    onUi(
        () -> {
          Theme.motion().set(true);
          player.caption().addListener((_, _, caption) -> captions.add(caption));
          player.speed().set(8);
        });
    push(KeyCode.SPACE);
    rests("2.1");
    assertThat(captions).containsExactly("1.0", "1.1", "2.0", "2.1");
    assertThat(ask(() -> player.playing().get())).isFalse();
  }

  @Test
  void aContinuousSceneIsPlayedBetweenItsBeats() {
    open(new Rows(1_000, true, _ -> {}));
    onUi(player::play);
    await("a moment between beats", () -> player.playhead().getValue().time() % 0.5 != 0);
  }

  @Test
  void aSlowFrameBlocksNothingAndThoseOvertakenAreNeverBuilt() {
    CompletableFuture<Boolean> disk = new CompletableFuture<>();
    List<Integer> built = new CopyOnWriteArrayList<>();
    open(
        new Rows(
            ROWS,
            false,
            at -> {
              built.add(at.step());
              if (at.step() == 1) {
                disk.join();
              }
            }));
    onUi(player::nextStep);
    await("the slow frame to start", () -> built.contains(1));
    for (int step = 2; step <= 5; step++) {
      onUi(player::nextStep);
    }
    assertThat(ask(() -> player.caption().getValue())).isEqualTo("0.1");
    disk.complete(true);
    rests("5.1");
    assertThat(built).containsOnly(0, 1, 5);
  }

  @Test
  void draggingTheSliderScrollsToTheFocusAndBuildsOnlyWhatIsNear() {
    open(new Rows(ROWS, false, _ -> {}));
    drag(".slider .thumb").dropTo(".position");
    rests("99999.1");
    assertThat(ask(view::visibleArea).contains(place(ROWS - 1))).isTrue();
    assertThat(ask(() -> view.frame().getValue().shapes())).hasSizeBetween(8, 40);
    clickOn(onScreen(ROWS - 2));
    assertThat(clicked).containsExactly(new Row(ROWS - 2));
  }

  @Test
  void shapesAnswerThePointerAndKeysAlsoWhenZoomed() {
    open(new Rows(3, false, _ -> {}));
    onUi(() -> view.onMenu(target -> List.of(new MenuItem("Open " + target))));
    push(KeyCode.MINUS).push(KeyCode.MINUS);
    await("the zoom", () -> view.isAtRest() && view.visibleArea().width() > 900);
    clickOn(onScreen(9)).push(KeyCode.UP).push(KeyCode.ENTER);
    assertThat(clicked).containsExactly(new Row(9), new Row(8));
    assertThat(ask(view::getAccessibleText)).isEqualTo("Row 8");
    rightClickOn(onScreen(2));
    await("the menu", () -> lookup("Open Row[number=2]").tryQuery().isPresent());
  }

  @Test
  void theCanvasFollowsTheTheme() {
    open(new Rows(3, false, _ -> {}));
    for (Theme.Mode mode : List.of(Theme.Mode.DARK, Theme.Mode.LIGHT)) {
      Palette palette = mode == Theme.Mode.DARK ? Palette.DARK : Palette.LIGHT;
      onUi(() -> Theme.mode().set(mode));
      await(
          mode + " colours",
          () ->
              view.snapshot(null, null).getPixelReader().getArgb(20, 20)
                  == palette.colour(Tone.SELECTED));
    }
  }
}
