package dev.tarn.engine.lake.io;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Says that what is recorded under one place lies under another, whatever scheme and host a
 * recorded path has.
 *
 * @param recorded a path that ends in a slash, or nothing, which stands for any relative path
 */
record Relocation(String recorded, Path real) {
  /** One letter is a Windows drive, and no scheme. */
  private static final Pattern SCHEME_AND_HOST =
      Pattern.compile("^[A-Za-z][A-Za-z0-9+.-]+:(//[^/]*)?(/(?=[A-Za-z]:))?");

  static Relocation of(String location, Path folder) {
    return new Relocation(path(location) + "/", folder);
  }

  /** A recorded path without its scheme and host. */
  static String path(String location) {
    return SCHEME_AND_HOST.matcher(location).replaceFirst("");
  }

  /** The same move of the folders above, for as many {@code levels} as their names agree. */
  Relocation widened(int levels) {
    Path parent = real.getParent();
    String last = real.getFileName() + "/";
    if (levels == 0 || parent == null || !("/" + recorded).endsWith("/" + last)) {
      return this;
    }
    return new Relocation(recorded.substring(0, recorded.length() - last.length()), parent)
        .widened(levels - 1);
  }

  Optional<Path> apply(String path) {
    return path.startsWith(recorded) && !(recorded.isEmpty() && path.startsWith("/"))
        ? Optional.of(
            real.resolve(path.substring(recorded.length()).replaceFirst("^/+", "")).normalize())
        : Optional.empty();
  }
}
