package dev.tarn.engine.run;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.AtomicFile;
import dev.tarn.engine.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The text of each pipeline as it was when it wrote to the lake, whether or not git ever saw it. A
 * version is named for its content, so that any number of runs keep one file.
 */
public final class PipelineVersions {
  private static final Pattern NAME = Pattern.compile("[0-9a-f]{32}");

  private final Path folder;

  public PipelineVersions(Project project) {
    // No namespace starts with a dot.
    folder = project.lakeFolder().resolve(".pipelines");
  }

  /** The text of a version that a snapshot names; empty if this lake does not have it. */
  public Optional<String> text(String version) {
    if (!NAME.matcher(version).matches()) {
      return Optional.empty();
    }
    try {
      return Optional.of(Files.readString(file(version)));
    } catch (NoSuchFileException _) {
      return Optional.empty();
    } catch (IOException e) {
      throw TarnException.cannot("read " + file(version), e);
    }
  }

  static String version(String text) {
    return AppendGuard.digest(List.of(text));
  }

  void keep(String text) {
    Path file = file(version(text));
    if (Files.notExists(file)) {
      AtomicFile.write(file, text);
    }
  }

  private Path file(String version) {
    return folder.resolve(version + ".yaml");
  }
}
