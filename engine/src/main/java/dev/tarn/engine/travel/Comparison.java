package dev.tarn.engine.travel;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.history.RowDiff;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.query.Result;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.RowKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** How the rows of two versions of a table differ. Each way of reading it runs a query. */
public final class Comparison {
  private final RowDiff diff;
  private final Sessions sessions;
  private final String type;

  Comparison(RowDiff diff, Sessions sessions) {
    this.diff = diff;
    this.sessions = sessions;
    this.type = Sql.name(diff.columns().getLast().name());
  }

  /** What rows are paired by. */
  public RowKey key() {
    return diff.key();
  }

  public List<Column> columns() {
    return diff.values();
  }

  /** The first changes, in the order of their keys unless another is asked for. */
  public TracedRows first(RowRequest request, Cancellation cancellation) {
    List<TracedRow> rows = new ArrayList<>();
    // An update takes two rows.
    String query = ordered(request.sort()) + " LIMIT " + 2 * (request.limit() + 1L);
    sessions.run(
        cancellation,
        session -> Result.small(session, diff.columns(), query).forEachText(updates(rows::add)));
    return TracedRows.first(columns(), rows, request.limit());
  }

  /** Streams all changes in the order of their keys. */
  public void forEach(Consumer<TracedRow> visitor, Cancellation cancellation) {
    read(result -> result.forEachText(updates(visitor)), cancellation);
  }

  /** Hands over all changes as a change log, in which an update takes two rows. */
  public void read(Consumer<Result> reader, Cancellation cancellation) {
    sessions.run(
        cancellation,
        session -> reader.accept(new Result(session, diff.columns(), ordered(Optional.empty()))));
  }

  public Tally tally(Cancellation cancellation) {
    String query =
        "SELECT %s, count(*) FROM (%s) GROUP BY ALL".formatted(type, diff.sql(RowFilter.ANY));
    Tally tally = Tally.NONE;
    for (Map.Entry<String, Long> count :
        sessions.get(
            cancellation,
            session -> session.list(query, row -> Map.entry(row.getString(1), row.getLong(2))))) {
      tally = tally.plus(Updates.fate(count.getKey()), count.getValue());
    }
    return tally;
  }

  private Updates updates(Consumer<TracedRow> visitor) {
    return new Updates(columns().size(), diff.columns().size() - 1, visitor);
  }

  private String ordered(Optional<RowRequest.Sort> sort) {
    return "FROM (%s) ORDER BY %s%s"
        .formatted(
            diff.sql(RowFilter.ANY),
            sort.filter(by -> Column.find(columns(), by.column()).isPresent())
                .map(this::term)
                .orElse(""),
            Updates.order(key(), columns(), type));
  }

  /** Both rows of an update sort by its new value. */
  private String term(RowRequest.Sort sort) {
    String column = Sql.name(sort.column());
    String value =
        key().columns().isEmpty()
            ? column
            : "CASE WHEN %1$s = 'UPDATE_BEFORE' THEN first_value(%2$s) OVER (PARTITION BY %3$s ORDER BY %1$s) ELSE %2$s END"
                .formatted(type, column, Sql.names(key().columns()));
    return value + (sort.descending() ? " DESC" : "") + " NULLS LAST, ";
  }
}
