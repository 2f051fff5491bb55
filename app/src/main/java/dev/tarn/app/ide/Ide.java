package dev.tarn.app.ide;

import dev.tarn.engine.problem.TarnException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/** Starts the IDE. */
public final class Ide {
  private Ide() {}

  /**
   * Opens a project, or the welcome screen, and returns when the window has closed.
   *
   * @throws TarnException if there is no display
   */
  public static void open(Optional<Path> project) {
    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    try {
      Platform.startup(
          () -> {
            Stage stage = new Stage();
            stage.setTitle(project.map(Path::toString).orElse("Tarn"));
            stage.setScene(new Scene(new StackPane(), 1280, 720));
            stage.setOnHidden(_ -> closed.complete(true));
            stage.show();
          });
    } catch (UnsupportedOperationException e) {
      throw TarnException.failed(
          "Cannot open a window: there is no display, or GTK 3 is not installed. Start Tarn on a"
              + " desktop, or see tarn --help for the commands that need none.",
          e);
    }
    closed.join();
  }
}
