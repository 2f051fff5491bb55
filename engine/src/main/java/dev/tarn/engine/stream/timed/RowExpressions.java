package dev.tarn.engine.stream.timed;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.Expression;
import java.util.List;

/** The SQL that an operator may run on whichever rows a step brings, and again later. */
public final class RowExpressions {
  private RowExpressions() {}

  /** Refuses an expression that does not follow from columns of these relations alone. */
  public static Expression parse(String sql, List<Input> relations, Session session) {
    Expression expression = Expression.parse(sql, session);
    if (!expression.isSelfContained(relations)) {
      throw TarnException.invalid(
          "%s must follow from named columns alone, with no subquery, window, collation, unnest, clock or chance. Compute that part in a node before or after this one."
              .formatted(sql.strip()));
    }
    return expression;
  }
}
