package dev.tarn.plugins.standard.file;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.stream.time.EventTime;
import dev.tarn.engine.stream.time.TimedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes rows from watched Parquet files, from one of them in a step. */
final class ParquetHarvester implements Harvester {
  private final Job job;
  private final Session session;
  private ParquetKnowledge knowledge;
  private @Nullable InputFile open;
  private long rows;
  private @Nullable Map<String, Flow> taken;

  ParquetHarvester(ParquetKnowledge knowledge, Job job) {
    this.knowledge = knowledge;
    this.job = job;
    this.session = job.bench().session();
  }

  @Override
  public boolean isFull(int most) {
    return taken != null;
  }

  @Override
  public Progress take(Errand errand, long now, int most) {
    InputFile file = errand.file();
    if (!file.equals(open) && !ParquetKnowledge.isWhole(file)) {
      return new Progress(errand.mark(), Stop.HALF_WRITTEN);
    }
    try {
      if (!file.equals(open)) {
        enter(file);
      }
      long first = errand.mark().passed();
      long count = Math.min(most, rows - first);
      if (count > 0) {
        taken = read(file, first, count, now);
      }
      errand.trail().readTo(file.size());
      return new Progress(
          Mark.at(errand.trail(), first + count, 0, 0),
          first + count < rows ? Stop.FULL : Stop.END);
    } catch (QueryException e) {
      throw ParquetKnowledge.unreadable(file, e);
    }
  }

  private void enter(InputFile file) {
    ParquetKnowledge better = knowledge.seeing(file, session);
    if (!better.equals(knowledge)) {
      job.learner().accept(better);
      knowledge = better;
    }
    rows = ParquetSource.rows(List.of(file), session);
    open = file;
  }

  private Map<String, Flow> read(InputFile file, long first, long count, long now) {
    List<Column> columns = job.columns();
    Optional<Column> times = knowledge.time().among(columns);
    String query =
        "FROM %s WHERE file_row_number BETWEEN %s AND %s"
            .formatted(ParquetSource.scan(List.of(file)), first, first + count - 1);
    TimedRows.Sorted sorted =
        new TimedRows(knowledge.time(), columns, times)
            .take(job.bench(), job.watermarker(), now, knowledge.widened(query), "1");
    List<Reject> rejects = new ArrayList<>();
    if (sorted.timeless().isPresent()) {
      session.forEach(
          "SELECT %s, to_json(struct_pack(%s))::VARCHAR FROM (%s) ORDER BY 1"
              .formatted(Carried.PLACE, Sql.names(Column.names(columns)), sorted.timeless().get()),
          row ->
              rejects.add(
                  job.tolerate(
                      new Reject(
                          file.name(),
                          first + row.getLong(1) + 1,
                          times.orElseThrow().name(),
                          null,
                          EventTime.MISSING,
                          row.getString(2)))));
    }
    return job.flows(sorted.flow(), rejects, now);
  }

  @Override
  public Map<String, Flow> endStep(long now) {
    Map<String, Flow> flows = taken == null ? job.flows(job.noRows(now), List.of(), now) : taken;
    taken = null;
    return flows;
  }
}
