package dev.tarn.plugins.standard.file;

import dev.tarn.engine.node.Source;
import dev.tarn.engine.problem.TarnException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A reader that gives all its rows at once. */
abstract class OneStep implements Source.Reader {
  private final Set<String> wanted;
  private final List<InputFile> files;
  private boolean taken;

  OneStep(List<InputFile> files, Set<String> wanted) {
    this.files = files;
    this.wanted = wanted;
  }

  abstract String query(String port);

  /** The number of an output's rows, if it is known without reading them. */
  Optional<Long> count(String port) {
    return Optional.empty();
  }

  @Override
  public final Optional<Source.Step> next() {
    if (taken) {
      // What was checked and what was read may differ, and a row may have been half written.
      for (InputFile file : files) {
        if (file.hasChanged()) {
          throw TarnException.failed(
              file.name() + " changed while it was read. Run again once it is complete.");
        }
      }
      return Optional.empty();
    }
    taken = true;
    Map<String, String> queries = new HashMap<>();
    Map<String, Long> counts = new HashMap<>();
    for (String port : wanted) {
      queries.put(port, query(port));
      count(port).ifPresent(rows -> counts.put(port, rows));
    }
    return Optional.of(new Source.Step(queries, counts));
  }
}
