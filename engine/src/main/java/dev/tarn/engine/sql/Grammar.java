package dev.tarn.engine.sql;

import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.grammar.TarnSqlParser;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.jspecify.annotations.Nullable;

/** Runs Tarn's own parser, which stops at the first mistake. */
final class Grammar {
  private static final int MOST_NESTING = 200;

  private Grammar() {}

  /** A {@code VERSION AS OF} or {@code TIMESTAMP AS OF} clause, and the value at its end. */
  record TimeTravel(Span clause, boolean byTime, Span value) {}

  static TarnSqlParser parser(String text) {
    CommonTokenStream tokens = new CommonTokenStream(new SqlLexer(text));
    tokens.fill();
    checkParentheses(tokens.getTokens());
    TarnSqlParser parser = new TarnSqlParser(tokens);
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    parser.removeErrorListeners();
    parser.addErrorListener(
        new BaseErrorListener() {
          @Override
          public void syntaxError(
              Recognizer<?, ?> recognizer,
              Object offending,
              int line,
              int column,
              String message,
              @Nullable RecognitionException cause) {
            Token token = (Token) offending;
            if (token.getType() == Token.EOF) {
              throw new SqlMistake("The SQL ends too soon.", SqlLexer.span(tokens.LT(-1)));
            }
            throw new SqlMistake(
                "Syntax error at \"" + token.getText() + "\".", SqlLexer.span(token));
          }
        });
    return parser;
  }

  /** The outermost time travel clauses of one query or expression. */
  static List<TimeTravel> timeTravels(String text) {
    List<TimeTravel> found = new ArrayList<>();
    collect(parser(text).fragmentOnly(), found);
    return found;
  }

  static Span span(ParserRuleContext rule) {
    return new Span(rule.getStart().getStartIndex(), rule.getStop().getStopIndex() + 1);
  }

  private static void collect(ParserRuleContext rule, List<TimeTravel> found) {
    switch (rule) {
      case TarnSqlParser.VersionAsOfContext clause ->
          found.add(new TimeTravel(span(clause), false, span(clause.version())));
      case TarnSqlParser.TimestampAsOfContext clause ->
          found.add(new TimeTravel(span(clause), true, span(clause.instant())));
      default ->
          rule.getRuleContexts(ParserRuleContext.class).forEach(child -> collect(child, found));
    }
  }

  /** Gives better messages than the parser would, and keeps its recursion within the stack. */
  private static void checkParentheses(List<Token> tokens) {
    Deque<Token> open = new ArrayDeque<>();
    for (Token token : tokens) {
      Span span = SqlLexer.span(token);
      String text = token.getText();
      switch (token.getType()) {
        case SqlLexer.OPEN -> {
          open.push(token);
          if (open.size() > MOST_NESTING) {
            throw new SqlMistake("Parentheses nest more than " + MOST_NESTING + " deep.", span);
          }
        }
        case SqlLexer.CLOSE -> {
          if (open.poll() == null) {
            throw new SqlMistake("This ) has no ( before it.", span);
          }
        }
        case SqlLexer.STRING, SqlLexer.QUOTED_NAME -> {
          char quote = text.charAt(0);
          if ((quote == '\'' || quote == '"')
              && text.chars().filter(c -> c == quote).count() % 2 == 1) {
            throw new SqlMistake("This " + quote + " is never closed.", span);
          }
        }
        case SqlLexer.SEMICOLON, Token.EOF -> {
          if (!open.isEmpty()) {
            throw new SqlMistake("This ( is never closed.", SqlLexer.span(open.element()));
          }
        }
        default -> {}
      }
    }
  }
}
