package dev.tarn.plugins.standard.file;

import dev.tarn.engine.compute.BatchTable;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.time.Watermarker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes rows from watched CSV or JSON files, into batches that DuckDB reads where they lie. */
final class TextHarvester implements Harvester {
  /** About as many megabytes of text are in a step, and as many again are read ahead. */
  private static final int PIECES_A_STEP = 32;

  private static final int PIECES_AHEAD = PIECES_A_STEP;

  private static final int FILES_A_STEP = 2_000;

  private final Workbench bench;
  private final Job job;
  private final Watermarker watermarker;

  private final Queue<Piece> spare = new ArrayBlockingQueue<>(PIECES_A_STEP + PIECES_AHEAD + 2);
  private TextKnowledge knowledge;
  private Mould mould;
  private boolean hasLearnt;
  private @Nullable Visit visit;

  private @Nullable BatchTable rows;
  private final List<Reject> rejects = new ArrayList<>();
  private int entries;
  private int fullPieces;
  private int files;

  /** A file that is being read, and how much of its current piece has been taken. */
  private static final class Visit {
    final Errand errand;
    final Pieces pieces;
    @Nullable Piece piece;
    int entry;
    int refusal;

    Visit(Errand errand, Pieces pieces) {
      this.errand = errand;
      this.pieces = pieces;
    }
  }

  TextHarvester(TextKnowledge knowledge, Job job) {
    this.knowledge = knowledge;
    this.mould = knowledge.mould();
    this.job = job;
    this.bench = job.bench();
    this.watermarker = job.watermarker();
  }

  @Override
  public boolean isFull(int most) {
    return entries >= most || fullPieces >= PIECES_A_STEP || files >= FILES_A_STEP;
  }

  @Override
  public Progress take(Errand errand, long now, int most) {
    Visit open = visit;
    if (open == null || !goesOn(open.errand, errand)) {
      leave();
      InputFile file = errand.file();
      if (knowledge.isReadWhole(file)
          && !WholePieces.isWhole(
              knowledge.input(file), errand.isComplete(), bench.session().cancellation())) {
        return new Progress(errand.mark(), Stop.HALF_WRITTEN);
      }
      open = enter(errand);
    }
    while (true) {
      bench.session().cancellation().check();
      Piece piece = open.piece == null ? open.pieces.next() : open.piece;
      open.piece = piece;
      gather(open, piece, open.entry + Math.min(piece.entries() - open.entry, most - entries));
      Mark mark = open.pieces.pass(open.entry, errand.trail());
      if (open.entry < piece.entries()) {
        return new Progress(mark, Stop.FULL);
      }
      Piece.Next next = open.pieces.after();
      if (next == Piece.Next.SURPRISE) {
        learn(errand.file(), open.pieces.layout(), piece.strangers());
        leave();
        return new Progress(mark, Stop.FULL);
      }
      bench.atEndOfStep(() -> spare.offer(piece));
      open.piece = null;
      open.entry = 0;
      open.refusal = 0;
      if (next != Piece.Next.MORE) {
        files++;
        fullPieces += piece.entries() > 1 << 10 ? 1 : 0;
        leave();
        return new Progress(mark, next == Piece.Next.END ? Stop.END : Stop.MID_LINE);
      }
      fullPieces++;
      if (isFull(most)) {
        return new Progress(mark, Stop.FULL);
      }
    }
  }

  private static boolean goesOn(Errand before, Errand errand) {
    return before.file().equals(errand.file())
        && before.trail().equals(errand.trail())
        && before.isComplete() == errand.isComplete();
  }

  private Visit enter(Errand errand) {
    Mould form = mould;
    Supplier<Piece> blanks =
        () ->
            Optional.ofNullable(spare.poll())
                .filter(used -> used.mould().equals(form))
                .orElseGet(() -> new Piece(form));
    TextInput input = knowledge.input(errand.file());
    visit =
        new Visit(
            errand,
            knowledge.isReadWhole(errand.file())
                ? new WholePieces(input, errand.mark(), blanks, bench.session().cancellation())
                : new LinePieces(input, errand.mark(), errand.isComplete(), blanks, PIECES_AHEAD));
    return visit;
  }

  private void leave() {
    if (visit != null) {
      visit.pieces.close();
      visit = null;
    }
  }

  /** Adds a piece's entries up to {@code end} to the step. */
  private void gather(Visit open, Piece piece, int end) {
    int from = open.entry - open.refusal;
    List<Piece.Refusal> refusals = piece.refusals();
    while (open.refusal < refusals.size() && refusals.get(open.refusal).entry() < end) {
      rejects.add(job.tolerate(refusals.get(open.refusal++).reject()));
    }
    int to = end - open.refusal;
    entries += end - open.entry;
    open.entry = end;
    if (to > from) {
      if (rows == null) {
        rows = new BatchTable(bench.session(), mould.stored());
        bench.atEndOfStep(rows::close);
      }
      rows.add(piece.batch(), from, to);
      for (int row = watermarker.followsClock() ? to : from; row < to; row++) {
        watermarker.row(0, piece.time(row));
      }
    }
  }

  /** The next step has the new mould, since all batches of one must have the same. */
  private void learn(InputFile file, Optional<CsvLayout> layout, List<Piece.Stranger> strangers) {
    TextKnowledge better = knowledge.seeing(file, layout, strangers);
    Piece.Stranger first = strangers.getFirst();
    if (!better.foresees(first.row())) {
      String cause = "No types suit both this row and those before it. Mend it, or set types.";
      throw TarnException.failed(
          Reject.ofRow(file.name(), first.row().line(), cause, first.text()).describe());
    }
    job.learner().accept(better);
    knowledge = better;
    hasLearnt = true;
  }

  @Override
  public Map<String, Flow> endStep(long now) {
    long count = rows == null ? 0 : rows.rows();
    Watermarks moves = watermarker.endStep(now, count);
    String time = watermarker.followsClock() ? Long.toString(now) : Sql.name(Mould.TIME);
    Flow main =
        rows == null
            ? Flow.empty(job.columns(), moves)
            : Flow.atRest(
                "SELECT %s, %s FROM %s"
                    .formatted(mould.select(), Carried.of(BatchTable.ROW, time, "1"), rows.sql()),
                count,
                moves);
    Map<String, Flow> flows = job.flows(main, rejects, now);
    rows = null;
    rejects.clear();
    entries = 0;
    fullPieces = 0;
    files = 0;
    mould = hasLearnt ? knowledge.mould() : mould;
    hasLearnt = false;
    return flows;
  }

  @Override
  public void close() {
    leave();
  }
}
