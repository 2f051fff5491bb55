package dev.tarn.app.ide.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.theme.Theme;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.robot.Robot;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.testfx.api.FxRobot;

/**
 * The base of tests that drive a real window with mouse and keyboard. It needs a display but no
 * window manager. Motion is off, and an exception on the UI thread fails the test.
 */
public abstract class WindowTest extends FxRobot {
  private static final int PATIENCE_SECONDS = 60;
  private static final List<Throwable> UNCAUGHT = new CopyOnWriteArrayList<>();

  static {
    System.setProperty("testfx.robot", "glass");
    System.setProperty("testfx.robot.write_sleep", "0");
    System.setProperty("testfx.robot.move_max_count", "8");
    System.setProperty("prism.order", "sw");
    Platform.startup(() -> Platform.setImplicitExit(false));
  }

  @BeforeEach
  final void watchTheUiThread() {
    UNCAUGHT.clear();
    onUi(
        () -> {
          Thread.currentThread().setUncaughtExceptionHandler((_, thrown) -> UNCAUGHT.add(thrown));
          Theme.motion().set(false);
        });
  }

  @AfterEach
  final void closeWindows() {
    release(new KeyCode[0]).release(new MouseButton[0]);
    onUi(() -> List.copyOf(Window.getWindows()).forEach(Window::hide));
    assertThat(UNCAUGHT).as("exceptions on the UI thread").isEmpty();
  }

  /** Builds a view on the UI thread and shows it in a themed window that has the focus. */
  protected final <T extends Parent> T show(int width, int height, Supplier<T> view) {
    T root = ask(view::get);
    show(
        stage -> {
          stage.setScene(new Scene(root, width, height));
          Theme.apply(stage.getScene());
        });
    return root;
  }

  /** Shows a window that {@code setUp} gives a scene, and waits until it has the focus. */
  protected final Stage show(Consumer<Stage> setUp) {
    Stage stage = ask(Stage::new);
    onUi(
        () -> {
          setUp.accept(stage);
          stage.setX(0);
          stage.setY(0);
          stage.show();
        });
    targetWindow(stage);
    await(
        "the window to get the focus",
        () -> {
          stage.requestFocus();
          return stage.isFocused();
        });
    return stage;
  }

  /** Lets go of the keys before the window reacts, or a slow reaction would make them repeat. */
  @Override
  public final FxRobot push(KeyCode... combination) {
    KeyCode shortcut =
        System.getProperty("os.name").startsWith("Mac") ? KeyCode.META : KeyCode.CONTROL;
    List<KeyCode> keys =
        Stream.of(combination).map(key -> key == KeyCode.SHORTCUT ? shortcut : key).toList();
    onUi(
        () -> {
          Robot robot = new Robot();
          keys.forEach(robot::keyPress);
          keys.reversed().forEach(robot::keyRelease);
        });
    return interrupt();
  }

  /** Runs an action on the UI thread and waits for it. */
  protected static void onUi(Runnable action) {
    ask(Executors.callable(action));
  }

  /** Computes a value on the UI thread. */
  protected static <T> T ask(Callable<T> question) {
    FutureTask<T> answer = new FutureTask<>(question);
    Platform.runLater(answer);
    return get("the UI thread", answer);
  }

  /** Waits until a condition, asked on the UI thread once a frame, holds and has been laid out. */
  protected static void await(String what, BooleanSupplier condition) {
    CompletableFuture<Boolean> met = new CompletableFuture<>();
    AnimationTimer frames =
        new AnimationTimer() {
          @Override
          public void handle(long now) {
            try {
              if (!UNCAUGHT.isEmpty()) {
                met.completeExceptionally(UNCAUGHT.getFirst());
              } else if (!met.isDone() && condition.getAsBoolean()) {
                met.complete(true);
              }
            } catch (RuntimeException e) {
              met.completeExceptionally(e);
            }
          }
        };
    onUi(frames::start);
    try {
      get(what, met);
    } finally {
      onUi(frames::stop);
    }
  }

  private static <T> T get(String what, Future<T> future) {
    try {
      return future.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw new AssertionError("Failed while waiting for " + what, e.getCause());
    } catch (InterruptedException | TimeoutException e) {
      throw new AssertionError("Gave up waiting for " + what, e);
    }
  }
}
