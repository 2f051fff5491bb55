package dev.tarn.app.ide.console;

import dev.tarn.engine.query.KeptResult;
import java.time.Duration;
import java.util.Optional;

/**
 * What became of one statement of a run.
 *
 * @param rows its result, until that is freed
 */
record StatementOutcome(
    String sql, State state, String message, Duration took, Optional<KeptResult> rows) {

  enum State {
    DONE,
    /** It ran in a transaction that was not committed. */
    UNDONE,
    FAILED,
    CANCELLED
  }

  StatementOutcome undone() {
    return new StatementOutcome(sql, State.UNDONE, "Rolled back: " + message, took, rows);
  }

  StatementOutcome withoutRows() {
    return new StatementOutcome(sql, state, message, took, Optional.empty());
  }
}
