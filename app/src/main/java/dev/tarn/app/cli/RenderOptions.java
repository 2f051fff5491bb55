package dev.tarn.app.cli;

import java.util.Optional;
import picocli.CommandLine.Option;

/** The options of {@code tarn render} that only some views take. */
final class RenderOptions {

  @Option(
      names = "--staged",
      paramLabel = "BRANCH",
      description = "For audit, the run's staging branch. Default: the latest.")
  Optional<String> staged = Optional.empty();
}
