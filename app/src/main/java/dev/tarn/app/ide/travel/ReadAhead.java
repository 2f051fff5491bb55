package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.grid.RowsView;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.travel.TracedRows;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.IntStream;

/**
 * Makes a grid follow the slider, and once that rests, reads the snapshots on either side. Stepping
 * and playing then show rows in the same frame as their caption.
 */
final class ReadAhead {
  private static final Duration REST = Duration.ofMillis(50);

  /** Rows that take longer than this are read only when they are asked for. */
  private static final Duration CHEAP = Duration.ofMillis(150);

  private static final int KEPT = 6;
  private static final int MOST_ROWS = 500;

  /** Reads rows at a moment. Equal readers give equal rows. */
  interface Reader {
    TracedRows read(Moment moment, RowRequest request, Cancellation cancellation);
  }

  private record Question(Viewpoint at, List<String> picked, Reader reader, RowRequest request) {}

  private record Answer(Question question, TracedRows rows) {}

  private final RowsView view;
  private final Background background;
  private final Latest reading;
  private final Deque<Answer> answers = new ConcurrentLinkedDeque<>();
  private Cancellation visit = new Cancellation();

  ReadAhead(RowsView view, Background background) {
    this.view = view;
    this.background = background;
    this.reading = new Latest(background);
  }

  void show(Moment moment, Reader reader, String ifEmpty) {
    leave();
    Cancellation here = visit;
    view.follow(
        (request, cancellation) -> {
          long start = System.nanoTime();
          TracedRows rows = read(moment, reader, request, cancellation);
          if (System.nanoTime() - start < CHEAP.toNanos()) {
            background.onUi(() -> readAround(moment, reader, request, here));
          }
          return rows;
        },
        request -> {
          Optional<TracedRows> known = known(question(moment, reader, request));
          known.ifPresent(_ -> readAround(moment, reader, request, here));
          return known;
        },
        ifEmpty);
  }

  /** Cancels its work, and forgets what it has read. */
  void clear() {
    leave();
    answers.clear();
  }

  private void leave() {
    visit.cancel();
    visit = new Cancellation();
    reading.cancel();
  }

  private void readAround(Moment moment, Reader reader, RowRequest request, Cancellation here) {
    if (!here.isCancelled() && request.limit() <= MOST_ROWS) {
      reading.start(
          REST,
          cancellation ->
              IntStream.of(1, -1)
                  .mapToObj(moment::stepped)
                  .flatMap(Optional::stream)
                  .map(next -> read(next, reader, request, cancellation))
                  .toList(),
          _ -> {},
          // The failure is met again, and shown, if the user goes there.
          _ -> {});
    }
  }

  private TracedRows read(
      Moment moment, Reader reader, RowRequest request, Cancellation cancellation) {
    Question question = question(moment, reader, request);
    TracedRows rows = known(question).orElseGet(() -> reader.read(moment, request, cancellation));
    if (request.limit() <= MOST_ROWS) {
      answers.removeIf(answer -> answer.question().equals(question));
      answers.add(new Answer(question, rows));
      while (answers.size() > KEPT) {
        answers.poll();
      }
    }
    return rows;
  }

  private Optional<TracedRows> known(Question question) {
    return answers.stream()
        .filter(answer -> answer.question().equals(question))
        .map(Answer::rows)
        .findAny();
  }

  private static Question question(Moment moment, Reader reader, RowRequest request) {
    return new Question(moment.at(), moment.picked(), reader, request);
  }
}
