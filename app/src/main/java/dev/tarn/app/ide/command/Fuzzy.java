package dev.tarn.app.ide.command;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds things by a few of their letters. */
final class Fuzzy {
  /** How closely a title matches, best first. */
  private enum Fit {
    WHOLE,
    START,
    WORD_START,
    INSIDE,
    ALL_WORDS,
    LETTERS,
    NONE
  }

  private record Match(Findable item, Fit fit) {}

  private Fuzzy() {}

  /** The items that match, best first, and otherwise in the order given. */
  static List<Findable> search(List<Findable> items, String query) {
    String wanted = fold(query);
    return items.stream()
        .map(item -> new Match(item, fit(item, wanted)))
        .filter(match -> match.fit() != Fit.NONE)
        .sorted(Comparator.comparing(Match::fit))
        .map(Match::item)
        .toList();
  }

  private static Fit fit(Findable item, String wanted) {
    String title = fold(item.title());
    if (wanted.isEmpty() || title.equals(wanted)) {
      return Fit.WHOLE;
    } else if (title.startsWith(wanted)) {
      return Fit.START;
    } else if (title.contains(" " + wanted)) {
      return Fit.WORD_START;
    } else if (title.contains(wanted)) {
      return Fit.INSIDE;
    } else if (Stream.of(wanted.split(" ", -1))
        .allMatch((title + " " + fold(item.kind()))::contains)) {
      return Fit.ALL_WORDS;
    }
    return hasInOrder(title, wanted.replace(" ", "")) ? Fit.LETTERS : Fit.NONE;
  }

  private static boolean hasInOrder(String title, String letters) {
    int from = 0;
    for (int letter : letters.codePoints().toArray()) {
      from = title.indexOf(letter, from) + 1;
      if (from == 0) {
        return false;
      }
    }
    return true;
  }

  /** Lower case, with words parted by one space whatever parted them before. */
  private static String fold(String text) {
    return text.toLowerCase(Locale.ROOT).replaceAll("[\\s_./:…-]+", " ").strip();
  }
}
