package dev.tarn.app.ide.project;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.AtomicFile;
import dev.tarn.engine.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes, moves and deletes pipeline files, never over another. All of it is slow. */
final class PipelineFolder {
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_-]{0,99}");

  private PipelineFolder() {}

  static Path create(Project project, String name, String text) {
    return write(vacancy(project, name, Optional.empty()), text);
  }

  /** Creates a pipeline under {@code wish}, with a number after it if that is taken. */
  static Path createNear(Project project, String wish, String text) {
    return write(file(project, freeName(project, wish)), text);
  }

  static String freeName(Project project, String wish) {
    return Names.free(wish, name -> holders(project, name).findAny().isPresent());
  }

  static Path rename(Project project, Path file, String name) {
    Path target = vacancy(project, name, Optional.of(file));
    try {
      // Only an atomic move changes just the case of a name where the file system ignores case.
      return Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw TarnException.cannot("rename " + project.relative(file), e);
    }
  }

  static void delete(Project project, Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw TarnException.cannot("delete " + project.relative(file), e);
    }
  }

  private static Path write(Path file, String text) {
    AtomicFile.write(file, text);
    return file;
  }

  private static Path vacancy(Project project, String name, Optional<Path> moving) {
    if (!NAME.matcher(name).matches()) {
      throw TarnException.invalid("Use up to 100 letters, digits, - and _, such as daily-orders.");
    }
    if (holders(project, name).anyMatch(holder -> !moving.equals(Optional.of(holder)))) {
      throw TarnException.invalid("There is already a pipeline called “" + name + "”.");
    }
    return file(project, name);
  }

  /** Case is ignored, as it is by the file systems that a project may be copied to. */
  private static Stream<Path> holders(Project project, String name) {
    return project.pipelines().stream()
        .filter(file -> Project.pipelineName(file).equalsIgnoreCase(name));
  }

  private static Path file(Project project, String name) {
    return project.pipelinesFolder().resolve(name + ".yaml");
  }
}
