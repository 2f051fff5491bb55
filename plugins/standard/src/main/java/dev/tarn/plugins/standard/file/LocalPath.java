package dev.tarn.plugins.standard.file;

import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.problem.Spelling;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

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

  private void refuseFolder(Path path) {
    if (Files.isDirectory(path)) {
      throw node.mistake(
          setting,
          "%1$s is a folder. To read its files, give a pattern such as %1$s/*.csv."
              .formatted(name(path)));
    }
  }

  private Path single() {
    Path path = literal();
    refuseFolder(path);
    if (!Files.isRegularFile(path)) {
      Path folder = path.getParent();
      List<String> neighbours =
          folder == null
              ? List.of()
              : glob().children(folder).stream().map(this::name).sorted().toList();
      throw node.mistake(
          setting, "There is no file " + text + "." + Spelling.hint(name(path), neighbours));
    }
    return path;
  }

  private List<Path> matches() {
    List<Path> found = glob().matches();
    if (found.isEmpty()) {
      throw node.mistake(setting, "No file matches " + text + ".");
    }
    return found;
  }

  /** The files meant, whichever they are at any time. */
  Glob glob() {
    if (!isGlob()) {
      refuseFolder(literal());
      return new Glob(node.project(), literal(), List.of());
    }
    int split =
        text.lastIndexOf('/', WILDCARD.matcher(text).results().findFirst().orElseThrow().start())
            + 1;
    List<String> steps = List.of(text.substring(split).split("/+"));
    try {
      steps.forEach(step -> node.project().getFileSystem().getPathMatcher("glob:" + step));
    } catch (PatternSyntaxException e) {
      throw node.mistake(setting, text + " is not a valid pattern: " + e.getDescription() + ".");
    }
    return new Glob(node.project(), resolve(text.substring(0, split)), steps);
  }

  private Path resolve(String path) {
    try {
      return node.project().resolve(path).normalize();
    } catch (InvalidPathException e) {
      throw node.mistake(setting, text + " is not a valid path: " + e.getReason() + ".");
    }
  }

  private String name(Path path) {
    return Glob.name(node.project(), path);
  }
}
