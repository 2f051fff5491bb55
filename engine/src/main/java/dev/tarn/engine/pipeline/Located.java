package dev.tarn.engine.pipeline;

import dev.tarn.engine.problem.Span;
import java.util.List;
import java.util.Optional;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/**
 * The part of a node's text that a path leads to.
 *
 * @param label its key, or the part itself if it is a list's item
 * @param exact false if the path goes on to something that the text lacks
 */
record Located(Yaml label, Yaml content, boolean exact) {
  static Located in(Yaml.Entry node, List<String> path) {
    Located found = new Located(node.key(), node.content(), true);
    for (String step : path) {
      Optional<Located> child = found.child(step);
      if (child.isEmpty()) {
        return new Located(found.label, found.content, false);
      }
      found = child.get();
    }
    return found;
  }

  private Optional<Located> child(String step) {
    return switch (content.resolved()) {
      case Yaml.Sequence list ->
          Optional.of(step)
              .filter(index -> index.matches("[0-9]{1,9}"))
              .map(Integer::parseInt)
              .filter(index -> index < list.items().size())
              .map(index -> new Located(list.items().get(index), list.items().get(index), true));
      case Yaml.Mapping map ->
          map.member(step).map(entry -> new Located(entry.key(), entry.content(), true));
      // A single value stands for a list of one.
      case Yaml.Scalar _, Yaml.Alias _ -> step.equals("0") ? Optional.of(this) : Optional.empty();
    };
  }

  boolean isSingleQuoted() {
    return exact
        && content.resolved() instanceof Yaml.Scalar scalar
        && scalar.style() == ScalarStyle.SINGLE_QUOTED;
  }

  /** The characters {@code within} a single value; else the value with its key. */
  Span span(String text, Optional<Span> within) {
    if (exact && within.isPresent() && content.resolved() instanceof Yaml.Scalar scalar) {
      int start = index(text, scalar, within.get().start());
      int last = index(text, scalar, within.get().end() - 1);
      boolean isEmpty = within.get().end() <= within.get().start();
      return new Span(start, isEmpty ? start : Math.min(last + 1, scalar.span().end()));
    }
    return new Span(label.span().start(), content.span().end());
  }

  /** Where a character of a scalar's value is spelt, past quotes, escapes and indentation. */
  private static int index(String text, Yaml.Scalar scalar, int offset) {
    String value = scalar.value().text();
    boolean escapes = scalar.style() == ScalarStyle.DOUBLE_QUOTED;
    boolean doubles = scalar.style() == ScalarStyle.SINGLE_QUOTED;
    int end = scalar.span().end();
    int at = scalar.body() + (escapes || doubles ? 1 : 0);
    for (int i = 0; i < value.length() && at < end; i++) {
      char wanted = value.charAt(i);
      while (at < end
          && !Character.isWhitespace(wanted)
          && Character.isWhitespace(text.charAt(at))) {
        at++;
      }
      if (i >= offset || at == end) {
        break;
      }
      if (escapes && text.charAt(at) == '\\') {
        char kind = text.charAt(at + 1);
        at += kind == 'x' ? 4 : kind == 'u' ? 6 : kind == 'U' ? 10 : 2;
        i += kind == 'U' && Character.isHighSurrogate(wanted) ? 1 : 0;
      } else if (doubles && wanted == '\'') {
        at += 2;
      } else if (Character.isWhitespace(wanted) == Character.isWhitespace(text.charAt(at))) {
        at++;
      }
    }
    return Math.min(at, end);
  }
}
