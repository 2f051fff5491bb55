package dev.tarn.app.ide.code;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.SqlFunction;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.sql.SqlToken;
import dev.tarn.engine.sql.SqlToken.Kind;
import dev.tarn.engine.table.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Completes SQL from the words before the caret.
 *
 * @param phrases keywords to offer besides those of the syntax
 */
public record SqlCompleter(Syntax syntax, Supplier<SqlScope> scope, List<String> phrases)
    implements Completer {
  private static final List<String> BEFORE_VALUE =
      words("CASE,CAST,DISTINCT,FALSE,INTERVAL,NOT,NULL,TRUE,WHEN");
  private static final List<String> AFTER_VALUE =
      words(
          "AND,AS,BETWEEN,ELSE,END,FILTER,ILIKE,IN,IS,IS NOT NULL,IS"
              + " NULL,LIKE,NOT,OR,OVER,THEN,WHEN");
  private static final List<String> ORDERINGS = words("ASC,DESC,NULLS FIRST,NULLS LAST");
  private static final List<String> CLAUSES =
      words(
          "SELECT,FROM,WHERE,GROUP BY,HAVING,JOIN,LEFT JOIN,LIMIT,ON,ORDER BY,PARTITION"
              + " BY,QUALIFY,UNION ALL,USING,WITH");
  private static final List<String> STREAMING =
      words(
          "EMIT AFTER,EMIT WHEN WATERMARK PAST,AND THEN AFTER,ALLOWED"
              + " LATENESS,AS OF SYSTEM TIME");
  private static final List<String> STREAM_VALUES =
      words("TUMBLE,HOP,SESSION,DESCRIPTOR,WINDOW_START,WINDOW_END,Sys");
  private static final List<String> SYS = words("Undo,EmitTime,EmitTiming,EmitIndex,MTime");
  private static final Set<String> ENDS_VALUE = Set.of(")", "]", "end", "null", "true", "false");

  public SqlCompleter(Syntax syntax, Supplier<SqlScope> scope) {
    this(syntax, scope, List.of());
  }

  @Override
  public Completion complete(String text, int caret, boolean asked) {
    List<SqlToken> tokens = SqlText.tokens(text);
    List<SqlToken> before =
        new ArrayList<>(tokens.stream().filter(token -> token.span().start() < caret).toList());
    Span word = new Span(caret, caret);
    if (!before.isEmpty() && before.getLast().span().end() >= caret) {
      SqlToken last = before.getLast();
      char first = text.charAt(last.span().start());
      if (last.kind() == Kind.STRING || last.kind() == Kind.COMMENT || last.kind() == Kind.NUMBER) {
        return Completion.NONE;
      } else if (first == '"' && isOpenQuote(last.span().of(text))) {
        word = new Span(before.removeLast().span().start(), caret);
      } else if (last.kind() != Kind.SYMBOL || first == '$') {
        word = before.removeLast().span();
      }
    }
    String typed = text.substring(word.start(), caret);
    if (!asked && (caret < word.end() || (typed.startsWith("\"") && !isOpenQuote(typed)))) {
      return Completion.NONE;
    }
    before.removeIf(token -> token.kind() == Kind.COMMENT);
    Words words = new Words(text, tokens, before);
    if (!asked && typed.isEmpty() && !words.back(1).equals(".")) {
      return Completion.NONE;
    }
    Completion completion =
        Completion.matching(word, unquoted(typed), candidates(words, typed, asked), asked);
    return !asked && words.isWhole(word) ? completion.doubtful() : completion;
  }

  private List<Suggestion> candidates(Words words, String typed, boolean asked) {
    SqlScope names = scope.get();
    List<Suggestion> found = new ArrayList<>();
    // One letter says too little to choose among a thousand functions, and is often an alias.
    boolean everything = (asked || typed.length() > 1) && !typed.startsWith("\"");
    if (typed.startsWith("$")) {
      addParameters(names, found);
    } else if (words.back(1).equals(".")) {
      addMembers(names, words, found);
      if (syntax == Syntax.QUERY && words.back(2).equals("sys")) {
        SYS.forEach(name -> found.add(Suggestion.of(name, "stream")));
      }
    } else if (syntax == Syntax.QUERY && !afterStreamWord(words).isEmpty()) {
      afterStreamWord(words).forEach(phrase -> found.add(Suggestion.of(phrase, "keyword")));
    } else if (words.back(1).equals("as") || words.back(1).equals("::")) {
      return found;
    } else if (syntax == Syntax.QUERY && Set.of("from", "join").contains(words.back(1))) {
      addInputs(names, found);
      names.tables().forEach(table -> found.add(table(table)));
    } else if (words.followsValue() && !words.back(1).equals("stream")) {
      if (everything) {
        addKeywords(AFTER_VALUE, found);
        addStreamWords(STREAMING, typed, found);
      }
    } else {
      addColumns(names, found);
      addInputs(names, found);
      if (everything) {
        addParameters(names, found);
        addKeywords(BEFORE_VALUE, found);
        addStreamWords(
            words.back(1).equals("select") ? words("STREAM,TABLE") : List.of(), typed, found);
        addStreamWords(STREAM_VALUES, typed, found);
        addFunctions(names, asked ? "" : Sql.fold(typed), found);
      }
    }
    return found;
  }

  /** Most queries need none, so they are offered only by their first letters. */
  private void addStreamWords(List<String> choices, String typed, List<Suggestion> found) {
    choices.stream()
        .filter(word -> syntax == Syntax.QUERY && Sql.fold(word).startsWith(Sql.fold(typed)))
        .forEach(word -> found.add(Suggestion.of(word, "stream")));
  }

  /** All that can follow within an EMIT clause; none elsewhere. */
  private static List<String> afterStreamWord(Words words) {
    return switch (words.back(2) + " " + words.back(1)) {
      case "emit when" -> List.of("WATERMARK PAST");
      case "watermark past" -> List.of("WINDOW_END");
      default ->
          words.back(1).equals("emit") ? words("WHEN WATERMARK PAST,AFTER,STREAM") : List.of();
    };
  }

  private static void addColumns(SqlScope names, List<Suggestion> found) {
    Map<String, Long> uses =
        names.inputs().stream()
            .flatMap(input -> input.columns().stream())
            .collect(
                Collectors.groupingBy(column -> Sql.fold(column.name()), Collectors.counting()));
    for (Input input : names.inputs()) {
      for (Column column : input.columns()) {
        boolean shared = uses.getOrDefault(Sql.fold(column.name()), 0L) > 1;
        found.add(
            new Suggestion(
                column.name(),
                (names.inputs().size() > 1 ? input.name() + " · " : "") + column.type().label(),
                (shared ? SqlText.spell(input.name()) + "." : "") + SqlText.spell(column.name()),
                ""));
      }
    }
  }

  /** What can follow a dot: an input's columns, a struct's fields or a namespace's tables. */
  private void addMembers(SqlScope names, Words words, List<Suggestion> found) {
    String owner = words.back(2);
    List<Column> members = new ArrayList<>();
    for (Input input : names.inputs()) {
      if (words.means(owner, Sql.fold(input.name()))) {
        members.addAll(input.columns());
      } else if (Column.find(input.columns(), owner).map(Column::type).orElse(null)
          instanceof DataType.Struct struct) {
        members.addAll(struct.fields());
      }
    }
    members.forEach(column -> found.add(name(column.name(), column.type().label())));
    names.tables().stream()
        .filter(table -> syntax == Syntax.QUERY && table.namespace().equals(owner))
        .forEach(table -> found.add(name(table.name(), "table")));
  }

  private static void addInputs(SqlScope names, List<Suggestion> found) {
    names.inputs().forEach(input -> found.add(name(input.name(), "input")));
  }

  private static void addParameters(SqlScope names, List<Suggestion> found) {
    names.params().forEach((name, value) -> found.add(Suggestion.of("$" + name, value.text())));
  }

  private void addKeywords(List<String> keywords, List<Suggestion> found) {
    List<String> own =
        switch (syntax) {
          case QUERY -> Stream.concat(CLAUSES.stream(), ORDERINGS.stream()).toList();
          case ORDERING -> ORDERINGS;
          case CONDITION, EXPRESSION, AGGREGATE -> List.of();
        };
    Stream.of(own, phrases, keywords)
        .flatMap(List::stream)
        .forEach(keyword -> found.add(Suggestion.of(keyword, "keyword")));
  }

  private void addFunctions(SqlScope names, String start, List<Suggestion> found) {
    Set<String> seen = new HashSet<>();
    Comparator<SqlFunction> fitting =
        Comparator.comparing(function -> function.isAggregate() != (syntax == Syntax.AGGREGATE));
    names.functions().stream()
        .filter(function -> function.name().startsWith(start) && seen.add(function.name()))
        .sorted(
            fitting.thenComparingInt(function -> start.isEmpty() ? 0 : function.name().length()))
        .forEach(
            function ->
                found.add(
                    new Suggestion(
                        function.name(),
                        function.isAggregate() ? "aggregate" : "function",
                        function.name() + "(",
                        (function.signature() + "\n" + function.description()).strip())));
  }

  static Suggestion name(String name, String detail) {
    return new Suggestion(name, detail, SqlText.spell(name), "");
  }

  static Suggestion table(TableName table) {
    return new Suggestion(table.toString(), "table", SqlText.spell(table), "");
  }

  private static boolean isOpenQuote(String word) {
    return word.chars().filter(letter -> letter == '"').count() % 2 == 1;
  }

  private static String unquoted(String word) {
    return word.replaceAll("\"(\"?)", "$1");
  }

  private static List<String> words(String list) {
    return List.of(list.split(",", -1));
  }

  /** A text's tokens, and those of them that come before the word at the caret. */
  private record Words(String text, List<SqlToken> all, List<SqlToken> before) {
    String back(int count) {
      return count > before.size() ? "" : folded(before.get(before.size() - count));
    }

    boolean followsValue() {
      return !before.isEmpty()
          && (ENDS_VALUE.contains(back(1))
              || (before.getLast().kind() != Kind.KEYWORD
                  && before.getLast().kind() != Kind.SYMBOL));
    }

    /** Whether the word is a keyword, or a name that the text also has elsewhere. */
    boolean isWhole(Span word) {
      String name = Sql.fold(word.of(text));
      return all.stream()
          .anyMatch(
              token ->
                  token.span().equals(word)
                      ? token.kind() == Kind.KEYWORD
                      : token.kind() == Kind.NAME && folded(token).equals(name));
    }

    /** Whether {@code name} is the relation, or an alias that the text gives it. */
    boolean means(String name, String relation) {
      List<String> words =
          all.stream().map(this::folded).filter(word -> !word.equals("as")).toList();
      return name.equals(relation)
          || Collections.indexOfSubList(words, List.of(relation, name)) >= 0;
    }

    private String folded(SqlToken token) {
      return Sql.fold(unquoted(token.span().of(text)));
    }
  }
}
