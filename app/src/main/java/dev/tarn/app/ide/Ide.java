package dev.tarn.app.ide;

import dev.tarn.app.ide.preferences.UserFolders;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.window.IdeWindow;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Sample;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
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
    startToolkit();
    UserFolders folders =
        UserFolders.of(
            System.getProperty("os.name"),
            System.getenv(),
            Path.of(System.getProperty("user.home")));
    Services services = Services.load(Background.threads(), folders, NodeTypes.installed());
    List<Sample> samples = Sample.all();
    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    try {
      CompletableFuture.runAsync(
              () -> show(services, samples, project, () -> closed.complete(true)),
              Platform::runLater)
          .join();
      closed.join();
    } finally {
      Platform.exit();
    }
  }

  private static void startToolkit() {
    try {
      Platform.startup(() -> Platform.setImplicitExit(false));
    } catch (UnsupportedOperationException e) {
      throw TarnException.failed(
          "Cannot open a window: there is no display, or GTK 3 is not installed. Start Tarn on a"
              + " desktop, or see tarn --help for the commands that need none.",
          e);
    }
  }

  private static void show(
      Services services, List<Sample> samples, Optional<Path> project, Runnable closed) {
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (_, fault) -> services.prompts().tell(Background.unexpected(fault).getMessage()));
    Stage stage = new Stage();
    IdeWindow window = new IdeWindow(stage, services, samples);
    stage.setOnHidden(_ -> closed.run());
    project.ifPresent(window::open);
    stage.show();
  }
}
