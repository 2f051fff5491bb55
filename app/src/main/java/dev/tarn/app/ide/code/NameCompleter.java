package dev.tarn.app.ide.code;

import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Completes a field that holds one name, such as a column's, or a {@code ${parameter}}.
 *
 * @param closed whether only the options are right. If not, a new name that happens to start like
 *     an option is left as it was typed.
 */
public record NameCompleter(
    Supplier<List<Suggestion>> options, Supplier<Map<String, Value.Scalar>> params, boolean closed)
    implements Completer {
  private static final Pattern OPEN_PARAMETER = Pattern.compile("\\$(?:\\{([^}$]*))?$");

  @Override
  public Completion complete(String text, int caret, boolean asked) {
    Matcher parameter = OPEN_PARAMETER.matcher(text).region(0, caret);
    if (parameter.find()) {
      List<Suggestion> names = new ArrayList<>();
      params
          .get()
          .forEach((name, value) -> names.add(Suggestion.of("${" + name + "}", value.text())));
      int end = text.startsWith("}", caret) ? caret + 1 : caret;
      return Completion.matching(
          new Span(parameter.start(), end),
          parameter.group(),
          names,
          asked || parameter.group(1) != null);
    }
    Span all = new Span(0, text.length());
    List<Suggestion> offered = options.get();
    if (text.isEmpty() || (asked && offered.stream().anyMatch(one -> one.insert().equals(text)))) {
      return new Completion(all, offered, false);
    }
    Completion completion = Completion.matching(all, text, offered, asked);
    return closed ? completion : completion.doubtful();
  }
}
