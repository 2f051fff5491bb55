package dev.tarn.app.ide.console;

import dev.tarn.app.ide.task.Background;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.query.KeptResult;
import dev.tarn.engine.query.Result;
import dev.tarn.engine.query.Script;
import dev.tarn.engine.query.ScriptCheck.Mistake;
import dev.tarn.engine.sql.Statement;
import dev.tarn.engine.workspace.Workspace;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Runs a script off the UI thread, and notes what becomes of each statement. */
final class ScriptRun implements Script.Output {
  /** Each result takes memory, so of a long script only the last ones are kept. */
  static final int MOST_RESULTS = 20;

  private final String script;
  private final DoubleConsumer progress;
  private final Consumer<StreamTail.Seen> growth;
  private final List<StatementOutcome> outcomes = new ArrayList<>();
  private final Deque<Integer> withRows = new ArrayDeque<>();
  private final List<Integer> uncommitted = new ArrayList<>();
  private @Nullable Statement current;
  private @Nullable StreamTail tail;
  private boolean inTransaction;
  private long startedNanos = System.nanoTime();

  /**
   * How a run ended.
   *
   * @param mistake what stopped it, with places in the script that was run
   */
  record Report(List<StatementOutcome> outcomes, Optional<Mistake> mistake) {
    boolean succeeded() {
      return outcomes.getLast().state() == StatementOutcome.State.DONE;
    }
  }

  private ScriptRun(String script, DoubleConsumer progress, Consumer<StreamTail.Seen> growth) {
    this.growth = growth;
    this.script = script;
    this.progress = progress;
  }

  /**
   * A failure or a cancellation is the report's last outcome. {@code growth} sees a stream grow.
   */
  static Report of(
      Workspace workspace,
      String script,
      Cancellation cancellation,
      DoubleConsumer progress,
      Consumer<StreamTail.Seen> growth) {
    ScriptRun run = new ScriptRun(script, progress, growth);
    try {
      workspace.sql(script, run, cancellation);
      return new Report(run.outcomes, Optional.empty());
    } catch (TarnException e) {
      return run.stoppedBy(e);
    } catch (RuntimeException e) {
      return run.stoppedBy(Background.unexpected(e));
    }
  }

  @Override
  public void begin(Statement statement) {
    current = statement;
    tail = null;
    startedNanos = System.nanoTime();
    inTransaction |= statement instanceof Statement.Begin;
    if (!outcomes.isEmpty()) {
      progress.accept((double) statement.span().start() / script.length());
    }
  }

  @Override
  public void accept(Result result, boolean isLast) {
    KeptResult rows = result.keep();
    withRows.add(outcomes.size());
    succeed("Returned " + rows.size() + ".", Optional.of(rows));
    if (withRows.size() > MOST_RESULTS) {
      int oldest = withRows.remove();
      outcomes.get(oldest).rows().ifPresent(KeptResult::close);
      outcomes.set(oldest, outcomes.get(oldest).withoutRows());
    }
  }

  @Override
  public void grow(Result more, long count) {
    if (tail == null) {
      tail = new StreamTail(more.columns());
    }
    growth.accept(tail.add(more, count));
  }

  @Override
  public boolean wantsWithdrawals() {
    return true;
  }

  @Override
  public void tell(String message) {
    succeed(message, Optional.empty());
  }

  private void succeed(String message, Optional<KeptResult> rows) {
    if (current instanceof Statement.End end) {
      endTransaction(end.commits());
    } else if (inTransaction
        && !(current instanceof Statement.Query || current instanceof Statement.Begin)) {
      uncommitted.add(outcomes.size());
    }
    add(StatementOutcome.State.DONE, message, rows);
  }

  private Report stoppedBy(TarnException failure) {
    endTransaction(false);
    boolean cancelled = failure.kind() == TarnException.Kind.CANCELLED;
    if (cancelled && tail != null) {
      add(StatementOutcome.State.DONE, "The stream was stopped.", Optional.empty());
      return new Report(outcomes, Optional.empty());
    }
    Optional<Mistake> mistake =
        failure instanceof Script.Failure located && !cancelled
            ? Optional.of(new Mistake(span(), located.span(), failure.getMessage()))
            : Optional.empty();
    add(
        cancelled ? StatementOutcome.State.CANCELLED : StatementOutcome.State.FAILED,
        failure.getMessage(),
        Optional.empty());
    return new Report(outcomes, mistake);
  }

  private void endTransaction(boolean committed) {
    if (!committed) {
      uncommitted.forEach(index -> outcomes.set(index, outcomes.get(index).undone()));
    }
    uncommitted.clear();
    inTransaction = false;
  }

  private void add(StatementOutcome.State state, String message, Optional<KeptResult> rows) {
    Duration took = Duration.ofNanos(System.nanoTime() - startedNanos);
    outcomes.add(new StatementOutcome(span().of(script), state, message, took, rows));
  }

  private Span span() {
    return current == null ? new Span(0, script.length()) : current.span();
  }
}
