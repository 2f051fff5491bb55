package dev.tarn.engine.sql;

import dev.tarn.engine.problem.Span;
import org.antlr.v4.runtime.ParserRuleContext;

/**
 * A query or an expression within a script.
 *
 * @param offset what to add to an index of {@code sql} to get one of the script
 */
public record Fragment(String sql, int offset) {
  static Fragment of(ParserRuleContext rule) {
    Span span = Grammar.span(rule);
    return new Fragment(
        rule.getStart()
            .getInputStream()
            .getText(org.antlr.v4.runtime.misc.Interval.of(span.start(), span.end() - 1)),
        span.start());
  }

  /** Where the whole stands in the script. */
  public Span span() {
    return inScript(new Span(0, sql.length()));
  }

  /** Where a part of {@code sql} stands in the script. */
  public Span inScript(Span part) {
    return new Span(part.start() + offset, part.end() + offset);
  }
}
