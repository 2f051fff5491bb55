package dev.tarn.engine.plan;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pipeline's parameters with their values. Each has the type of its default. */
final class Parameters {
  private static final Pattern REFERENCE = Pattern.compile("\\$(\\$?)\\{([^}]*)}");

  private final Map<String, Value.Scalar> values;
  private final Map<String, String> literals = new HashMap<>();

  Parameters(Map<String, Value.Scalar> defaults, Map<String, String> given) {
    values = new LinkedHashMap<>(defaults);
    given.forEach((name, text) -> values.put(name, typed(name, text, defaults)));
    values.forEach((name, value) -> literals.put(Sql.fold(name), "(" + literal(value) + ")"));
  }

  /** A SQL literal for each parameter, by folded name. */
  Map<String, String> literals() {
    return literals;
  }

  /** Replaces each {@code ${name}}; {@code $${name}} stands for that text itself. */
  String fill(String text) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    match.group(1).isEmpty() ? text(match.group(2)) : match.group().substring(1)));
  }

  private String text(String name) {
    Value.Scalar value = values.get(name);
    if (value == null) {
      throw TarnException.invalid(
          "There is no parameter "
              + name
              + ". Declare it under params."
              + Spelling.hint(name, values.keySet()));
    }
    if (value.kind() == Value.Kind.NULL) {
      throw TarnException.invalid(
          "The parameter "
              + name
              + " has no value. Give it a default, or pass --param "
              + name
              + "=VALUE.");
    }
    return value.text();
  }

  private static Value.Scalar typed(String name, String text, Map<String, Value.Scalar> defaults) {
    Value.Scalar fallback = defaults.get(name);
    if (fallback == null) {
      throw TarnException.invalid(
          "The pipeline has no parameter " + name + "." + Spelling.hint(name, defaults.keySet()));
    }
    boolean wantsNumber = fallback.kind() == Value.Kind.NUMBER && isNumber(fallback.text());
    boolean wantsFlag = fallback.kind() == Value.Kind.FLAG;
    if ((wantsNumber && !isNumber(text))
        || (wantsFlag && !Set.of("true", "false").contains(Sql.fold(text)))) {
      throw TarnException.invalid(
          "The parameter "
              + name
              + " must be "
              + (wantsFlag ? "true or false" : "a plain number")
              + " like its default, "
              + fallback.text()
              + ", not \""
              + text
              + "\". To make it text, put quotes around the default.");
    }
    return new Value.Scalar(text, wantsNumber || wantsFlag ? fallback.kind() : Value.Kind.TEXT);
  }

  private static String literal(Value.Scalar value) {
    return switch (value.kind()) {
      case NULL -> "NULL";
      case FLAG -> String.valueOf(Boolean.parseBoolean(value.text()));
      case NUMBER -> isNumber(value.text()) ? value.text() : Sql.text(value.text());
      case TEXT -> Sql.text(value.text());
    };
  }

  /**
   * YAML also takes 09001 and 0x1F for numbers; as parameters they are text, and keep their digits.
   */
  private static boolean isNumber(String text) {
    return text.matches("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][+-]?[0-9]+)?");
  }
}
