package dev.tarn.visualizer.player;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Viewport;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;

/** Builds one view's frames off the UI thread, one at a time, skipping those no longer wanted. */
final class FrameLoader {
  private static final System.Logger LOG = System.getLogger(FrameLoader.class.getName());
  private static final Executor WORKERS =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("tarn-scene-", 1).factory());

  record Request(Scene scene, Playhead at, Viewport viewport) {}

  private final Supplier<Optional<Request>> wanted;
  private final BiConsumer<Request, Frame> arrived;
  private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();

  /**
   * @param wanted what the view lacks now, if anything
   */
  FrameLoader(Supplier<Optional<Request>> wanted, BiConsumer<Request, Frame> arrived) {
    this.wanted = wanted;
    this.arrived = arrived;
  }

  ReadOnlyBooleanProperty busy() {
    return busy.getReadOnlyProperty();
  }

  /** Asks what is wanted a moment later, so that changes made together count as one. */
  void wake() {
    if (!busy.get()) {
      busy.set(true);
      Platform.runLater(this::next);
    }
  }

  private void next() {
    wanted.get().ifPresentOrElse(this::start, () -> busy.set(false));
  }

  private void start(Request request) {
    WORKERS.execute(
        () -> {
          Frame frame = build(request);
          Platform.runLater(
              () -> {
                try {
                  arrived.accept(request, frame);
                } finally {
                  next();
                }
              });
        });
  }

  private static Frame build(Request request) {
    try {
      return request.scene.frame(request.at, request.viewport);
    } catch (TarnException e) {
      return Frame.message(request.viewport, e.getMessage());
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      LOG.log(System.Logger.Level.ERROR, "Cannot build a frame", e);
      return Frame.EMPTY.note("Something went wrong inside Tarn, so this picture is missing.");
    }
  }
}
