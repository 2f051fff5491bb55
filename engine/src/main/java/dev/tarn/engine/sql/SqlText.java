package dev.tarn.engine.sql;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.TableName;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;

/** What can be done with SQL from its words alone, even while it is half typed. */
public final class SqlText {
  private static final Pattern BARE = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}0-9_]*");
  private static final Set<String> OPENS_RELATION =
      Set.of("from", "join", "pivot", "unpivot", "table");
  private static final Set<String> ENDS_FROM =
      Set.of(
          "select",
          "where",
          "group",
          "having",
          "qualify",
          "window",
          "order",
          "limit",
          "union",
          "except",
          "intersect");
  private static final Set<String> HAS_OWN_FROM = Set.of("extract", "substring", "trim", "overlay");

  private SqlText() {}

  public static List<SqlToken> tokens(String sql) {
    List<Token> all = List.copyOf(new SqlLexer(sql).getAllTokens());
    return IntStream.range(0, all.size())
        .mapToObj(
            i ->
                new SqlToken(
                    isOfStreams(all, i) ? SqlToken.Kind.KEYWORD : kind(all.get(i)),
                    SqlLexer.span(all.get(i))))
        .toList();
  }

  /** The words of streaming SQL are names, except in its phrases. */
  private static boolean isOfStreams(List<Token> tokens, int at) {
    String word = word(tokens, at);
    String next = word(tokens, at + 1);
    return (Keywords.OF_STREAMS.contains(word(tokens, at - 1) + " " + word)
            && !(word.equals("stream") && Set.of(",", ".", "as", "from").contains(next)))
        || Keywords.OF_STREAMS.contains(word + " " + next);
  }

  /** A name as a person would type it: bare where that works, else quoted. */
  public static String spell(String name) {
    return BARE.matcher(name).matches() && !Keywords.RESTRICTED.contains(Sql.fold(name))
        ? name
        : Sql.name(name);
  }

  /** A table's name as a person would type it. */
  public static String spell(TableName table) {
    return spell(table.namespace()) + "." + spell(table.name());
  }

  /** Renames relations (old name to new) where they are read from or qualify a column. */
  public static String renameRelations(String sql, Map<String, String> names) {
    Map<String, String> byFolded = new HashMap<>();
    names.forEach((old, name) -> byFolded.put(Sql.fold(old), name));
    List<Token> tokens = words(sql);
    Rewrite rewrite = new Rewrite(sql);
    Deque<Clause> clauses = new ArrayDeque<>(List.of(Clause.OTHER));
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      String word = word(tokens, i);
      String before = word(tokens, i - 1);
      boolean qualifies = word(tokens, i + 1).equals(".");
      boolean inFrom = clauses.peek() == Clause.FROM;
      boolean isRead = inFrom && (OPENS_RELATION.contains(before) || before.equals(","));
      String name =
          byFolded.get(
              token.getType() == SqlLexer.STRING ? "" : Sql.fold(unquote(token.getText())));
      // In FROM, a name before a dot is a lake table's namespace.
      if (name != null && !before.equals(".") && isRead != qualifies) {
        rewrite.replace(SqlLexer.span(token), spell(name));
      } else if (word.equals("(") || word.equals("[")) {
        clauses.push(HAS_OWN_FROM.contains(before) ? Clause.ARGUMENTS : Clause.OTHER);
      } else if ((word.equals(")") || word.equals("]")) && clauses.size() > 1) {
        clauses.pop();
      } else if (clauses.peek() != Clause.ARGUMENTS
          && !before.equals("distinct")
          && OPENS_RELATION.contains(word)) {
        clauses.pop();
        clauses.push(Clause.FROM);
      } else if (ENDS_FROM.contains(word)) {
        clauses.pop();
        clauses.push(Clause.OTHER);
      }
    }
    return rewrite.result();
  }

  /** The tokens without comments. */
  static List<Token> words(String sql) {
    return new SqlLexer(sql)
        .getAllTokens().stream()
            .filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL)
            .map(Token.class::cast)
            .toList();
  }

  private enum Clause {
    FROM,
    ARGUMENTS,
    OTHER
  }

  private static String word(List<Token> tokens, int index) {
    return index < 0 || index >= tokens.size() ? "" : Sql.fold(tokens.get(index).getText());
  }

  /** The text between the quotes of a name or a plain string; any other word as it is. */
  static String unquote(String word) {
    String quote = word.substring(0, 1);
    return word.length() > 1 && "\"`'".contains(quote) && word.endsWith(quote)
        ? word.substring(1, word.length() - 1).replace(quote + quote, quote)
        : word;
  }

  static SqlToken.Kind kind(Token token) {
    return switch (token.getType()) {
      case SqlLexer.STRING -> SqlToken.Kind.STRING;
      case SqlLexer.QUOTED_NAME, SqlLexer.BACKQUOTED_NAME -> SqlToken.Kind.QUOTED_NAME;
      case SqlLexer.NUMBER -> SqlToken.Kind.NUMBER;
      case SqlLexer.PARAMETER -> SqlToken.Kind.PARAMETER;
      case SqlLexer.LINE_COMMENT, SqlLexer.BLOCK_COMMENT -> SqlToken.Kind.COMMENT;
      case SqlLexer.ARROW,
          SqlLexer.CAST_TO,
          SqlLexer.CLOSE_CURLY,
          SqlLexer.CLOSE_SQUARE,
          SqlLexer.COLON,
          SqlLexer.COMMA,
          SqlLexer.EQUALS,
          SqlLexer.GREATER,
          SqlLexer.LESS,
          SqlLexer.OPEN_CURLY,
          SqlLexer.OPEN_SQUARE,
          SqlLexer.CLOSE,
          SqlLexer.DOT,
          SqlLexer.OPEN,
          SqlLexer.SEMICOLON,
          SqlLexer.SIGN,
          SqlLexer.STAR,
          SqlLexer.SYMBOL ->
          SqlToken.Kind.SYMBOL;
      default -> {
        String word = Sql.fold(token.getText());
        yield Keywords.RESTRICTED.contains(word) || Keywords.FAMILIAR.contains(word)
            ? SqlToken.Kind.KEYWORD
            : SqlToken.Kind.NAME;
      }
    };
  }
}
