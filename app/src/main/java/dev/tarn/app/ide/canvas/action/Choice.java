package dev.tarn.app.ide.canvas.action;

import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.problem.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * An entry of a searchable list.
 *
 * @param group its heading, under which it stands until the user searches
 * @param spec the node type that it adds or leads to, if that is known
 */
public record Choice(
    String title, String detail, String group, Optional<NodeSpec> spec, Runnable action) {
  private static final int NO_MATCH = Integer.MAX_VALUE;

  /** A choice for each type, category by category. */
  public static List<Choice> ofTypes(Stream<NodeType> types, Consumer<NodeType> add) {
    return types
        .sorted(Comparator.comparing(type -> type.spec().category()))
        .map(
            type -> {
              NodeSpec spec = type.spec();
              return new Choice(
                  spec.title(),
                  spec.description(),
                  spec.category().title(),
                  Optional.of(spec),
                  () -> add.accept(type));
            })
        .toList();
  }

  /** The choices that hold every word typed, the best first. If none does, a slip is forgiven. */
  public static List<Choice> search(List<Choice> choices, String typed) {
    String query = plain(typed);
    List<Choice> found =
        choices.stream()
            .filter(choice -> choice.rank(query) != NO_MATCH)
            .sorted(Comparator.comparingInt(choice -> choice.rank(query)))
            .toList();
    if (!found.isEmpty()) {
      return found;
    }
    Optional<String> meant = Spelling.nearest(query, choices.stream().map(Choice::title).toList());
    return choices.stream().filter(choice -> meant.equals(Optional.of(choice.title()))).toList();
  }

  private int rank(String query) {
    String name = plain(title);
    String names = name + " " + plain(spec.map(NodeSpec::id).orElse(""));
    if (name.startsWith(query)) {
      return name.equals(query) ? 0 : 1;
    }
    if (startsWords(names, query)) {
      return 2;
    }
    if (names.contains(query)) {
      return 3;
    }
    return startsWords(names + " " + plain(group + " " + detail), query) ? 4 : NO_MATCH;
  }

  private static boolean startsWords(String text, String query) {
    return Stream.of(query.split(" ")).allMatch(word -> (" " + text).contains(" " + word));
  }

  private static String plain(String text) {
    return text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", " ").strip();
  }
}
