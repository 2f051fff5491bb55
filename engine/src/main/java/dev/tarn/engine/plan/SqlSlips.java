package dev.tarn.engine.plan;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.sql.SqlToken;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The slips that people commonly make when they write SQL inside YAML. */
final class SqlSlips {
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d\\b");

  private SqlSlips() {}

  /** A sentence to add to a syntax error, with a leading space; empty if no slip explains it. */
  static String remedy(String typed, SqlMistake mistake, boolean lostQuotes, List<Input> inputs) {
    if (lostQuotes) {
      return quotesTaken(typed);
    }
    if (!mistake.getMessage().startsWith("Syntax error")
        && !mistake.getMessage().endsWith("too soon.")) {
      return "";
    }
    if (typed.contains("${")) {
      return " In SQL a parameter is $name, without braces.";
    }
    List<String> names =
        inputs.stream()
            .flatMap(
                input ->
                    Stream.concat(Stream.of(input.name()), Column.names(input.columns()).stream()))
            .toList();
    Set<String> words =
        SqlText.tokens(typed).stream()
            .map(token -> Sql.fold(token.span().of(typed)))
            .collect(Collectors.toSet());
    return names.stream()
        .filter(name -> !SqlText.spell(name).equals(name) && !typed.contains(Sql.name(name)))
        .filter(
            name ->
                name.matches("\\w+")
                    ? words.contains(Sql.fold(name))
                    : Sql.fold(typed).contains(Sql.fold(name)))
        .findFirst()
        .map(name -> " In SQL, the name " + name + " needs double quotes: " + Sql.name(name) + ".")
        .orElse("");
  }

  /**
   * A warning about SQL that is valid but probably not what was meant.
   *
   * @throws Mistake if it surely is not
   */
  static Optional<Problem> doubt(Code code, PipelineFacts facts, List<Input> inputs) {
    String typed = code.typed();
    for (SqlToken token : SqlText.tokens(typed)) {
      Matcher date = DATE.matcher(typed).region(token.span().start(), typed.length());
      if (token.kind() == SqlToken.Kind.NUMBER && date.lookingAt()) {
        throw new Mistake(
            code.place().at(new Span(date.start(), date.end())),
            "SQL reads "
                + date.group()
                + " as a subtraction. For a date, write DATE '"
                + date.group()
                + "'.");
      }
      String text = Sql.fold(token.span().of(typed));
      if (text.matches("[0-9]{4,}") && isColumn(text, inputs)) {
        return Optional.of(
            Problem.warning(
                code.place().at(token.span()),
                "SQL reads "
                    + text
                    + " as a number. For the column, write "
                    + Sql.name(text)
                    + "."));
      }
      if (token.kind() == SqlToken.Kind.STRING
          && facts.parameters().literals().keySet().stream()
              .anyMatch(
                  name -> text.contains("${" + name + "}") || text.equals("'$" + name + "'"))) {
        return Optional.of(
            Problem.warning(
                code.place().at(token.span()),
                "Inside quotes a parameter's name is only text. For its value, write $name without"
                    + " quotes or braces."));
      }
    }
    boolean lostQuotes =
        code.syntax() == SettingType.Syntax.EXPRESSION && facts.document().wasQuoted(code.place());
    return lostQuotes && (typed.matches("0\\d+") || isColumn(typed, inputs))
        ? Optional.of(Problem.warning(code.place(), quotesTaken(typed).strip()))
        : Optional.empty();
  }

  private static boolean isColumn(String name, List<Input> inputs) {
    return inputs.stream().anyMatch(input -> Column.find(input.columns(), name).isPresent());
  }

  static String quotesTaken(String text) {
    return " YAML took the quotes, so SQL sees "
        + text
        + ". For text, write \""
        + Sql.text(text)
        + "\".";
  }
}
