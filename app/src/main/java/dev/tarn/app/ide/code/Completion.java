package dev.tarn.app.ide.code;

import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What could stand in place of some text, best first.
 *
 * @param confident whether Enter and Tab take the first suggestion without the user choosing it
 */
public record Completion(Span replaces, List<Suggestion> suggestions, boolean confident) {
  public static final Completion NONE = new Completion(new Span(0, 0), List.of(), false);

  /**
   * The candidates that hold {@code typed}: one that equals it, those that start with it, the rest.
   * Unless the user asked, it is confident only of a start, and never if the word is a whole one.
   */
  static Completion matching(
      Span replaces, String typed, List<Suggestion> candidates, boolean asked) {
    String word = typed.toLowerCase(Locale.ROOT);
    List<Suggestion> whole = new ArrayList<>();
    List<Suggestion> starting = new ArrayList<>();
    List<Suggestion> holding = new ArrayList<>();
    for (Suggestion candidate : candidates) {
      String label = candidate.label().toLowerCase(Locale.ROOT);
      if (label.startsWith(word)) {
        (label.equals(word) ? whole : starting).add(candidate);
      } else if (label.contains(word) && (asked || word.length() > 1)) {
        holding.add(candidate);
      }
    }
    if (!asked && whole.size() == 1 && starting.isEmpty()) {
      return NONE;
    }
    return new Completion(
        replaces,
        Stream.of(whole, starting, holding).flatMap(List::stream).toList(),
        asked || (!word.isEmpty() && whole.isEmpty() && !starting.isEmpty()));
  }

  Completion doubtful() {
    return new Completion(replaces, suggestions, false);
  }
}
