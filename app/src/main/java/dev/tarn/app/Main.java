package dev.tarn.app;

import dev.tarn.app.cli.Cli;
import dev.tarn.app.cli.Terminal;
import dev.tarn.app.ide.Ide;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Starts the command line, which opens the IDE if asked to. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {

    System.exit(Cli.run(List.of(arguments), Terminal.system(), Main::openIde));
  }

  /** A method of its own, so that JavaFX loads only when a window is wanted. */
  private static void openIde(Optional<Path> project) {
    Ide.open(project);
  }
}
