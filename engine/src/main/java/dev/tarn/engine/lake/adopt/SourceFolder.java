package dev.tarn.engine.lake.adopt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A folder of files as Hive lays them out, with values in folder names like {@code year=2026}. */
final class SourceFolder {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  private SourceFolder() {}

  /** The files at any depth, in name order, without markers such as {@code _SUCCESS}. */
  static List<Path> files(Path source) {
    try (Stream<Path> paths = Files.walk(source, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .filter(path -> names(source.relativize(path)).noneMatch(SourceFolder::isHidden))
          .filter(path -> !Files.isDirectory(path))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw TarnException.cannot("read " + source, e);
    } catch (UncheckedIOException e) {
      throw TarnException.cannot("read " + source, requireNonNull(e.getCause()));
    }
  }

  /** What a file's folders say, by folded column name. The innermost wins, and empty is NULL. */
  static Map<String, Optional<String>> values(Path file) {
    Map<String, Optional<String>> values = new HashMap<>();
    names(file.subpath(0, Math.max(1, file.getNameCount() - 1)))
        .map(name -> name.split("=", 2))
        .filter(pair -> pair.length == 2)
        .forEach(
            pair ->
                values.put(
                    Sql.fold(unescape(pair[0])),
                    Optional.of(unescape(pair[1])).filter(value -> !value.equals(NULL))));
    return values;
  }

  /** Unlike in a web form, a plus sign and a lone percent sign stand for themselves. */
  private static String unescape(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  private static boolean isHidden(String name) {
    return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
  }

  private static Stream<String> names(Path path) {
    return StreamSupport.stream(path.spliterator(), false).map(Path::toString);
  }
}
