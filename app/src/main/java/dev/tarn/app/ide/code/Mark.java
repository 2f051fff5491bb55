package dev.tarn.app.ide.code;

import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.ScriptText;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.sql.SqlToken;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A stretch of text and how it is drawn. */
record Mark(Span span, Look look) {
  private static final Pattern PARAMETER_USE = Pattern.compile("\\$\\{[^}$\n]*+}");

  /** Each is a style class, in lower case. Several can lie on one character. */
  enum Look {
    KEYWORD,
    FUNCTION,
    STRING,
    NUMBER,
    PARAMETER,
    COMMENT,
    KEY,
    NODE,
    ERROR,
    WARNING
  }

  static Mark of(Problem problem, Span span) {
    return new Mark(span, problem.isError() ? Look.ERROR : Look.WARNING);
  }

  static List<Mark> inSql(String sql) {
    List<Mark> marks = new ArrayList<>();
    for (SqlToken token : SqlText.tokens(sql)) {
      Look look =
          switch (token.kind()) {
            case KEYWORD -> Look.KEYWORD;
            case NAME -> sql.startsWith("(", token.span().end()) ? Look.FUNCTION : null;
            case STRING -> Look.STRING;
            case NUMBER -> Look.NUMBER;
            case PARAMETER -> Look.PARAMETER;
            case COMMENT -> Look.COMMENT;
            case QUOTED_NAME, SYMBOL -> null;
          };
      if (look != null) {
        marks.add(new Mark(token.span(), look));
      }
    }
    return marks;
  }

  /** As {@link #inSql}, and the words of the statements that are not queries. */
  static List<Mark> inScript(String text) {
    List<Mark> marks = inSql(text);
    ScriptText script = new ScriptText(text);
    for (ScriptText.Part part : script.parts()) {
      Set<String> own = StatementWords.of(script.verb(part));
      for (SqlToken word : part.words()) {
        Span span = word.span();
        boolean isInPath =
            text.startsWith(".", span.end()) || text.startsWith(".", span.start() - 1);
        if (word.kind() == SqlToken.Kind.NAME && !isInPath && own.contains(script.folded(word))) {
          marks.add(new Mark(span, Look.KEYWORD));
        }
      }
    }
    return marks;
  }

  /** The uses of {@code ${parameter}} in text that is not SQL. */
  static List<Mark> inText(String text) {
    return PARAMETER_USE
        .matcher(text)
        .results()
        .map(use -> new Mark(new Span(use.start(), use.end()), Look.PARAMETER))
        .toList();
  }
}
