package dev.tarn.engine.trace;

import dev.tarn.engine.data.Counts;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Says how a run stands or ended. */
record RunWords(RunState run) {
  String sentence() {
    return switch (run.status()) {
      case RUNNING ->
          run.stream()
              .map(stream -> run.pipeline() + ": " + stream.describe())
              .orElseGet(
                  () ->
                      "Running %s: %s%%, %s"
                          .formatted(run.pipeline(), Math.round(run.fraction() * 100), time()));
      case CANCELLED -> "Cancelled. " + remains();
      case REFUSED -> run.audit().orElseThrow().describe();
      case FAILED ->
          run.failure()
                  .flatMap(RunState.Failure::node)
                  .map(node -> "Failed at " + node + ": ")
                  .orElse("Failed: ")
              + run.failure().map(RunState.Failure::message).orElse("");
      case DONE, SKIPPED ->
          (run.stream().filter(stream -> stream.pace() == StreamState.Pace.STOPPING).isPresent()
                  ? "Stopped at a checkpoint. "
                  : "")
              + outcome();
    };
  }

  String remains() {
    List<String> tables =
        run.changes().stream().map(change -> change.table().toString()).distinct().toList();
    if (tables.isEmpty()) {
      return run.upkeep().isEmpty() ? "No table was changed." : "No row was changed.";
    }
    return run.stream()
        .filter(stream -> stream.checkpoints() > 0)
        .map(
            stream ->
                "What %s wrote to %s stays, and the next run %s."
                    .formatted(
                        Counts.of(stream.checkpoints(), "checkpoint"),
                        listed(tables),
                        stream.isScripted() ? "plays the script again" : "goes on from there"))
        .orElse("The tables were committed before this: " + String.join(", ", tables) + ".");
  }

  private String outcome() {
    List<String> written =
        Stream.concat(
                run.changes().stream()
                    .map(change -> Counts.of(change.rows(), "row") + " to " + change.table()),
                run.files().stream().map(file -> "the file " + file))
            .toList();
    long read = run.stream().map(StreamState::read).orElse(0L);
    if (!written.isEmpty()) {
      return "Wrote " + listed(written) + " in " + time() + ".";
    } else if (read > 0) {
      return "Read " + Counts.of(read, "row") + ", with nothing to write yet.";
    } else if (run.stream().isPresent()) {
      return "No new rows since the last checkpoint.";
    }
    return run.upkeep().containsAll(run.nodes().keySet()) && !run.upkeep().isEmpty()
        ? "Maintenance finished in " + time() + "."
        : "Nothing new to write.";
  }

  private static String listed(List<String> parts) {
    int last = parts.size() - 1;
    return (last == 0 ? "" : String.join(", ", parts.subList(0, last)) + " and ") + parts.get(last);
  }

  private String time() {
    long seconds = run.elapsed().toSeconds();
    if (seconds < 120) {
      return String.format(Locale.ROOT, "%.1f s", run.elapsed().toMillis() / 1000.0);
    }
    return seconds < 3600
        ? seconds / 60 + " min " + seconds % 60 + " s"
        : seconds / 3600 + " h " + seconds / 60 % 60 + " min";
  }
}
