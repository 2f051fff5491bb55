package dev.tarn.app.ide.grid;

import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.problem.Cancellation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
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

  record Loaded(Rows rows, Optional<RowRequest.Sort> sort) implements Content {}

  private record Timed(Rows rows, Duration took) {}

  private final Latest fetching;
  private final ReadOnlyObjectWrapper<Content> content = new ReadOnlyObjectWrapper<>(new Hint(""));
  private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
  private final ReadOnlyStringWrapper status = new ReadOnlyStringWrapper("");
  private @Nullable BiFunction<RowRequest, Cancellation, Rows> source;
  private int firstRows = FIRST_ROWS;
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
    source = next;
    firstRows = Math.clamp(FIRST_CELLS / Math.max(1, columns.size()), FEWEST_ROWS, FIRST_ROWS);
    fetch(
        new RowRequest(
            firstRows,
            request.sort().filter(sort -> Column.find(columns, sort.column()).isPresent())));
  }

  void clear(String hint) {
    source = null;
    request = RowRequest.first(FIRST_ROWS);
    end(new Hint(hint), "");
  }

  /** Goes from unsorted to ascending to descending and back. */
  void sortBy(String column) {
    Optional<RowRequest.Sort> now = request.sort().filter(sort -> sort.column().equals(column));
    Optional<RowRequest.Sort> next =
        now.filter(RowRequest.Sort::descending).isPresent()
            ? Optional.empty()
            : Optional.of(new RowRequest.Sort(column, now.isPresent()));
    fetch(new RowRequest(firstRows, next));
  }

  void loadMore() {
    if (!busy.get() && content.get() instanceof Loaded(Rows rows, var sort) && canGrow(rows)) {
      fetch(new RowRequest(Math.min(most(rows), rows.values().size() * GROWTH), sort));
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
    BiFunction<RowRequest, Cancellation, Rows> from = source;
    if (from == null) {
      return;
    }
    request = next;
    busy.set(true);
    fetching.start(
        Duration.ZERO,
        cancellation -> {
          long start = System.nanoTime();
          Rows rows = from.apply(next, cancellation);
          return new Timed(rows, Duration.ofNanos(System.nanoTime() - start));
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

  private static boolean canGrow(Rows rows) {
    return rows.more() && rows.values().size() < most(rows);
  }

  private static int most(Rows rows) {
    return Math.clamp(MOST_CELLS / Math.max(1, rows.columns().size()), FIRST_ROWS, MOST_ROWS);
  }

  private static String describe(Timed timed) {
    Rows rows = timed.rows();
    int count = rows.values().size();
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
