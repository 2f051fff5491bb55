package dev.tarn.engine.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.TableScan;
import dev.tarn.engine.lake.Tables;
import dev.tarn.engine.node.Operation.Reach;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.antlr.v4.runtime.Token;

/** Turns the SQL of one node or statement into SQL that DuckDB can run. */
public final class SqlBinder {
  private final Scope scope;
  private final Map<String, String> parameters;
  private final Session session;
  private final Tables lake;
  private final Supplier<List<TableName>> tableNames;
  private final Set<String> relationNames = new HashSet<>();

  /** {@code tableNames} is asked only for suggestions. */
  public SqlBinder(
      Scope scope, Session session, Tables lake, Supplier<List<TableName>> tableNames) {
    this.scope = scope;
    this.parameters = scope instanceof Scope.OfNode node ? node.parameters() : Map.of();
    this.session = session;
    this.lake = lake;
    this.tableNames = tableNames;
  }

  /** Checks and binds {@code text}, or throws a {@link SqlMistake}. */
  public BoundSql bind(String text, Syntax syntax) {
    List<Token> words = SqlText.words(text);
    Rewrite rewrite = new Rewrite(text);
    Map<Integer, Grammar.TimeTravel> travels = new TreeMap<>();
    SyntaxTree tree =
        new SyntaxTree(forDuckDb(text, syntax, words, rewrite, travels), syntax, session);
    References references = new References(tree, scope instanceof Scope.Console);
    references.parameters.forEach(parameter -> fill(parameter, tree, text, rewrite));
    List<String> relations = new ArrayList<>();
    references.relations.forEach(relation -> relations.add(relation(relation, tree)));
    if (scope instanceof Scope.Console console) {
      new FilePaths(console.folder(), tree, words, rewrite).anchor(references);
    }
    if (references.recurses) {
      relations.addAll(List.copyOf(relations));
    }

    // DuckDB's tree can hold one piece of text twice.
    Map<Span, JsonNode> mentions = new LinkedHashMap<>();
    references.lakeTables.forEach(
        table -> mentions.putIfAbsent(nameSpan(table, tree, words), table));
    List<TableReference> tables = new ArrayList<>();
    mentions.forEach(
        (span, node) -> {
          Optional<Grammar.TimeTravel> travel =
              Optional.ofNullable(travels.remove(startAfter(span, words)));
          TableReference table = reference(node, span, travel, text, references);
          tables.add(table);
          String alias =
              node.has("alias") ? "" : " AS " + Sql.name(References.path(node).getLast());
          rewrite.replace(span, Sql.name(table.relation()) + alias);
        });
    Map<Span, JsonNode> calls = new LinkedHashMap<>();
    references.changes.forEach(call -> calls.putIfAbsent(callSpan(call, tree, words), call));
    calls.forEach(
        (span, node) -> {
          TableReference table = changes(node, span, text, words, references);
          tables.add(table);
          String alias = node.has("alias") ? "" : " AS " + function(node).sqlName();
          rewrite.replace(span, Sql.name(table.relation()) + alias);
        });
    if (!travels.isEmpty()) {
      throw new SqlMistake(
          "AS OF must come straight after a lake table's name, as in shop.orders VERSION AS OF"
              + " 'main' AS o.",
          travels.values().iterator().next().clause());
    }
    List<TableName> read = tables.stream().map(TableReference::table).toList();
    references.columns.forEach(column -> dropNamespace(column, tree, words, read, rewrite));
    return new BoundSql(rewrite, tables, relations, reach(references), references.isRandom);
  }

  /** The same for a query that may be in streaming SQL. */
  public BoundSql bind(StreamText text) {
    try {
      return bind(text.plain(), Syntax.QUERY).after(text.rewrite());
    } catch (SqlMistake e) {
      throw new SqlMistake(e.getMessage(), e.span().map(text.rewrite()::source));
    }
  }

  /** What a bound condition requires of the rows of the one table that it filters. */
  public static RowFilter filter(
      String condition, String alias, List<Column> columns, Session session) {
    JsonNode where =
        new SyntaxTree(condition, Syntax.CONDITION, session).root().path("where_clause");
    return new Pruning(alias, columns, true, Map.of(), session).filter(where, false);
  }

  /** The text with spaces for what DuckDB does not parse, so that positions stay the same. */
  private static String forDuckDb(
      String text,
      Syntax syntax,
      List<Token> words,
      Rewrite rewrite,
      Map<Integer, Grammar.TimeTravel> travels) {
    List<Span> dropped = new ArrayList<>();
    int end = words.size();
    while (end > 0 && words.get(end - 1).getType() == SqlLexer.SEMICOLON) {
      dropped.add(SqlLexer.span(words.get(--end)));
    }
    for (Token word : words.subList(0, end)) {
      if (word.getType() == SqlLexer.SEMICOLON) {
        String what = syntax == Syntax.QUERY ? "query" : "expression";
        throw new SqlMistake(
            "Write one " + what + ", with nothing after a semicolon.", SqlLexer.span(word));
      }
    }
    if (text.indexOf('\0') >= 0) {
      throw new SqlMistake("SQL cannot hold the character U+0000. Write chr(0).", Optional.empty());
    }
    for (Grammar.TimeTravel travel : Grammar.timeTravels(text)) {
      travels.put(travel.clause().start(), travel);
      dropped.add(travel.clause());
    }
    char[] characters = text.toCharArray();
    for (Span span : dropped) {
      Arrays.fill(characters, span.start(), span.end(), ' ');
      rewrite.replace(span, " ");
    }
    return new String(characters);
  }

  private void fill(JsonNode parameter, SyntaxTree tree, String text, Rewrite rewrite) {
    String name = parameter.path("identifier").asText();
    Optional<Span> span =
        tree.span(parameter).filter(place -> place.of(text).equalsIgnoreCase("$" + name));
    String literal = parameters.get(Sql.fold(name));
    if (literal == null || span.isEmpty()) {
      String remedy =
          scope instanceof Scope.Console
              ? " Only pipelines have parameters."
              : " Declare it under params."
                  + Spelling.hint(name, new TreeSet<>(parameters.keySet()));
      throw new SqlMistake("There is no parameter $" + name + "." + remedy, tree.span(parameter));
    }
    rewrite.replace(span.get(), literal);
  }

  private String relation(JsonNode node, SyntaxTree tree) {
    String name = References.path(node).getFirst();
    List<String> inputs = scope instanceof Scope.OfNode own ? own.inputs() : List.of();
    boolean isFile = name.contains(".");
    if (inputs.stream().anyMatch(input -> Sql.fold(input).equals(Sql.fold(name)))
        || (isFile && scope instanceof Scope.Console)) {
      return Sql.fold(name);
    }
    String remedy =
        tableNames.get().stream()
            .filter(table -> table.name().equalsIgnoreCase(name))
            .findFirst()
            .map(table -> " Did you mean the table " + table + "?")
            .orElse(
                isFile ? " To read a file, add a read-file node." : Spelling.hint(name, inputs));
    throw new SqlMistake(
        (scope instanceof Scope.Console
                ? "There is no table "
                    + name
                    + ". Tables are named namespace.name, and SHOW TABLES lists them."
                : name + " is not an input of this node.")
            + remedy,
        tree.span(node));
  }

  private TableReference reference(
      JsonNode node,
      Span span,
      Optional<Grammar.TimeTravel> travel,
      String text,
      References references) {
    List<String> path = References.path(node);
    TableVersion version = travel.map(clause -> version(clause, text)).orElse(TableVersion.CURRENT);
    try {
      if (path.size() > 3 || (path.size() == 3 && travel.isPresent())) {
        throw TarnException.invalid(
            "Write namespace.table, with AS OF if need be, or namespace.table.snapshots.");
      }
      TableName table = new TableName(path.get(0), path.get(1));
      TableScan scan = path.size() == 2 ? lake.scan(table, version) : part(table, path.get(2));
      return new TableReference(
          freshName(Sql.fold(String.join(".", path))),
          table,
          scan,
          filter(node, path.getLast(), scan, references));
    } catch (TarnException e) {
      session.cancellation().check();
      throw e.kind() == TarnException.Kind.INVALID ? new SqlMistake(e.getMessage(), span) : e;
    }
  }

  /** A branch, a tag or a metadata table. */
  private TableScan part(TableName table, String name) {
    return Names.after("branch_", name)
        .or(() -> Names.after("tag_", name))
        .map(ref -> lake.scan(table, new TableVersion.Named(ref)))
        .orElseGet(() -> lake.metadata(table, Sql.fold(name)));
  }

  /** Binds a call of a {@link HistoryFunction}, whose arguments are evaluated at once. */
  private TableReference changes(
      JsonNode node, Span call, String text, List<Token> words, References references) {
    JsonNode arguments = node.path("function").path("arguments");
    HistoryFunction function = function(node);
    if (!function.takes(arguments.size())
        || arguments.valueStream().anyMatch(given -> given.has("name"))) {
      throw new SqlMistake(function.usage(), call);
    }
    try {
      int open = words.get(wordFrom(call.start(), words) + 1).getStartIndex();
      String query =
          bind("SELECT " + text.substring(open + 1, call.end() - 1), Syntax.QUERY).standalone();
      List<String> values = new ArrayList<>();
      session.forEach(
          "SELECT CAST(COLUMNS(*) AS VARCHAR) FROM (" + query + ")",
          row -> {
            for (int i = 1; i <= arguments.size(); i++) {
              values.add(row.getString(i));
            }
          });
      if (values.size() != arguments.size() || values.contains(null)) {
        throw TarnException.invalid(
            "Each argument of " + function.sqlName() + " must be one value, not NULL.");
      }
      TableName table = TableName.parse(values.getFirst());
      TableScan scan =
          function.scan(lake, table, values.subList(1, values.size()), session.cancellation());
      return new TableReference(
          freshName("changes of " + table),
          table,
          scan,
          filter(node, function.sqlName(), scan, references));
    } catch (TarnException e) {
      session.cancellation().check();
      throw e.kind() == TarnException.Kind.INVALID || e instanceof QueryException
          ? new SqlMistake(e.getMessage(), call)
          : e;
    }
  }

  private static HistoryFunction function(JsonNode call) {
    return HistoryFunction.of(call).orElseThrow();
  }

  /** From a table function's name to its closing parenthesis. */
  private static Span callSpan(JsonNode call, SyntaxTree tree, List<Token> words) {
    int first = wordFrom(tree.span(call).orElseThrow().start(), words);
    int depth = 0;
    for (Token word : words.subList(first + 1, words.size())) {
      depth += word.getType() == SqlLexer.OPEN ? 1 : word.getType() == SqlLexer.CLOSE ? -1 : 0;
      if (depth == 0 && word.getType() == SqlLexer.CLOSE) {
        return new Span(words.get(first).getStartIndex(), word.getStopIndex() + 1);
      } else if (depth == 0) {
        break;
      }
    }
    throw new SqlMistake(
        "Write " + function(call).sqlName() + "(...) with nothing before it.", tree.span(call));
  }

  private String freshName(String wanted) {
    String name = wanted;
    for (int count = 2; !relationNames.add(name); count++) {
      name = wanted + " #" + count;
    }
    return name;
  }

  private RowFilter filter(JsonNode table, String name, TableScan scan, References references) {
    for (JsonNode select : references.selects) {
      JsonNode from = select.path("from_table");
      if (select.has("where_clause") && !select.has("sample") && Pruning.reaches(from, table)) {
        String alias = table.path("alias").asText(name);
        return new Pruning(alias, scan.columns(), !Pruning.sharesNames(from), parameters, session)
            .filter(select.path("where_clause"), false);
      }
    }
    return RowFilter.ANY;
  }

  private TableVersion version(Grammar.TimeTravel travel, String text) {
    try {
      BoundSql value = bind(travel.value().of(text), Syntax.EXPRESSION);
      String query =
          TableReference.define(
              value.tables(), TableReference::sql, "SELECT " + value.sql() + " AS v");
      if (!travel.byTime()) {
        return new TableVersion.Named(evaluate("CAST(v AS VARCHAR)", query));
      }
      // As in Spark, a number counts seconds since 1970.
      String time =
          session.describe(query).getFirst().type().isNumber()
              ? "to_timestamp(v)"
              : "CAST(v AS TIMESTAMPTZ)";
      long micros = Long.parseLong(evaluate("epoch_us(" + time + ")", query));
      return new TableVersion.At(Instant.EPOCH.plus(micros, java.time.temporal.ChronoUnit.MICROS));
    } catch (SqlMistake | QueryException e) {
      throw new SqlMistake(e.getMessage(), travel.value());
    }
  }

  private String evaluate(String expression, String query) {
    return session
        .list(
            "SELECT " + expression + " FROM (" + query + ")",
            row -> Optional.ofNullable(row.getString(1)))
        .getFirst()
        .orElseThrow(() -> new SqlMistake("The value after AS OF is NULL.", Optional.empty()));
  }

  /** Makes {@code shop.orders.id} into {@code orders.id}, since the table goes by an alias. */
  static void dropNamespace(
      JsonNode column,
      SyntaxTree tree,
      List<Token> words,
      List<TableName> tables,
      Rewrite rewrite) {
    List<String> names = SyntaxTree.strings(column.path("column_names"));
    if (names.size() >= 3
        && tables.stream()
            .anyMatch(
                table -> table.toString().equalsIgnoreCase(names.get(0) + "." + names.get(1)))) {
      tree.span(column)
          .flatMap(span -> dotted(span.start(), 2, words))
          .ifPresent(span -> rewrite.replace(span, Sql.name(names.get(1))));
    }
  }

  private static Span nameSpan(JsonNode table, SyntaxTree tree, List<Token> words) {
    List<String> path = References.path(table);
    return tree.span(table)
        .flatMap(span -> dotted(span.start(), path.size(), words))
        .orElseThrow(
            () ->
                new SqlMistake(
                    "Write SELECT * FROM " + String.join(".", path) + " here.", Optional.empty()));
  }

  /** The text of a name of so many parts that starts at that index. */
  private static Optional<Span> dotted(int start, int parts, List<Token> words) {
    int first = wordFrom(start, words);
    int last = first + 2 * (parts - 1);
    return last < words.size()
            && words.get(first).getStartIndex() == start
            && words.get(last - 1).getType() == SqlLexer.DOT
        ? Optional.of(new Span(start, words.get(last).getStopIndex() + 1))
        : Optional.empty();
  }

  private static int startAfter(Span span, List<Token> words) {
    int next = wordFrom(span.end(), words);
    return next < words.size() ? words.get(next).getStartIndex() : -1;
  }

  private static int wordFrom(int index, List<Token> words) {
    return (int) words.stream().takeWhile(word -> word.getStartIndex() < index).count();
  }

  private static Reach reach(References references) {
    Reach reach = references.unnests ? Reach.ROW_BY_ROW : Reach.ONE_FOR_ONE;
    return references.hasWindow || !references.relations.isEmpty()
        ? reach.and(Reach.ONE_FOR_ONE_IN_CONTEXT)
        : reach;
  }
}
