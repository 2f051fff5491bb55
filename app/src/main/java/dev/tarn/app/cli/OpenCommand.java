package dev.tarn.app.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "open", description = "Open the IDE, on a project or at its welcome screen.")
final class OpenCommand implements Runnable {
  @ParentCommand private @Nullable Cli cli;

  @Parameters(paramLabel = "DIR", arity = "0..1", description = "The project's folder.")
  private @Nullable Path folder;

  @Override
  public void run() {
    requireNonNull(cli).open(Optional.ofNullable(folder));
  }
}
