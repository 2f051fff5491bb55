package dev.tarn.app.cli;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.workspace.Workspace;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that works on the open project, and stops cleanly on Ctrl+C. */
abstract class ProjectCommand implements Callable<Integer> {
  private static final Duration TIME_TO_TIDY = Duration.ofSeconds(30);

  @Spec private @Nullable CommandSpec spec;

  /** Returns the exit status. */
  abstract int run(Workspace workspace, Terminal terminal, Cancellation cancellation);

  final Cli cli() {
    return (Cli) requireNonNull(spec).root().userObject();
  }

  /** The project as the command is to see it. */
  Workspace choose(Workspace workspace) {
    return workspace;
  }

  @Override
  public final Integer call() {
    Cli parent = cli();
    Cancellation cancellation = new Cancellation();
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    Thread hook =
        new Thread(
            () -> {
              cancellation.cancel();
              ended.completeOnTimeout(false, TIME_TO_TIDY.toSeconds(), TimeUnit.SECONDS).join();
            });
    Runtime.getRuntime().addShutdownHook(hook);
    try (Workspace workspace = parent.workspace()) {
      return run(choose(workspace), parent.terminal(), cancellation);
    } finally {
      ended.complete(true);
      if (!cancellation.isCancelled()) {
        Runtime.getRuntime().removeShutdownHook(hook);
      }
    }
  }
}
