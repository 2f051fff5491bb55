package dev.tarn.app.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options of {@code tarn render} that only some views take. */
final class RenderOptions {

  @Option(
      names = "--staged",
      paramLabel = "BRANCH",
      description = "For audit, the run's staging branch. Default: the latest.")
  Optional<String> staged = Optional.empty();

  @Option(
      names = "--expiry",
      description = "For files, show what expiring the older snapshots would free.")
  boolean expiry;

  @Option(names = "--where", paramLabel = "CONDITION", description = "For planning, the filter.")
  String where = "";

  @Option(
      names = "--axes",
      paramLabel = "COLUMN",
      split = ",",
      description =
          "For planning, the columns across and up. Default: chosen from the filter and the"
              + " bounds.")
  List<String> axes = new ArrayList<>();
}
