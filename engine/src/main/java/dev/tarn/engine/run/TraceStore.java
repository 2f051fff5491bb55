package dev.tarn.engine.run;

import dev.tarn.engine.project.Json;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The traces of each pipeline's latest runs. They are a cache: losing one loses no data. */
public final class TraceStore {
  private static final int KEPT = 20;

  private final Path folder;

  public TraceStore(Project project) {
    folder = project.scratchFolder().resolve("traces");
  }

  /** Empty also if the file is damaged or in another version's form. */
  public Optional<Trace> latest(String pipeline) {
    return newest(pipeline, _ -> true);
  }

  /** The trace of a run that a snapshot names, while it is among those kept. */
  public Optional<Trace> find(String pipeline, String run) {
    // A summary may come from anywhere, so the name must not lead out of the folder.
    return pipeline.matches("[^/\\\\:\\x00]+") && !pipeline.equals("..")
        ? newest(pipeline, file -> file.getFileName().toString().equals(run + ".json"))
        : Optional.empty();
  }

  private Optional<Trace> newest(String pipeline, Predicate<Path> wanted) {
    try {
      List<Path> files = files(pipeline).stream().filter(wanted).toList();
      return files.isEmpty()
          ? Optional.empty()
          : Optional.of(Json.read(files.getLast(), Trace.class));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  void save(Trace trace) throws IOException {
    Path own = Files.createDirectories(folder.resolve(trace.pipeline()));
    Files.writeString(own.resolve(trace.run() + ".json"), Json.text(trace));
    List<Path> files = files(trace.pipeline());
    for (Path old : files.subList(0, Math.max(0, files.size() - KEPT))) {
      Files.deleteIfExists(old);
    }
  }

  /** Oldest first, since a run's id starts with its time. */
  private List<Path> files(String pipeline) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(pipeline))) {
      return files.filter(file -> file.toString().endsWith(".json")).sorted().toList();
    }
  }
}
