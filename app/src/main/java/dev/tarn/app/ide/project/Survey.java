package dev.tarn.app.ide.project;

import dev.tarn.engine.audit.Audits;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The state of a project's files at one moment. Two surveys are compared to find what changed,
 * which works alike on every system and on network drives.
 *
 * @param data the files in the data folder
 * @param inputs the files that open pipelines name, wherever they are
 * @param catalog the lake's catalog, which every commit changes, and the folder of its audit
 *     reports
 */
record Survey(
    NavigableMap<Path, Stamp> pipelines,
    NavigableMap<Path, Stamp> data,
    NavigableMap<Path, Stamp> inputs,
    NavigableMap<Path, Stamp> catalog) {
  static final int MOST_DATA_FILES = 2_000;
  static final Survey NONE =
      new Survey(new TreeMap<>(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>());

  /** Slow. */
  static Survey of(Project project, List<String> inputFiles) {

    return new Survey(
        stamps(project.pipelines().stream()),
        walk(project.dataFolder()),
        stamps(inputFiles.stream().flatMap(name -> resolve(project, name).stream())),
        stamps(Stream.of(project.lakeFolder().resolve("catalog.db"), Audits.folder(project))));
  }

  private static Optional<Path> resolve(Project project, String name) {
    try {
      return name.isEmpty() ? Optional.empty() : Optional.of(project.folder().resolve(name));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  private static NavigableMap<Path, Stamp> stamps(Stream<Path> files) {
    NavigableMap<Path, Stamp> stamps = new TreeMap<>();
    files.forEach(file -> Stamp.of(file).ifPresent(stamp -> stamps.put(file, stamp)));
    return stamps;
  }

  private static NavigableMap<Path, Stamp> walk(Path folder) {
    NavigableMap<Path, Stamp> found = new TreeMap<>();
    FileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
            return isHidden(directory) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && !isHidden(file)) {
              found.put(file, Stamp.of(attributes));
            }
            return found.size() < MOST_DATA_FILES
                ? FileVisitResult.CONTINUE
                : FileVisitResult.TERMINATE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure) {
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
    } catch (IOException e) {
      throw TarnException.cannot("list " + folder, e);
    }
    return found;
  }

  private static boolean isHidden(Path file) {
    return String.valueOf(file.getFileName()).startsWith(".");
  }
}
