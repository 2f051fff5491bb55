package dev.tarn.app.ide.project;

import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Predicate;

/** Proposes names for new pipelines and projects. */
final class Names {
  private Names() {}

  /** {@code wish}, or the first of {@code wish-2}, {@code wish-3} and so on that is not taken. */
  static String free(String wish, Predicate<String> taken) {
    String name = wish;
    for (int number = 2; taken.test(name); number++) {
      name = wish + "-" + number;
    }
    return name;
  }

  /** A name for work on a data file: {@code Sales 2026.csv.gz} gives {@code sales-2026}. */
  static String after(Path file) {
    String name =
        String.valueOf(file.getFileName())
            .replaceFirst("\\..*", "")
            .replaceAll("[^\\p{L}\\p{M}\\p{N}_]+", " ")
            .strip()
            .replace(' ', '-')
            .toLowerCase(Locale.ROOT);
    return name.isEmpty() ? "data" : name;
  }
}
