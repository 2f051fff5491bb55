package dev.tarn.plugins.standard.file;

import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Turns a {@code path} setting into files of this machine. */
final class LocalPath {
  private static final Pattern URL = Pattern.compile("^[A-Za-z][A-Za-z0-9+.-]+://");
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private final NodeContext node;
  private final Setting<String> setting;
  private final String text;

  LocalPath(NodeContext node, Setting<String> setting) {
    this.node = node;
    this.setting = setting;
    this.text = node.get(setting).replace(node.project().getFileSystem().getSeparator(), "/");
    if (URL.matcher(text).find()) {
      throw node.mistake(setting, text + " is a URL. Give the path of a file on this computer.");
    }
  }

  /** The path, with no character taken as a wildcard. */
  Path literal() {
    return resolve(text);
  }

  /** A file that is really called {@code report [1].csv} is that file. */
  boolean isGlob() {
    try {
      return WILDCARD.matcher(text).find() && !Files.isRegularFile(node.project().resolve(text));
    } catch (InvalidPathException wildcardOnWindows) {
      return true;
    }
  }

  /** The files meant, in name order; at least one. */
  List<InputFile> files() {
    List<Path> paths = isGlob() ? matches() : List.of(single());
    return paths.stream()
        .distinct()
        .map(path -> InputFile.of(path, name(path)))
        .sorted(Comparator.comparing(InputFile::name))
        .toList();
  }

  private Path single() {
    Path path = literal();
    if (Files.isDirectory(path)) {
      throw node.mistake(
          setting,
          "%1$s is a folder. To read its files, give a pattern such as %1$s/*.csv."
              .formatted(name(path)));
    }
    if (!Files.isRegularFile(path)) {
      Path folder = path.getParent();
      List<String> neighbours =
          folder == null ? List.of() : children(folder).stream().map(this::name).sorted().toList();
      throw node.mistake(
          setting, "There is no file " + text + "." + Spelling.hint(name(path), neighbours));
    }
    return path;
  }

  private List<Path> matches() {
    int split =
        text.lastIndexOf('/', WILDCARD.matcher(text).results().findFirst().orElseThrow().start())
            + 1;
    List<Path> found = new ArrayList<>();
    try {
      collect(resolve(text.substring(0, split)), List.of(text.substring(split).split("/+")), found);
    } catch (PatternSyntaxException e) {
      throw node.mistake(setting, text + " is not a valid pattern: " + e.getDescription() + ".");
    }
    if (found.isEmpty()) {
      throw node.mistake(setting, "No file matches " + text + ".");
    }
    return found;
  }

  /** As in a shell, wildcards pass over hidden names, and {@code **} does not follow links. */
  private void collect(Path path, List<String> steps, List<Path> found) {
    if (steps.isEmpty()) {
      if (Files.isRegularFile(path)) {
        found.add(path);
      }
      return;
    }
    String step = steps.getFirst();
    List<String> rest = steps.subList(1, steps.size());
    boolean anyDepth = step.equals("**");
    if (anyDepth) {
      collect(path, rest.isEmpty() ? List.of("*") : rest, found);
    }
    PathMatcher matcher = path.getFileSystem().getPathMatcher("glob:" + step);
    for (Path child : children(path)) {
      String name = child.getFileName().toString();
      if (name.startsWith(".") && !step.startsWith(".")) {
        continue;
      }
      if (anyDepth) {
        if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
          collect(child, steps, found);
        }
      } else if (name.equals(step) || matcher.matches(child.getFileName())) {
        collect(child, rest, found);
      }
    }
  }

  private List<Path> children(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(folder)) {
      return children.toList();
    } catch (IOException e) {
      throw TarnException.cannot("list " + name(folder), e);
    }
  }

  private Path resolve(String path) {
    try {
      return node.project().resolve(path).normalize();
    } catch (InvalidPathException e) {
      throw node.mistake(setting, text + " is not a valid path: " + e.getReason() + ".");
    }
  }

  private String name(Path path) {
    return name(node.project(), path);
  }

  static String name(Path project, Path path) {
    Path shown = path.startsWith(project) ? project.relativize(path) : path;
    return shown.toString().replace(path.getFileSystem().getSeparator(), "/");
  }
}
