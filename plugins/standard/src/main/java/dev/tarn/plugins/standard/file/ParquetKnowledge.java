package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.time.EventTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The columns of watched Parquet files, matched by name and as wide as any file has them. */
record ParquetKnowledge(List<Column> columns, EventTime time) implements Knowledge {
  private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);

  /** Its form is part of the stored format. */
  private record Kept(List<String> names, List<String> types) {}

  /** Whether a file has its footer, which is written last. */
  static boolean isWhole(InputFile file) {
    return file.size() > 2L * MAGIC.length
        && Arrays.equals(MAGIC, file.bytes(file.size() - MAGIC.length, MAGIC.length));
  }

  @Override
  public boolean isFromRows() {
    return !columns.isEmpty();
  }

  @Override
  public Object kept() {
    return new Kept(
        Column.names(columns), columns.stream().map(column -> column.type().sql()).toList());
  }

  @Override
  public Knowledge recall(String text) {
    Kept kept = Jottings.as(text, Kept.class);
    return new ParquetKnowledge(
        IntStream.range(0, kept.names().size())
            .mapToObj(i -> new Column(kept.names().get(i), DataType.parse(kept.types().get(i))))
            .toList(),
        time);
  }

  @Override
  public Knowledge sampling(List<InputFile> files, boolean isHasty, Session session) {
    ParquetKnowledge known = this;
    for (InputFile file : files) {
      try {
        known = isWhole(file) ? known.seeing(file, session) : known;
      } catch (TarnException e) {
        session.cancellation().check();
        if (isHasty && !known.isFromRows()) {
          throw e;
        }
      }
    }
    return known;
  }

  /** This, and what a file's columns add. */
  ParquetKnowledge seeing(InputFile file, Session session) {
    try {
      List<Column> own = session.describe("FROM " + ParquetSource.scan(List.of(file)));
      if (own.equals(columns)) {
        return this;
      }
      own.forEach(column -> refuseRounding(file, column));
      return new ParquetKnowledge(
          columns.isEmpty() ? own : session.describe(widened(Sql.noRows(own))), time);
    } catch (QueryException e) {
      throw unreadable(file, e);
    }
  }

  static TarnException unreadable(InputFile file, QueryException failure) {
    return TarnException.failed(
        "Cannot read %s as Parquet: %s".formatted(file.name(), failure.getMessage()), failure);
  }

  /** A query's rows, with every column that is known. */
  String widened(String query) {
    return "(%s) UNION ALL BY NAME (%s)".formatted(Sql.noRows(columns), query);
  }

  private void refuseRounding(InputFile file, Column column) {
    for (Column known : columns) {
      if (Sql.fold(known.name()).equals(Sql.fold(column.name()))
          && known.type().isNumber()
          && column.type().isNumber()
          && floats(known) != floats(column)) {
        throw TarnException.failed(
            ("Column %s is %s in %s but was %s before, so digits could be lost. Mend the file, or"
                    + " watch such files with another node.")
                .formatted(
                    column.name(), column.type().label(), file.name(), known.type().label()));
      }
    }
  }

  private static boolean floats(Column column) {
    return column.type() == DataType.Simple.FLOAT || column.type() == DataType.Simple.DOUBLE;
  }

  @Override
  public Harvester open(Harvester.Job job) {
    return new ParquetHarvester(this, job);
  }
}
