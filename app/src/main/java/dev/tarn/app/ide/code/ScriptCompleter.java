package dev.tarn.app.ide.code;

import static dev.tarn.app.ide.code.SqlCompleter.name;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.query.Lexicon;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Completes the statements of a script, and hands the queries in them to a {@link SqlCompleter}.
 */
public record ScriptCompleter(Supplier<Lexicon> lexicon) implements Completer {
  private static final int MOST_SNAPSHOTS = 20;
  private static final Set<String> BEFORE_TABLE =
      Set.of("from", "join", "into", "overwrite", "table", "using");
  private static final Set<String> VERBS_BEFORE_TABLE =
      Set.of(
          "update",
          "truncate",
          "describe",
          "summarize",
          "show tblproperties",
          "drop table if exists");
  private static final Set<String> BEFORE_COLUMN = Set.of("set", "column", "field", "after");
  private static final Set<String> REF_PARAMETERS = Set.of("branch", "ref", "to");
  private static final List<Lexicon.Signature> FUNCTIONS =
      List.of(
          new Lexicon.Signature(
              "table_changes", List.of("table", "ref", "ref"), "table_changes(table, from, to)"),
          new Lexicon.Signature(
              "table_diff", List.of("table", "ref", "ref"), "table_diff(table, from, to, [key])"),
          new Lexicon.Signature(
              "table_history", List.of("table", "ref"), "table_history(table, [version], [key])"),
          new Lexicon.Signature(
              "table_blame", List.of("table", "ref"), "table_blame(table, [version])"),
          new Lexicon.Signature(
              "read_table", List.of("table"), "read_table(table, [setting => value])"),
          new Lexicon.Signature(
              "read_topic", List.of("table"), "read_topic(topic, [setting => value])"),
          new Lexicon.Signature(
              "read_node", List.of("pipeline", "node"), "read_node(pipeline, node)"),
          new Lexicon.Signature("replay", List.of("path"), "replay(path, [event_time => column])"),
          new Lexicon.Signature(
              "watch_files", List.of("path"), "watch_files(path, [setting => value])"),
          new Lexicon.Signature("generate", List.of("data"), "generate(data, [rate => rows])"));

  @Override
  public Completion complete(String text, int caret, boolean asked) {
    return CaretContext.of(text, caret)
        .map(context -> complete(text, caret, asked, context))
        .orElse(Completion.NONE);
  }

  private Completion complete(String text, int caret, boolean asked, CaretContext at) {
    Lexicon names = lexicon.get();
    String typed = text.substring(at.word().start(), caret);
    if (!asked && caret < at.word().end()) {
      return Completion.NONE;
    }
    if (at.inString()) {
      String closing = text.startsWith("'", caret) ? "" : "'";
      List<Suggestion> values =
          strings(names, at).stream().map(value -> quoted(value, "", closing)).toList();
      return Completion.matching(at.word(), typed, values, asked);
    }
    Optional<List<Suggestion>> own = ownSuggestions(names, at);
    if (own.isEmpty()) {
      return inQuery(text, caret, asked, at, names);
    }
    // Unasked, a list opens before the first letter only where little else could be typed.
    boolean wanted = asked || !typed.isEmpty() || !at.before().isEmpty();
    return wanted ? Completion.matching(at.word(), typed, own.get(), asked) : Completion.NONE;
  }

  private static Optional<List<Suggestion>> ownSuggestions(Lexicon names, CaretContext at) {
    List<String> before = at.before();
    if (before.isEmpty()) {
      return Optional.of(keywords(StatementWords.STARTS));
    }
    if (before.equals(List.of("call")) || before.equals(List.of("call", "system", "."))) {
      return Optional.of(names.procedures().stream().map(one -> call(one, "procedure")).toList());
    }
    if (at.back(1).equals(".")) {
      return at.back(3).equals(".")
          ? names.table(at.back(4) + "." + at.back(2)).map(table -> parts(names, table))
          : Optional.empty();
    }
    if (followsAsOf(at)) {
      return Optional.of(versions(names, at));
    }
    if (called(names, at).isPresent() && Set.of("(", ",", "=>").contains(at.back(1))) {
      return Optional.of(arguments(names, at));
    }
    if (at.verb().equals("alter") && before.size() == 5) {
      return Optional.of(keywords(StatementWords.ALTERATIONS));
    }
    if (at.verb().equals("alter") && Set.of("branch", "tag").contains(at.back(1))) {
      return Optional.of(
          refs(names, at)
              .filter(ref -> ref.detail().equals(at.back(1)) && !at.back(2).equals("create"))
              .map(ref -> name(ref.label(), ref.detail()))
              .toList());
    }
    boolean ofTarget = BEFORE_COLUMN.contains(at.back(1)) && !at.back(2).equals("add");
    if (ofTarget || followsFromOfValue(at)) {
      return Optional.of(
          inputs(names, at).stream()
              .limit(ofTarget ? 1 : Long.MAX_VALUE)
              .flatMap(input -> input.columns().stream())
              .map(column -> name(column.name(), column.type().label()))
              .toList());
    }
    return expectsTable(at) ? Optional.of(tables(names, at)) : Optional.empty();
  }

  /** Whether the caret follows a FROM that opens no clause. */
  private static boolean followsFromOfValue(CaretContext at) {
    int open = at.openParenthesis();
    boolean inFunction =
        open > 0 && Set.of("extract", "substring", "trim").contains(at.before().get(open - 1));
    return at.back(1).equals("from") && (inFunction || at.back(2).equals("distinct"));
  }

  private static boolean expectsTable(CaretContext at) {

    return VERBS_BEFORE_TABLE.contains(String.join(" ", at.before()))
        || (BEFORE_TABLE.contains(at.back(1))
            && !at.before().equals(List.of("create", "table"))
            && (!at.back(1).equals("using") || at.verb().equals("merge")));
  }

  private static List<Suggestion> tables(Lexicon names, CaretContext at) {
    List<Suggestion> found = new ArrayList<>();
    List<String> words = at.all();
    for (int i = 0; i + 2 < words.size(); i++) {
      if (words.get(i + 1).equals("as") && words.get(i + 2).equals("(")) {
        found.add(name(words.get(i), "query"));
      }
    }
    names.tables().stream().map(table -> SqlCompleter.table(table.name())).forEach(found::add);
    if (Set.of("from", "join").contains(at.back(1)) && !at.back(2).equals("delete")) {
      FUNCTIONS.forEach(function -> found.add(call(function, "function")));
    }
    return found;
  }

  /** What can follow a table's name and a dot. */
  private static List<Suggestion> parts(Lexicon names, TableInfo table) {
    return Stream.concat(
            table.refs().stream().map(ref -> name(kind(ref) + "_" + ref.name(), kind(ref))),
            names.metadataTables().keySet().stream()
                .sorted(Comparator.comparing(kind -> kind.startsWith("all_")))
                .map(kind -> name(kind, "metadata table")))
        .toList();
  }

  private static boolean followsAsOf(CaretContext at) {
    Set<String> last = new HashSet<>(List.of(at.back(1), at.back(2), at.back(3)));
    return last.equals(Set.of("version", "as", "of"));
  }

  private static List<Suggestion> versions(Lexicon names, CaretContext at) {
    Stream<Suggestion> refs =
        at.verb().equals("alter")
            ? Stream.empty()
            : refs(names, at).map(ref -> quoted(ref, "'", "'"));
    return Stream.concat(refs, snapshots(names, at)).toList();
  }

  private static List<Suggestion> arguments(Lexicon names, CaretContext at) {
    Lexicon.Signature signature = called(names, at).orElseThrow();
    List<Suggestion> found = new ArrayList<>();
    boolean mustBeNamed = !at.back(1).equals("=>") && at.before().contains("=>");
    if (!mustBeNamed) {
      strings(names, at).forEach(value -> found.add(quoted(value, "'", "'")));
      if (parameter(names, at).equals("snapshot_id")) {
        snapshots(names, at).forEach(found::add);
      }
    }
    if (!at.back(1).equals("=>") && !FUNCTIONS.contains(signature)) {
      int positional =
          (int) (at.argumentIndex() - at.before().stream().filter("=>"::equals).count());
      signature.parameters().stream()
          .skip(Math.max(0, positional))
          .filter(name -> Collections.indexOfSubList(at.all(), List.of(name, "=>")) < 0)
          .map(name -> new Suggestion(name, "parameter", name + " => ", signature.usage()))
          .forEach(found::add);
    }
    return found;
  }

  /** The texts that a string at the caret could hold. */
  private static List<Suggestion> strings(Lexicon names, CaretContext at) {
    String parameter = parameter(names, at);
    if (followsAsOf(at) || REF_PARAMETERS.contains(parameter)) {
      return refs(names, at).toList();
    }
    return switch (parameter) {
      case "table" ->
          names.tables().stream()
              .map(table -> Suggestion.of(table.name().toString(), "table"))
              .toList();
      case "strategy" -> List.of(Suggestion.of("binpack", ""), Suggestion.of("sort", ""));
      default -> List.of();
    };
  }

  /** The procedure within whose parentheses the caret is. */
  private static Optional<Lexicon.Signature> called(Lexicon names, CaretContext at) {
    int open = at.openParenthesis();
    Stream<Lexicon.Signature> procedures =
        at.verb().equals("call") ? names.procedures().stream() : Stream.empty();
    return Stream.concat(FUNCTIONS.stream(), procedures)
        .filter(signature -> open > 0 && signature.name().equals(at.before().get(open - 1)))
        .findFirst();
  }

  private static String parameter(Lexicon names, CaretContext at) {
    return called(names, at)
        .flatMap(
            signature ->
                at.back(1).equals("=>")
                    ? Optional.of(at.back(2))
                    : signature.parameters().stream().skip(at.argumentIndex()).findFirst())
        .orElse("");
  }

  /** The table that was named last before the caret, in a string or as a path. */
  private static Optional<TableInfo> lastTable(Lexicon names, CaretContext at) {
    return IntStream.rangeClosed(1, at.before().size())
        .mapToObj(
            i ->
                names
                    .table(at.back(i))
                    .or(() -> names.table(at.back(i + 2) + at.back(i + 1) + at.back(i))))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private static Stream<Suggestion> refs(Lexicon names, CaretContext at) {
    return lastTable(names, at).stream()
        .flatMap(table -> table.refs().stream())
        .map(ref -> Suggestion.of(ref.name(), kind(ref)));
  }

  private static Stream<Suggestion> snapshots(Lexicon names, CaretContext at) {
    return lastTable(names, at).stream()
        .flatMap(table -> table.snapshots().reversed().stream())
        .limit(MOST_SNAPSHOTS)
        .map(
            snapshot -> {
              String id = Long.toString(snapshot.id());
              Instant time = snapshot.committedAt().truncatedTo(ChronoUnit.SECONDS);
              return new Suggestion(id, snapshot.operation(), id, "Committed at " + time);
            });
  }

  private static Completion inQuery(
      String text, int caret, boolean asked, CaretContext at, Lexicon names) {
    int start = at.statement().start();
    List<TableName> tables = names.tables().stream().map(TableInfo::name).toList();
    SqlScope scope = new SqlScope(inputs(names, at), Map.of(), names.functions(), tables);
    Completion found =
        new SqlCompleter(
                SettingType.Syntax.QUERY,
                () -> scope,
                StatementWords.clauses(at.verb(), at.back(2).equals(".")))
            .complete(at.statement().of(text), caret - start, asked);
    Span replaces = new Span(found.replaces().start() + start, found.replaces().end() + start);
    return new Completion(replaces, found.suggestions(), found.confident());
  }

  /** The tables that the statement names, each under its alias if it has one. */
  private static List<Input> inputs(Lexicon names, CaretContext at) {
    List<String> words = new ArrayList<>(at.all());
    words.addAll(Collections.nCopies(8, ""));
    Map<String, Input> inputs = new LinkedHashMap<>();
    for (int i = 0; i < at.all().size(); i++) {
      Optional<TableInfo> table = names.table(String.join("", words.subList(i, i + 3)));
      if (table.isPresent() && words.get(i + 1).equals(".")) {
        int last = words.get(i + 3).equals(".") ? i + 4 : i + 2;
        List<Column> columns =
            last == i + 2
                ? table.get().columns()
                : names.metadataTables().getOrDefault(words.get(last), table.get().columns());
        int next =
            words.subList(last + 2, last + 4).equals(List.of("as", "of")) ? last + 5 : last + 1;
        String alias = words.get(words.get(next).equals("as") ? next + 1 : next);
        boolean isAlias =
            SqlText.spell(alias).equals(alias) && !StatementWords.of(at.verb()).contains(alias);
        String name = isAlias ? alias : words.get(last);
        inputs.putIfAbsent(name, new Input(name, columns, Edge.BOUNDED, Optional.empty()));
      }
    }
    return List.copyOf(inputs.values());
  }

  private static Suggestion call(Lexicon.Signature signature, String kind) {
    return new Suggestion(signature.name(), kind, signature.name() + "(", signature.usage());
  }

  private static List<Suggestion> keywords(List<String> phrases) {
    return phrases.stream().map(phrase -> Suggestion.of(phrase, "keyword")).toList();
  }

  private static Suggestion quoted(Suggestion value, String opening, String closing) {
    String insert = opening + value.label().replace("'", "''") + closing;
    return new Suggestion(value.label(), value.detail(), insert, value.help());
  }

  private static String kind(TableInfo.Ref ref) {
    return ref.isBranch() ? "branch" : "tag";
  }
}
