package dev.tarn.app.ide.grid;

import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.travel.TracedRows;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/** Fetches rows from a source, in the order and number that the user asks for. */
final class RowsModel {
  private static final int FIRST_ROWS = 1_000;
  private static final int FEWEST_ROWS = 100;
  private static final int FIRST_CELLS = 100_000;
  private static final int MOST_ROWS = 100_000;
  private static final int MOST_CELLS = 2_000_000;
  private static final int GROWTH = 4;

  /** What there is to show. */
  sealed interface Content {}

  /** No rows, and what to do about it. The text is empty while the first rows are on their way. */
  record Hint(String text) implements Content {}

  record Failure(String message) implements Content {}

  /** The same columns as before, whose rows are on their way. */
  record Waiting() implements Content {}

  record Loaded(TracedRows traced, Optional<RowRequest.Sort> sort) implements Content {
    Rows rows() {
      return traced.plain();
    }
  }

  private record Timed(TracedRows rows, Duration took) {}

  private final Latest fetching;

  /**
   * Reading metadata cannot be interrupted, so a fast drag would pile up work that nobody wants.
   */
  private final Semaphore turns = new Semaphore(2);

  private final ReadOnlyObjectWrapper<Content> content = new ReadOnlyObjectWrapper<>(new Hint(""));
  private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
  private final ReadOnlyStringWrapper status = new ReadOnlyStringWrapper("");
  private @Nullable BiFunction<RowRequest, Cancellation, TracedRows> source;
  private int firstRows = FIRST_ROWS;
  private boolean sortable = true;
  private RowRequest request = RowRequest.first(FIRST_ROWS);

  RowsModel(Background background) {
    fetching = new Latest(background);
  }

  ReadOnlyObjectProperty<Content> content() {
    return content.getReadOnlyProperty();
  }

  ReadOnlyBooleanProperty busy() {
    return busy.getReadOnlyProperty();
  }

  ReadOnlyStringProperty status() {
    return status.getReadOnlyProperty();
  }

  void show(BiFunction<RowRequest, Cancellation, Rows> next) {
    clear("");
    refresh(next, List.of());
  }

  void refresh(BiFunction<RowRequest, Cancellation, Rows> next, List<Column> columns) {
    source = next.andThen(TracedRows::of);
    firstRows = Math.clamp(FIRST_CELLS / Math.max(1, columns.size()), FEWEST_ROWS, FIRST_ROWS);
    fetch(
        new RowRequest(
            firstRows,
            request.sort().filter(sort -> Column.find(columns, sort.column()).isPresent())));
  }

  /** Goes to the rows of another moment, in the same order. Those shown so far go at once. */
  void follow(
      BiFunction<RowRequest, Cancellation, TracedRows> next,
      Function<RowRequest, Optional<TracedRows>> known,
      int rows) {
    source = next;
    firstRows = rows;
    end(new Waiting(), "");
    request = new RowRequest(rows, request.sort());
    known
        .apply(request)
        .ifPresentOrElse(
            found ->
                end(new Loaded(found, request.sort()), describe(new Timed(found, Duration.ZERO))),
            () -> fetch(request));
  }

  void clear(String hint) {
    source = null;
    request = RowRequest.first(FIRST_ROWS);
    end(new Hint(hint), "");
  }

  void keepOrder() {
    sortable = false;
  }

  /** Goes from unsorted to ascending to descending and back. */
  void sortBy(String column) {
    if (!sortable) {
      return;
    }
    Optional<RowRequest.Sort> now = request.sort().filter(sort -> sort.column().equals(column));
    Optional<RowRequest.Sort> next =
        now.filter(RowRequest.Sort::descending).isPresent()
            ? Optional.empty()
            : Optional.of(new RowRequest.Sort(column, now.isPresent()));
    fetch(new RowRequest(firstRows, next));
  }

  void loadMore() {
    if (!busy.get()
        && content.get() instanceof Loaded(TracedRows rows, var sort)
        && canGrow(rows)) {
      fetch(new RowRequest(Math.min(most(rows), rows.rows().size() * GROWTH), sort));
    }
  }

  /** Gives up the rows that are on their way. */
  void stop() {
    end(new Failure("Stopped before the rows came."), "");
  }

  /** Asks again without sorting, which may be what failed or was slow. */
  void retry() {
    content.set(new Hint(""));
    fetch(RowRequest.first(firstRows));
  }

  private void fetch(RowRequest next) {
    BiFunction<RowRequest, Cancellation, TracedRows> from = source;
    if (from == null) {
      return;
    }
    request = next;
    busy.set(true);
    fetching.start(
        Duration.ZERO,
        cancellation -> {
          turns.acquireUninterruptibly();
          try {
            cancellation.check();
            long start = System.nanoTime();
            TracedRows rows = from.apply(next, cancellation);
            return new Timed(rows, Duration.ofNanos(System.nanoTime() - start));
          } finally {
            turns.release();
          }
        },
        timed -> end(new Loaded(timed.rows(), next.sort()), describe(timed)),
        failure -> end(new Failure(failure.getMessage()), ""));
  }

  private void end(Content outcome, String text) {
    fetching.cancel();
    busy.set(false);
    status.set(text);
    content.set(outcome);
  }

  private static boolean canGrow(TracedRows rows) {
    return rows.more() && rows.rows().size() < most(rows);
  }

  private static int most(TracedRows rows) {
    return Math.clamp(MOST_CELLS / Math.max(1, rows.columns().size()), FIRST_ROWS, MOST_ROWS);
  }

  private static String describe(Timed timed) {
    TracedRows rows = timed.rows();
    int count = rows.rows().size();
    String amount = Counts.of(count, "row");
    if (rows.more()) {
      amount =
          canGrow(rows)
              ? Counts.grouped(count) + "+ rows"
              : "First " + amount + ", the most shown here";
    }
    return amount + " · " + Counts.time(timed.took());
  }
}
