package dev.tarn.app.ide.canvas.action;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.UUID;

/** Makes a dropped file readable by a pipeline for good, which usually means copying it in. */
final class FileImport {
  private static final long LARGEST_COPY = 256L << 20;

  private final Project project;
  private final long largestCopy;
  private final Path temporary;

  /**
   * A file that a pipeline can refer to.
   *
   * @param note what the user should know about it; empty if it was in the project already
   */
  record Imported(Path file, String note) {}

  FileImport(Project project) {
    this(project, LARGEST_COPY, Path.of(System.getProperty("java.io.tmpdir")));
  }

  /** Files under {@code temporary} are copied whatever their size, since they will not last. */
  FileImport(Project project, long largestCopy, Path temporary) {
    this.project = project;
    this.largestCopy = largestCopy;
    this.temporary = temporary;
  }

  /** Slow for a large file. */
  Imported bringIn(Path dropped) {
    Path file = dropped.toAbsolutePath().normalize();
    if (Files.isDirectory(file)) {
      throw TarnException.invalid(file + " is a folder. Drop the files that are in it.");
    }
    try {
      Path real = file.toRealPath();
      Path home = project.folder().toRealPath();
      Path inside = real.startsWith(home) ? project.folder().resolve(home.relativize(real)) : file;
      if (inside.startsWith(project.folder()) && !inside.startsWith(project.scratchFolder())) {
        return new Imported(inside, "");
      }
      boolean lasts = !real.startsWith(home) && !real.startsWith(temporary.toRealPath());
      if (lasts && Files.size(file) > largestCopy) {
        return new Imported(
            file,
            file.getFileName() + " is large, so it is read where it is, outside the project.");
      }
      return copy(file);
    } catch (IOException e) {
      throw TarnException.cannot("add " + file, e);
    }
  }

  /** A file's name up to its endings, such as {@code .csv.gz}. */
  private static String stem(Path file) {
    String name = file.getFileName().toString();
    int dot = name.indexOf('.', 1);
    return dot < 0 ? name : name.substring(0, dot);
  }

  private Imported copy(Path file) throws IOException {
    Path folder = Files.createDirectories(project.dataFolder());
    String name = file.getFileName().toString();
    String stem = stem(file);
    Path target = folder.resolve(name);
    for (int n = 2; Files.exists(target, LinkOption.NOFOLLOW_LINKS); n++) {
      if (Files.isRegularFile(target) && Files.mismatch(file, target) < 0) {
        return new Imported(
            target, "The project has " + name + " already, as " + project.relative(target) + ".");
      }
      target = folder.resolve(stem + "-" + n + name.substring(stem.length()));
    }
    // Half a copy must never lie where a pipeline would read it.
    Path partial =
        Files.createDirectories(project.scratchFolder()).resolve(UUID.randomUUID() + ".part");
    try {
      Files.move(Files.copy(file, partial), target);
    } finally {
      Files.deleteIfExists(partial);
    }
    return new Imported(target, "Copied " + name + " to " + project.relative(target) + ".");
  }
}
