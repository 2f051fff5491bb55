package dev.tarn.engine.stream.pattern;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A sequence of rows to look for. SQL in it names the columns of the row at hand as they are, those
 * of a step's row as {@code step.column}, and those of the last row taken as {@code
 * previous.column}.
 *
 * @param terms the first of which takes a row; none that is {@code NEXT} follows one that is {@code
 *     NOT}
 * @param within the most microseconds from a match's first row to its last
 * @param overlaps whether a match may start before the last row of the one before it
 * @param compute the expression for each output column, for which the row at hand is the last
 */
public record PatternSettings(
    List<String> by, List<Term> terms, long within, boolean overlaps, Map<String, String> compute) {

  /** Which row a step asks for. */
  public enum Kind {
    /** The first later row that meets the condition. */
    WHEN,
    /** The very next row, which must meet it. */
    NEXT,
    /** None may meet it before the next step's row or, after the last of those, the time limit. */
    NOT
  }

  /**
   * One step of a sequence.
   *
   * @param name stands for the last of its rows, and with {@code _1}, {@code _2} and so on for each
   */
  public record Term(Kind kind, Optional<String> name, String condition, int times) {}

  /** Whether only the time limit can complete a match. */
  boolean endsWithAbsence() {
    return terms.getLast().kind() == Kind.NOT;
  }
}
