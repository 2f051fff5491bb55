package dev.tarn.engine.sql;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What a streaming query at a prompt reads, and the query as a node after those sources has it. */
public final class StreamSources {
  private final Words words;
  private final Rewrite rewrite;
  private final List<Source> sources = new ArrayList<>();
  private final Set<String> taken = new HashSet<>();
  private final int end;

  /**
   * A table's name, or a call that stands for a source.
   *
   * @param name by which the rewritten query reads it
   * @param function folded; empty for a table, whose name is then the one value
   * @param values the arguments without names, as text
   */
  public record Source(
      String name, String function, List<String> values, Map<String, String> named, Span span) {}

  /** Finds the calls of {@code functions} and the tables, wherever rows are read. */
  public StreamSources(String text, Set<String> functions, Predicate<String> isTable) {
    words = new Words(text);
    rewrite = new Rewrite(text);
    end = StreamClauses.start(words);
    for (int i = 0; i < end; i++) {
      if (words.are(i + 1, "as", "(")) {
        taken.add(Sql.fold(words.value(i)));
      }
    }
    for (int i = 0; i < end; i++) {
      String table = Sql.fold(words.value(i) + "." + words.value(i + 2));
      if (isCall(words, i, functions)) {
        call(i);
      } else if (isRead(words, i)
          && words.are(i + 1, ".")
          && !words.isAny(i + 3, ".", "for")
          && !words.are(i + 4, "as", "of")
          && isTable.test(table)) {
        add(words.value(i + 2), "", List.of(table), Map.of(), words.span(i, i + 3));
      }
    }
    for (int i = 0; i < end; i++) {
      if (words.are(i + 1, ".")
          && words.are(i + 3, ".")
          && !words.isAny(i - 1, "from", "join", ".")) {
        List<String> table = List.of(Sql.fold(words.value(i) + "." + words.value(i + 2)));
        Span qualifier = words.span(i, i + 3);
        sources.stream()
            .filter(source -> source.function().isEmpty() && source.values().equals(table))
            .forEach(source -> rewrite.replace(qualifier, Sql.name(source.name())));
      }
    }
  }

  /** Whether a query reads from a call of one of these functions. */
  public static boolean calls(String text, Set<String> functions) {
    Words words = new Words(text);
    return IntStream.range(0, words.size()).anyMatch(i -> isCall(words, i, functions));
  }

  public List<Source> sources() {
    return sources;
  }

  public String query() {
    return rewrite.result();
  }

  /** The part of the text that became this part of the {@link #query}. */
  public Span typed(Span part) {
    return rewrite.source(part);
  }

  /** Takes a part of the text out of the query. */
  public void drop(Span part) {
    rewrite.replace(part, " ");
  }

  /** Takes the outermost ORDER BY, with any LIMIT after it, out of the query. */
  public Optional<String> takeOrder() {
    int order = words.outermost(0, "order", "by");
    if (order >= end) {
      return Optional.empty();
    }
    drop(words.span(order, end));
    return Optional.of(words.text(order, end));
  }

  /** Takes a last LIMIT out of the query, if that is in no order. */
  public OptionalLong takeLimit() {
    int limit = words.outermost(0, "limit");
    String count = words.at(limit + 1);
    if ((limit + 2 != end && limit + 2 != words.size())
        || words.outermost(0, "order", "by") < end
        || count.length() > 18
        || !count.chars().allMatch(Character::isDigit)) {
      return OptionalLong.empty();
    }
    drop(words.span(limit, limit + 2));
    return OptionalLong.of(Long.parseLong(count));
  }

  /** Adds an item to the outermost select list, if no other query's rows are set beside it. */
  public void select(String item) {
    int select = words.outermost(0, "select");
    int from = words.outermost(select, "from");
    if (from < end && words.outermost(from, "select") >= end) {
      rewrite.replace(words.span(from), (words.are(from - 1, ",") ? "" : ", ") + item + " FROM");
    }
  }

  private static boolean isRead(Words words, int at) {
    return (words.isAny(at - 1, "from", "join", "table", ",") || words.are(at - 2, "table", "("))
        && !words.are(at - 2, "select", "table");
  }

  private static boolean isCall(Words words, int at, Set<String> functions) {
    return functions.contains(words.at(at))
        && words.are(at + 1, "(")
        && isRead(words, at)
        && !words.are(words.close(at + 1) + 1, "as", "(");
  }

  private void call(int at) {
    List<String> values = new ArrayList<>();
    Map<String, String> named = new LinkedHashMap<>();
    for (Words.Argument argument : words.arguments(at + 1)) {
      if (argument.to() - argument.from() != 1) {
        throw new SqlMistake(
            "Write one text, number, true or false here, as in delay => '5s'.",
            words.span(argument.from(), argument.to()));
      } else if (argument.name().isEmpty()) {
        values.add(words.value(argument.from()));
      } else {
        named.put(argument.name(), words.value(argument.from()));
      }
    }
    add(words.at(at), words.at(at), values, named, words.span(at, words.close(at + 1) + 1));
  }

  private void add(
      String wanted, String function, List<String> values, Map<String, String> named, Span span) {
    Optional<Source> same =
        sources.stream()
            .filter(it -> it.function().equals(function))
            .filter(it -> it.values().equals(values) && it.named().equals(named))
            .findFirst();
    if (same.isEmpty()) {
      boolean isPlain = wanted.chars().allMatch(c -> Character.isLetterOrDigit(c) || c == '_');
      String name = isPlain ? wanted : "source";
      while (!taken.add(Sql.fold(name))) {
        name += "_";
      }
      sources.add(new Source(name, function, values, named, span));
    }
    rewrite.replace(span, Sql.name(same.orElse(sources.getLast()).name()));
  }
}
