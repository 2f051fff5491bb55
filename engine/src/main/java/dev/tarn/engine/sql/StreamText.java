package dev.tarn.engine.sql;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A query in streaming SQL, taken apart into what it says of streams and a query that DuckDB can
 * parse, in which windows and {@code Sys} columns are {@link StreamMark marks}.
 */
public final class StreamText {
  /** The column in which a window's table function has each row's window. */
  public static final String WINDOW = "tarn:window";

  private static final List<String> ARGUMENT_ORDER =
      List.of("data", "timecol", "hopsize", "slide", "step", "dur", "size", "gap", "offset");
  private static final String[] FOLLOW_A_COLUMN =
      "from as is in like ilike glob similar between and or collate at isnull notnull".split(" ");

  private final Words words;
  private final Rewrite rewrite;
  private final int select;
  private final int end;
  private final boolean hasKeyword;
  private final StreamClauses clauses;
  private final Map<StreamMark, Span> marks = new EnumMap<>(StreamMark.class);
  private final List<String> timeColumns = new ArrayList<>();

  /** Throws a {@link SqlMistake} for a slip in the words of streaming SQL. */
  public StreamText(String text) {
    words = new Words(text);
    rewrite = new Rewrite(text);
    select = words.outermost(0, "select");
    end = StreamClauses.start(words);
    hasKeyword = isKeyword(words, select + 1);
    clauses = StreamClauses.read(words);
    if (hasKeyword) {
      rewrite.replace(words.span(select + 1), " ");
    }
    if (end < words.size()) {
      rewrite.replace(words.span(end, StreamClauses.end(words)), " ");
    }
    boolean isStreaming = isStreaming(text);
    for (int i = 0; isStreaming && i < end; ) {
      i = lower(i);
    }
    if (clauses.asOf().isPresent() && isStream()) {
      throw new SqlMistake(
          "A stream has no single time. Write SELECT TABLE, or leave this out.",
          clauses.asOf().get().span());
    }
  }

  /** Whether a query has any word of streaming SQL. */
  public static boolean isStreaming(String text) {
    Words words = new Words(text);
    return StreamClauses.start(words) < words.size()
        || IntStream.range(0, words.size())
            .anyMatch(
                i ->
                    (words.are(i, "select") && isKeyword(words, i + 1))
                        || window(words, i).isPresent()
                        || (isSys(words, i)
                            && StreamMark.named(words.at(i + 2), false).isPresent()));
  }

  /** The query for DuckDB. */
  public String plain() {
    return rewrite.result();
  }

  /** Whether the result is the changes of a table, and not the table. */
  public boolean isStream() {
    return clauses.asChanges() || (hasKeyword && words.are(select + 1, "stream"));
  }

  public StreamClauses clauses() {
    return clauses;
  }

  /** Where each mark first stands. */
  public Map<StreamMark, Span> marks() {
    return marks;
  }

  /** The names of the columns that windows take their time from. */
  public List<String> timeColumns() {
    return timeColumns;
  }

  /** What bears on the result besides the {@link #plain} query; empty if nothing does. */
  public String identity() {
    return isStream() || end < words.size() ? isStream() + " " + clauses.identity() : "";
  }

  Rewrite rewrite() {
    return rewrite;
  }

  /** A column may be named {@code stream}. */
  private static boolean isKeyword(Words words, int at) {
    boolean startsItem =
        words.are(at + 1, "*")
            ? words.isAny(at + 2, "from", ",", "exclude", "replace", "rename")
            : words.are(at + 1, "(")
                || !(words.is(at + 1, SqlToken.Kind.SYMBOL)
                    || words.at(at + 1).isEmpty()
                    || words.isAny(at + 1, FOLLOW_A_COLUMN)
                    || words.are(at + 1, "not", "in")
                    || words.are(at + 1, "not", "like"));
    return words.are(at, "table") || (words.are(at, "stream") && startsItem);
  }

  private static Optional<StreamMark> window(Words words, int at) {
    boolean isCall =
        words.are(at + 1, "(")
            && !words.isAny(at - 1, ".", "as", "with", "recursive", ")")
            && !words.are(words.close(at + 1) + 1, "as", "(");
    return isCall ? StreamMark.named(words.at(at), true) : Optional.empty();
  }

  /** A relation or a namespace may be named {@code sys}. */
  private static boolean isSys(Words words, int at) {
    return words.are(at, "sys", ".")
        && !words.isAny(at - 1, ".", "from", "join")
        && IntStream.range(0, words.size())
            .noneMatch(i -> words.are(i, "sys") && !words.are(i + 1, "."));
  }

  /** Rewrites what starts at a word, and says which is next. */
  private int lower(int at) {
    Optional<StreamMark> window = window(words, at);
    if (words.are(at, "select") && at != select && isKeyword(words, at + 1)) {
      throw new SqlMistake(
          "Only the first SELECT outside all parentheses says STREAM or TABLE. Leave this out.",
          words.span(at + 1));
    } else if (words.are(at, "table", "(") && window(words, at + 2).isPresent()) {
      return tableFunction(at, at + 2);
    } else if (window.isPresent()) {
      List<Words.Argument> given = words.arguments(at + 1);
      if (given.stream().anyMatch(argument -> words.are(argument.from(), "descriptor", "("))
          || words.isAny(at - 1, "from", "join")) {
        return tableFunction(at, at);
      }
      Span call = words.span(at, words.close(at + 1) + 1);
      if (!window.get().takes(given.size() - 1)) {
        throw new SqlMistake("Write " + window.get().usage() + ".", call);
      }
      marks.putIfAbsent(window.get(), call);
      timeColumns.add(words.value(given.getFirst().to() - 1));
      around(at, window.get().opening(), window.get().closing());
    } else if (words.isAny(at, "window_start", "window_end") && words.are(at + 1, "(")) {
      around(at, "struct_extract(", words.are(at, "window_end") ? ", 'end')" : ", 'start')");
    } else if (isSys(words, at)) {
      column(sys(at), at, at + 3);
      return at + 3;
    } else if (words.are(at, "current_timestamp") && isStream() && isInSelectList(at)) {
      column(StreamMark.EMIT_TIME, at, at + 1);
    } else if (words.are(at, "window") && !words.are(at + 2, "as", "(")) {
      rewrite.replace(words.span(at), Sql.name(words.value(at)));
    }
    return at + 1;
  }

  private void around(int call, String opening, String closing) {
    int close = words.close(call + 1);
    if (close == words.size()) {
      throw new SqlMistake("This ( is never closed.", words.span(call + 1));
    }
    rewrite.replace(words.span(call, call + 2), opening);
    rewrite.replace(words.span(close), closing);
  }

  private StreamMark sys(int at) {
    Span span = words.span(at, at + 3);
    StreamMark mark =
        StreamMark.named(words.at(at + 2), false)
            .orElseThrow(
                () ->
                    new SqlMistake(
                        "Sys has the columns Undo, EmitTime, EmitTiming, EmitIndex and MTime.",
                        span));
    if (mark.isOfEmission() && !(isStream() && isInSelectList(at))) {
      throw new SqlMistake(
          "Sys.%s tells how a row of a stream was emitted, so it belongs in the list after SELECT STREAM."
              .formatted(mark.word()),
          span);
    }
    return mark;
  }

  private boolean isInSelectList(int at) {
    return at > select && at < words.outermost(select, "from");
  }

  private void column(StreamMark mark, int from, int to) {
    marks.putIfAbsent(mark, words.span(from, to));
    rewrite.replace(words.span(from, to), mark.opening() + 0 + mark.closing());
  }

  /** Makes a subquery of the call at {@code call}, which may stand in {@code TABLE(...)}. */
  private int tableFunction(int first, int call) {
    StreamMark window = window(words, call).orElseThrow();
    int next = words.close(first + 1) + 1;
    Span span = words.span(first, next);
    List<Words.Argument> given = new ArrayList<>(words.arguments(call + 1));
    given.sort(Comparator.comparingInt(each -> ARGUMENT_ORDER.indexOf(each.name())));
    if (!window.takes(given.size() - 2)
        || !words.are(given.get(0).from(), "table")
        || given.get(0).to() - given.get(0).from() < 2
        || !words.are(given.get(1).from(), "descriptor", "(")
        || given.stream()
            .anyMatch(each -> !each.name().isEmpty() && !ARGUMENT_ORDER.contains(each.name()))) {
      throw new SqlMistake(
          "Write %s.".formatted(window.usage().replace("(time", "(TABLE input, DESCRIPTOR(time)")),
          span);
    }
    int from = given.get(0).from() + 1;
    int to = given.get(0).to();
    if (IntStream.range(from, to).anyMatch(i -> words.are(i, "partition", "by"))
        && !words.are(from, "(")) {
      throw new SqlMistake(
          "Windows are kept apart by the other columns of GROUP BY. Leave out PARTITION BY.", span);
    }
    int brackets = words.are(from, "(") && !words.isAny(from + 1, "select", "from", "with") ? 1 : 0;
    StringBuilder arguments =
        new StringBuilder(words.text(given.get(1).from() + 1, given.get(1).to()));
    given.stream()
        .skip(2)
        .forEach(length -> arguments.append(", ").append(words.text(length.from(), length.to())));
    marks.putIfAbsent(window, span);
    timeColumns.add(words.value(given.get(1).to() - 2));
    boolean isShort = words.has("wstart") || words.has("wend");
    rewrite.replace(
        span,
        "(SELECT * EXCLUDE (%1$s), %1$s.\"start\" AS %2$s, %1$s.\"end\" AS %3$s FROM (SELECT *, %4$s AS %1$s FROM %5$s))"
            .formatted(
                Sql.name(WINDOW),
                isShort ? "wstart" : "window_start",
                isShort ? "wend" : "window_end",
                window.opening() + arguments + window.closing(),
                words.text(from + brackets, to - brackets)));
    return next;
  }
}
