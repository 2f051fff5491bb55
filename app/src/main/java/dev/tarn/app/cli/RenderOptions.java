package dev.tarn.app.cli;

import java.util.Optional;
import picocli.CommandLine.Option;

/** The options of {@code tarn render} that only some views take. */
final class RenderOptions {
  @Option(names = "--open", description = "Open the groups of the metadata tree once.")
  boolean open;

  @Option(
      names = "--staged",
      paramLabel = "BRANCH",
      description = "For audit, the run's staging branch. Default: the latest.")
  Optional<String> staged = Optional.empty();
}
