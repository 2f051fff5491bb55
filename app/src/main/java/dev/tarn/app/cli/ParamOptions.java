package dev.tarn.app.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The {@code --param} option. */
final class ParamOptions {
  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "A value in place of a parameter's default. May be repeated.")
  Map<String, String> values = new LinkedHashMap<>();
}
