package dev.tarn.benchmarks.worker;

import dev.tarn.app.ide.canvas.CanvasView;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.image.PixelFormat;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.robot.Robot;
import javafx.scene.shape.Circle;
import javafx.stage.Stage;

/**
 * A real window. It answers {@code empty} and {@code pan} with the frames a second of one
 * animation; {@code open FOLDER} puts a pipeline's canvas into it, for {@code fit} and {@code
 * actual-size} to zoom.
 */
public final class WindowWorker {
  private static final int WIDTH = 1440;
  private static final int HEIGHT = 900;
  private static final double SECONDS = 2;
  private static final double SWEEP = 200;

  private final StackPane root = new StackPane();
  private final Scene scene = new Scene(root, WIDTH, HEIGHT);
  private final Robot robot = new Robot();

  private WindowWorker() {
    Theme.motion().set(false);
    Theme.apply(scene);
    var stage = new Stage();
    stage.setScene(scene);
    stage.show();
  }

  static void main() {
    Platform.startup(() -> {});
    WindowWorker window = onUi(WindowWorker::new);
    Requests.serve(window::answer);
  }

  private Object answer(List<String> words) {
    switch (words.getFirst()) {
      case "empty" -> {
        var dot = new Circle(WIDTH / 2.0, HEIGHT / 2.0, 10);
        onUi(() -> root.getChildren().setAll(new Pane(dot)));
        return animate(SECONDS, dot::setTranslateX);
      }
      case "pan" -> {
        return pan();
      }
      case "open" -> {
        return onUi(() -> open(Project.open(Path.of(words.get(1))))).join();
      }
      case "fit" -> runOnUi(() -> canvas().fit());
      case "actual-size" -> runOnUi(() -> canvas().resetZoom());
      default -> throw new IllegalArgumentException("Unknown request: " + words);
    }
    return "";
  }

  /** Gives the number of nodes once they are planned. */
  private CompletableFuture<Integer> open(Project project) {
    var editor =
        new PipelineEditor(
            Workspace.open(project, NodeTypes.installed()),
            Background.threads(),
            "main",
            project.read(project.pipeline("main")),
            System.err::println);
    root.getChildren().setAll(new CanvasView(editor));
    var planned = new CompletableFuture<Integer>();
    editor.plan().addListener(_ -> planned.complete(editor.pipeline().nodes().size()));
    return planned;
  }

  private CanvasView canvas() {
    return (CanvasView) root.getChildren().getFirst();
  }

  /** Drags with the middle button, through the window system. */
  private double pan() {
    runOnUi(() -> point(0));
    runOnUi(() -> robot.mousePress(MouseButton.MIDDLE));
    double rate = animate(SECONDS, this::point);
    int[] before = holdAt(SWEEP);
    int[] after = holdAt(0);
    runOnUi(() -> robot.mouseRelease(MouseButton.MIDDLE));
    if (Arrays.equals(before, after)) {
      throw new IllegalStateException("Dragging did not move the canvas");
    }
    return rate;
  }

  private int[] holdAt(double offset) {
    animate(SECONDS / 10, _ -> point(offset));
    return onUi(this::pixels);
  }

  private void point(double offset) {
    robot.mouseMove(root.localToScreen(WIDTH / 2.0 + offset, HEIGHT / 2.0 + offset / 2));
  }

  private int[] pixels() {
    var pixels = new int[WIDTH * HEIGHT];
    scene
        .snapshot(null)
        .getPixelReader()
        .getPixels(0, 0, WIDTH, HEIGHT, PixelFormat.getIntArgbInstance(), pixels, 0, WIDTH);
    return pixels;
  }

  /** Swings something to and fro, a step each frame, and gives the frames a second. */
  static double animate(double seconds, DoubleConsumer move) {
    var rate = new CompletableFuture<Double>();
    long start = System.nanoTime();
    var timer =
        new AnimationTimer() {
          private int frames;

          @Override
          public void handle(long now) {
            double elapsed = (System.nanoTime() - start) / 1e9;
            frames++;
            move.accept(SWEEP * Math.sin(2 * Math.PI * elapsed / seconds));
            if (elapsed >= seconds) {
              stop();
              rate.complete(frames / elapsed);
            }
          }
        };
    runOnUi(timer::start);
    return rate.join();
  }

  static <T> T onUi(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, Platform::runLater).join();
  }

  static void runOnUi(Runnable work) {
    CompletableFuture.runAsync(work, Platform::runLater).join();
  }
}
