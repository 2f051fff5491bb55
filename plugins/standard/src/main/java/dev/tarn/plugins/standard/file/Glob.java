package dev.tarn.plugins.standard.file;

import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A pattern for files. As in a shell, wildcards pass over hidden names, and {@code **} does not
 * follow links.
 *
 * @param steps a pattern for each name below {@code base}; none if that is the one file meant
 */
record Glob(Path project, Path base, List<String> steps) {
  /** The files that match now, in no order, and perhaps twice. */
  List<Path> matches() {
    List<Path> found = new ArrayList<>();
    walk(_ -> {}, found::add);
    found.removeIf(path -> !Files.isRegularFile(path));
    return found;
  }

  /**
   * Lists folders, without looking at the files in them.
   *
   * @param folders takes each folder before it is listed, even if it does not exist
   * @param found takes each path that matches, whatever it leads to
   */
  void walk(Consumer<Path> folders, Consumer<Path> found) {
    walk(base, steps, folders, found);
  }

  private void walk(Path path, List<String> left, Consumer<Path> folders, Consumer<Path> found) {
    if (left.isEmpty()) {
      found.accept(path);
      return;
    }
    String step = left.getFirst();
    List<String> rest = left.subList(1, left.size());
    boolean anyDepth = step.equals("**");
    if (anyDepth) {
      walk(path, rest.isEmpty() ? List.of("*") : rest, folders, found);
    }
    PathMatcher matcher = path.getFileSystem().getPathMatcher("glob:" + step);
    folders.accept(path);
    for (Path child : children(path)) {
      String name = child.getFileName().toString();
      if (name.startsWith(".") && !step.startsWith(".")) {
        continue;
      }
      if (anyDepth) {
        if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
          walk(child, left, folders, found);
        }
      } else if (name.equals(step) || matcher.matches(child.getFileName())) {
        walk(child, rest, folders, found);
      }
    }
  }

  List<Path> children(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(folder)) {
      return children.toList();
    } catch (NoSuchFileException justDeleted) {
      return List.of();
    } catch (IOException e) {
      throw TarnException.cannot("list " + name(folder), e);
    }
  }

  /** What messages call a file. */
  String name(Path path) {
    return name(project, path);
  }

  static String name(Path project, Path path) {
    Path shown = path.startsWith(project) ? project.relativize(path) : path;
    return shown.toString().replace(path.getFileSystem().getSeparator(), "/");
  }
}
