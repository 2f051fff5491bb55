package dev.tarn.engine.stream.timed;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.view.Joining;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * A join that goes by event time. What it emits is final, and has the event time of its first
 * input's row, if it has one.
 */
public final class TimedJoin implements Operator {
  /** The output for the first input's late rows. */
  public static final String TOO_LATE = "too-late";

  /** The output for the second input's. */
  public static final String TOO_LATE_RIGHT = "too-late-right";

  private final Design design;
  private final BiFunction<Design, Workbench, Running> opener;

  /** What both joins are planned from. */
  record Design(Joining join, Joining.Parts parts, TimedInput left, TimedInput right) {
    /** The flows of a step, of which {@code rows} are the main output's. */
    Map<String, Flow> flows(
        Optional<Workbench.Held> rows, Watermarks moves, Side first, Side second) {
      return Map.of(
          NodeType.MAIN,
          rows.map(held -> held.flow(moves)).orElseGet(() -> Flow.empty(parts.columns(), moves)),
          TOO_LATE,
          first.admitted().late(),
          TOO_LATE_RIGHT,
          second.admitted().late());
    }
  }

  private TimedJoin(Design design, BiFunction<Design, Workbench, Running> opener) {
    this.design = design;
    this.opener = opener;
  }

  /**
   * Pairs rows that match and whose times are at most {@code micros} apart.
   *
   * @throws TarnException if that cannot be done with these inputs or this SQL
   */
  public static TimedJoin within(
      Joining join, TimedInput left, TimedInput right, long micros, Session session) {
    right.requireLasting();
    Design planned = design(join, left, right, session);
    Interval.Condition condition = Interval.Condition.of(join, session);
    return new TimedJoin(
        planned, (design, bench) -> new Interval(design, condition, micros, bench));
  }

  /**
   * Pairs each row of the first input with the version that its key had in the second at its time.
   * The condition's equalities are the key, and its other parts are asked of that version.
   *
   * @throws TarnException if that cannot be done with these inputs, this kind or this SQL
   */
  public static TimedJoin asOf(Joining join, TimedInput left, TimedInput right, Session session) {
    if (join.kind().keepsUnmatched(false)) {
      throw TarnException.invalid(
          "A join as of a time looks up rows of %s, so its kind must be inner, left, semi or anti."
              .formatted(join.left().name()));
    }
    return new TimedJoin(design(join, left, right, session), AsOf::new);
  }

  private static Design design(Joining join, TimedInput left, TimedInput right, Session session) {
    left.requireLasting();
    Stream.concat(Stream.of(join.match()), join.columns().values().stream())
        .forEach(sql -> RowExpressions.parse(sql, List.of(join.left(), join.right()), session));
    Joining.Parts parts =
        join.parts(session)
            .orElseThrow(
                () ->
                    TarnException.invalid(
                        "A join's columns are made of one pair of rows. Aggregate in the next"
                            + " node."));
    return new Design(join, parts, left, right);
  }

  @Override
  public Map<String, Output> outputs() {
    Map<String, Output> outputs = new LinkedHashMap<>();
    outputs.put(NodeType.MAIN, new Output(design.parts().columns(), Edge.APPEND_ONLY));
    outputs.put(TOO_LATE, design.left().tooLate());
    outputs.put(TOO_LATE_RIGHT, design.right().tooLate());
    return outputs;
  }

  @Override
  public Running open(Workbench bench) {
    return opener.apply(design, bench);
  }
}
