package dev.tarn.engine.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Finds the commit that a git work tree is on, from the files that gitrepository-layout(5)
 * describes. Opening the repository with JGit would add a quarter of a second to every run.
 */
final class GitHead {
  private static final int MOST_SYMBOLIC_REFS = 5;

  private GitHead() {}

  /** Empty outside a repository, before its first commit, and if it cannot be read. */
  static Optional<String> of(Path folder) {
    try {
      for (Path tree = folder.toRealPath(); tree != null; tree = tree.getParent()) {
        Path git = tree.resolve(".git");
        if (Files.isDirectory(git)) {
          return head(git);
        }
        if (Files.isRegularFile(git)) {
          return head(tree.resolve(text(git).replaceFirst("^gitdir: ", "")));
        }
      }
      return Optional.empty();
    } catch (IOException | InvalidPathException _) {
      return Optional.empty();
    }
  }

  private static Optional<String> head(Path git) throws IOException {
    Path link = git.resolve("commondir");
    Path common = Files.exists(link) ? git.resolve(text(link)) : git;
    String target = text(git.resolve("HEAD"));
    for (int i = 0; i < MOST_SYMBOLIC_REFS && target.startsWith("ref: refs/"); i++) {
      target = ref(common, target.substring("ref: ".length()));
    }
    return Optional.of(target).filter(id -> id.matches("[0-9a-f]{40}|[0-9a-f]{64}"));
  }

  private static String ref(Path git, String name) throws IOException {
    if (Files.isRegularFile(git.resolve(name))) {
      return text(git.resolve(name));
    }
    return text(git.resolve("packed-refs"))
        .lines()
        .filter(line -> line.endsWith(" " + name))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .findFirst()
        .orElse("");
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8).strip();
  }
}
