package dev.tarn.engine.data;

import java.util.Locale;

/** Numbers of things, written the same way in every locale. */
public final class Counts {
  private Counts() {}

  /** Such as "1 row" and "1,204 rows". The noun must make its plural with an s. */
  public static String of(long count, String noun) {
    return grouped(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Such as "1,204". */
  public static String grouped(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
