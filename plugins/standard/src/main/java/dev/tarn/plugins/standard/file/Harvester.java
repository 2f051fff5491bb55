package dev.tarn.plugins.standard.file;

import dev.tarn.engine.compute.BatchTable;
import dev.tarn.engine.compute.ColumnBatch;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.stream.time.Watermarker;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Takes rows from watched files of one format, a step's worth at a time. */
interface Harvester extends AutoCloseable {
  /** Why no more was taken from a file. */
  enum Stop {
    /** The step has enough. */
    FULL,
    END,
    /** The rest is not a whole row yet. */
    MID_LINE,
    /** The file can be read only once it is whole, and is not. */
    HALF_WRITTEN
  }

  /**
   * A file to read on from its mark.
   *
   * @param trail stands at the mark, and is to be taken along
   * @param isComplete whether to take it that nobody is writing it
   */
  record Errand(InputFile file, Mark mark, Trail trail, boolean isComplete) {}

  /**
   * What a harvester works with in one run.
   *
   * @param columns those that were planned, which are the knowledge's once that comes from rows
   * @param keepsGoing whether something takes the rejects
   * @param learner is told what later rows add, and throws unless the columns stay as they are
   */
  record Job(
      Workbench bench,
      List<Column> columns,
      Watermarker watermarker,
      boolean keepsGoing,
      Consumer<Knowledge> learner) {
    /** Lets a bad row pass, or stops the run for it. */
    Reject tolerate(Reject reject) {
      if (!keepsGoing) {
        throw reject.failure();
      }
      return reject;
    }

    /** Ends a step that has no good rows. */
    Flow noRows(long now) {
      return Flow.empty(columns, watermarker.endStep(now, 0));
    }

    /** A step's flows. Rejects happen as they arrive. */
    Map<String, Flow> flows(Flow rows, List<Reject> rejects, long now) {
      Watermarks moves =
          Watermarks.afterRows(rows.watermarks().start(), rows.watermarks().end(), rejects.size());
      return Map.of(
          NodeType.MAIN,
          rows,
          ReadFile.REJECTS,
          rejects.isEmpty()
              ? Flow.empty(Reject.COLUMNS, moves)
              : Flow.atRest(query(rejects, now), rejects.size(), moves));
    }

    private String query(List<Reject> rejects, long now) {
      ColumnBatch batch = new ColumnBatch(Reject.COLUMNS.size());
      rejects.forEach(reject -> reject.addTo(batch));
      BatchTable table = new BatchTable(bench.session(), Reject.COLUMNS);
      bench.atEndOfStep(table::close);
      table.add(batch, 0, batch.rows());
      return "SELECT %s, %s FROM %s"
          .formatted(
              Sql.names(Column.names(Reject.COLUMNS)),
              Carried.of(BatchTable.ROW, Long.toString(now), "1"),
              table.sql());
    }
  }

  /** Where an errand ended. */
  record Progress(Mark mark, Stop stop) {}

  /** Whether the step can take no more. Rejects count among its {@code most} rows. */
  boolean isFull(int most);

  /** Adds a file's next rows to the step, which is at the processing time {@code now}. */
  Progress take(Errand errand, long now, int most);

  /** The step's rows, and its rejects. */
  Map<String, Flow> endStep(long now);

  @Override
  default void close() {}
}
