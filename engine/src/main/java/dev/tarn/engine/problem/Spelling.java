package dev.tarn.engine.problem;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a mistyped one probably meant. */
public final class Spelling {
  private Spelling() {}

  /** The candidate that is fewest edits away, ignoring case, if it is near enough to be a slip. */
  public static Optional<String> nearest(String typed, Collection<String> candidates) {
    int allowed = Math.max(1, Math.min(3, (typed.length() + 1) / 3));
    return candidates.stream()
        .filter(candidate -> Math.abs(candidate.length() - typed.length()) <= allowed)
        .filter(candidate -> distance(typed, candidate) <= allowed)
        .min(Comparator.comparingInt(candidate -> distance(typed, candidate)));
  }

  /**
   * A sentence to append to a message, with a leading space: the nearest candidate, or else the
   * first few of them.
   */
  public static String hint(String typed, Collection<String> candidates) {
    if (candidates.isEmpty()) {
      return "";
    }
    return nearest(typed, candidates)
        .map(name -> " Did you mean " + name + "?")
        .orElseGet(
            () ->
                " Choose from: "
                    + candidates.stream().limit(12).collect(joining(", "))
                    + (candidates.size() > 12 ? ", …" : "."));
  }

  /** Insertions, deletions, replacements and swaps of neighbours. */
  private static int distance(String first, String second) {
    String a = first.toLowerCase(Locale.ROOT);
    String b = second.toLowerCase(Locale.ROOT);
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
