package dev.tarn.app.ide.canvas.action;

import dev.tarn.engine.sql.SqlText;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Guesses a join's condition from column names. A wrong guess would give wrong rows without an
 * error, so it prefers names that look like keys, and does not guess when two pairs are as likely.
 */
final class JoinGuess {
  private static final String ID = "id";
  private static final List<String> KEY_ENDINGS = List.of(ID, "key", "code", "number", "no", "sku");

  /** One input of the join. */
  record Side(String name, List<String> columns) {}

  private record Pair(String left, String right) {}

  private JoinGuess() {}

  static Optional<String> match(Side left, Side right) {
    List<Pair> pairs =
        left.columns().stream()
            .flatMap(a -> right.columns().stream().map(b -> new Pair(a, b)))
            .filter(pair -> isId(pair.left()) || isId(pair.right()) || isShared(pair))
            .toList();
    List<Predicate<Pair>> likeliestFirst =
        List.of(
            pair ->
                (isId(pair.right()) && refersTo(pair.left(), right))
                    || (isId(pair.left()) && refersTo(pair.right(), left)),
            pair -> isShared(pair) && (refersTo(pair.left(), right) || refersTo(pair.left(), left)),
            pair -> isShared(pair) && isKey(pair.left()),
            pair -> isShared(pair) && !isId(pair.left()));
    return likeliestFirst.stream()
        .map(rule -> pairs.stream().filter(rule).toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .filter(found -> found.size() == 1)
        .map(List::getFirst)
        .map(pair -> column(left, pair.left()) + " = " + column(right, pair.right()));
  }

  private static boolean isShared(Pair pair) {
    return pair.left().equalsIgnoreCase(pair.right());
  }

  private static boolean isId(String column) {
    return column.equalsIgnoreCase(ID);
  }

  /** Such as {@code customer_id} or {@code countryCode}, but not a bare {@code id}. */
  private static boolean isKey(String column) {
    List<String> words = words(column);
    return !words.isEmpty() && !isId(column) && KEY_ENDINGS.contains(words.getLast());
  }

  /**
   * Whether the column is a key named after that input, as {@code country_id} is after countries.
   */
  private static boolean refersTo(String column, Side side) {
    List<String> words = words(column);
    if (!isKey(column) || words.size() < 2) {
      return false;
    }
    String thing = words.get(words.size() - 2);
    return !Collections.disjoint(
        words(side.name()),
        List.of(thing, thing + "s", thing + "es", thing.replaceAll("y$", "ies")));
  }

  private static List<String> words(String name) {
    return Stream.of(name.split("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})"))
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  private static String column(Side side, String column) {
    return SqlText.spell(side.name()) + "." + SqlText.spell(column);
  }
}
