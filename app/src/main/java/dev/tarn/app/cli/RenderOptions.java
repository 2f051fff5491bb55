package dev.tarn.app.cli;

import picocli.CommandLine.Option;

/** The options of {@code tarn render} that only some views take. */
final class RenderOptions {
  @Option(names = "--open", description = "Open the groups of the metadata tree once.")
  boolean open;
}
