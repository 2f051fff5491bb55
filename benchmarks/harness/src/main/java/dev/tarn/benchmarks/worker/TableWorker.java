package dev.tarn.benchmarks.worker;

import static dev.tarn.benchmarks.worker.WindowWorker.animate;
import static dev.tarn.benchmarks.worker.WindowWorker.onUi;
import static dev.tarn.benchmarks.worker.WindowWorker.runOnUi;
import static java.util.stream.Collectors.joining;

import dev.tarn.app.ide.preferences.UserFolders;
import dev.tarn.app.ide.project.Launcher;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.project.Tabs;
import dev.tarn.app.ide.table.TableTab;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.window.IdeWindow;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.travel.TracedRows;
import dev.tarn.visualizer.player.Player;
import dev.tarn.visualizer.player.SceneView;
import dev.tarn.visualizer.scene.Playhead;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.scene.Scene;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import javafx.util.Subscription;

/** The whole IDE on a project, in which it works a table's tab and times what a user would see. */
public final class TableWorker {
  private static final double PLAY_SECONDS = 3;
  private static final double FAST = 8;

  /** No multiple of a frame's time, so that steps start anywhere within a frame. */
  private static final Duration BETWEEN_STEPS = Duration.ofMillis(103);

  private final Stage stage = new Stage();
  private final Launcher launcher;

  private TableWorker(Services services, Path project) {
    IdeWindow window = new IdeWindow(stage, services, List.of());
    launcher = window.launcher();
    stage.show();
    window.open(project);
  }

  /** Takes the project's folder. */
  static void main(String[] arguments) {
    Platform.startup(() -> {});
    Path here = Path.of("").toAbsolutePath();
    Services services =
        Services.load(Background.threads(), new UserFolders(here, here), NodeTypes.installed());
    TableWorker worker = onUi(() -> new TableWorker(services, Path.of(arguments[0])));
    until(() -> worker.launcher.current().get().isPresent());
    Requests.serve(worker::answer);
  }

  private Object answer(List<String> words) {
    return switch (words.getFirst()) {
      case "open" -> open(TableName.parse(words.get(1)));
      case "page" -> settled(() -> tab().pages().show(words.get(1)));
      case "picture" -> settled(() -> tab().show(words.get(1)));
      case "pictures" -> onUi(() -> String.join("\t", tab().pictures()));
      case "filter" -> filter(words.get(1));
      case "maximise" -> settled(() -> tab().toggle(TableTab.Area.valueOf(words.get(1))));
      case "step" -> step(Integer.parseInt(words.get(1)));
      case "rows" -> onUi(this::rows);
      case "play" -> play();
      default -> throw new IllegalArgumentException("Unknown request: " + words);
    };
  }

  /** The seconds until rows and picture are there, and the longest that a frame took meanwhile. */
  private String open(TableName table) {
    until(() -> !tabs().restoring().get());
    runOnUi(() -> List.copyOf(tabs().all()).forEach(tabs()::close));
    long start = System.nanoTime();
    long[] frames = {start, 0};
    Platform.runLater(() -> tabs().openTable(table));
    until(
        () -> {
          long now = System.nanoTime();
          frames[1] = Math.max(frames[1], now - frames[0]);
          frames[0] = now;
          return stage.getScene().lookup(".table-tab") instanceof TableTab tab
              && tab.table().name().equals(table)
              && isSettled();
        });
    return (frames[0] - start) / 1e9 + "\t" + frames[1] / 1e9;
  }

  /** The seconds from a move of the slider until the grid has its rows, and until a frame has. */
  private String step(int to) {
    until(this::isSettled);
    LockSupport.parkNanos(BETWEEN_STEPS.toNanos());
    var times = new CompletableFuture<String>();
    runOnUi(
        () -> {
          Slider slider = (Slider) tab().lookup(".player-bar .slider");
          ObservableValue<Optional<TracedRows>> shown = tab().pages().shown();
          Scene scene = stage.getScene();
          long start = System.nanoTime();
          slider.setValue(to);
          Subscription listening =
              shown.subscribe(
                  rows -> {
                    if (rows.isEmpty()) {
                      return;
                    }
                    long arrived = System.nanoTime();
                    Runnable laidOut =
                        () ->
                            times.complete(
                                (arrived - start) / 1e9 + "\t" + (System.nanoTime() - start) / 1e9);
                    scene.addPostLayoutPulseListener(laidOut);
                    var _ =
                        times.thenRunAsync(
                            () -> scene.removePostLayoutPulseListener(laidOut), Platform::runLater);
                  });
          var _ = times.thenRunAsync(listening::unsubscribe, Platform::runLater);
        });
    return times.join();
  }

  /** Types a filter into the planning view, and waits for the plan under it. */
  private String filter(String condition) {
    settled(() -> tab().planning());
    SceneView view = onUi(() -> tab().planning().view());
    Object before = onUi(() -> view.shown().getValue());
    runOnUi(
        () -> {
          tab().planning().focusFilter();
          stage
              .getScene()
              .getFocusOwner()
              .fireEvent(
                  new KeyEvent(
                      KeyEvent.KEY_TYPED,
                      condition,
                      "",
                      KeyCode.UNDEFINED,
                      false,
                      false,
                      false,
                      false));
        });
    until(() -> !view.shown().getValue().equals(before) && isSettled());
    return "";
  }

  /** Spelt as the SQL workers spell rows. */
  private String rows() {
    return tab().pages().shown().getValue().orElseThrow().rows().stream()
        .map(row -> String.join(", ", row.values()))
        .collect(joining("; "));
  }

  /** The frames a second while the middle of the history plays so fast that shapes never rest. */
  private double play() {
    Player player = onUi(() -> tab().player());
    Playhead middle = onUi(() -> Playhead.at(player.steps().get() / 2));
    settled(() -> player.seek(middle));
    runOnUi(
        () -> {
          player.speed().set(FAST);
          player.play();
        });
    double rate = animate(PLAY_SECONDS, _ -> {});
    runOnUi(player::pause);
    if (onUi(() -> player.playhead().getValue()).equals(middle)) {
      throw new IllegalStateException("Playing did not move the playhead");
    }
    return rate;
  }

  private String settled(Runnable action) {
    runOnUi(action);
    until(this::isSettled);
    return "";
  }

  private boolean isSettled() {
    return stage.getScene().lookup(".table-tab") instanceof TableTab tab
        && tab.pages().shown().getValue().isPresent()
        && tab.player().leader().filter(SceneView::isAtRest).isPresent();
  }

  private Tabs tabs() {
    return launcher.current().get().orElseThrow().tabs();
  }

  private TableTab tab() {
    return (TableTab) stage.getScene().lookup(".table-tab");
  }

  /** Waits for a condition that is asked once a frame. */
  private static void until(BooleanSupplier condition) {
    var met = new CompletableFuture<Boolean>();
    var frames =
        new AnimationTimer() {
          @Override
          public void handle(long now) {
            if (condition.getAsBoolean()) {
              stop();
              met.complete(true);
            }
          }
        };
    Platform.runLater(frames::start);
    met.orTimeout(2, TimeUnit.MINUTES).join();
  }
}
