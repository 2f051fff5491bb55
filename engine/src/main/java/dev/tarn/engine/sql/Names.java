package dev.tarn.engine.sql;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.grammar.TarnSqlParser;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.Token;

/** Reads the names and strings of a statement. */
final class Names {
  private Names() {}

  static String of(TarnSqlParser.NameContext name) {
    String text = SqlText.unquote(name.getText());
    if (text.isEmpty() || text.indexOf('\0') >= 0) {
      throw new SqlMistake(
          "A name cannot be empty or hold the character U+0000.", Grammar.span(name));
    }
    return text;
  }

  static Located<String> located(TarnSqlParser.NameContext name) {
    return new Located<>(of(name), Grammar.span(name));
  }

  static List<String> of(TarnSqlParser.PathContext path) {
    return path.name().stream().map(Names::of).toList();
  }

  static String string(Token token) {
    if (token.getType() == SqlLexer.STRING && !token.getText().startsWith("'")) {
      throw new SqlMistake("Write this text between plain single quotes.", SqlLexer.span(token));
    }
    return SqlText.unquote(token.getText());
  }

  /** Reads {@code namespace.name}. */
  static Located<TableName> table(TarnSqlParser.PathContext path) {
    return new Located<>(table(of(path), path), Grammar.span(path));
  }

  /** Reads {@code namespace.name}, or {@code namespace.name.branch_NAME}. */
  static Target target(TarnSqlParser.PathContext path) {
    List<String> parts = of(path);
    Span span = Grammar.span(path);
    if (parts.size() != 3) {
      return new Target(table(parts, path), Optional.empty(), span);
    }
    String branch =
        after("branch_", parts.getLast())
            .orElseThrow(
                () ->
                    new SqlMistake(
                        "Only a table or a branch can be written: namespace.name or"
                            + " namespace.name.branch_NAME.",
                        span));
    return new Target(table(parts.subList(0, 2), path), Optional.of(branch), span);
  }

  /** What follows a prefix such as {@code branch_}, in whatever case that is typed. */
  static Optional<String> after(String prefix, String name) {
    return Sql.fold(name).startsWith(prefix)
        ? Optional.of(name.substring(prefix.length()))
        : Optional.empty();
  }

  private static TableName table(List<String> parts, TarnSqlParser.PathContext path) {
    try {
      return TableName.parse(String.join(".", parts));
    } catch (TarnException e) {
      throw new SqlMistake(e.getMessage(), Grammar.span(path));
    }
  }
}
