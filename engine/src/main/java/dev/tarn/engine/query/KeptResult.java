package dev.tarn.engine.query;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Sink;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A statement's rows, which can be read again after its script has ended, from any thread. The
 * first ones are held by DuckDB, which spills them to disk if need be. Only to get at others is the
 * query repeated, over the very snapshots that it read. The statement itself never runs again.
 */
public final class KeptResult implements AutoCloseable {
  private static final int MOST_ROWS = 100_000;
  private static final int FEWEST_ROWS = 1_000;
  private static final int MOST_CELLS = 2_000_000;
  private static final AtomicLong MADE = new AtomicLong();

  private final Session origin;
  private final List<Column> columns;
  private final String query;
  private final String searchPath;
  private final String table = Sql.name("tarn:result " + MADE.incrementAndGet());
  private final long held;
  private final boolean isWhole;

  /** Runs the query as far as is needed for the rows to hold. */
  KeptResult(Session session, List<Column> columns, String query, boolean holdsAll) {
    this.origin = session;
    this.columns = columns;
    this.query = query;
    this.searchPath =
        session
            .list("SELECT current_setting('file_search_path')", row -> row.getString(1))
            .getFirst();
    long most =
        holdsAll
            ? Integer.MAX_VALUE
            : Math.clamp(MOST_CELLS / columns.size(), FEWEST_ROWS, MOST_ROWS);
    session.execute("CREATE TABLE %s AS FROM (%s) LIMIT %s".formatted(table, query, most + 1));
    try (Session own = session.sibling(new Cancellation())) {
      long count = own.number("SELECT count(*) FROM " + table);
      this.isWhole = count <= most;
      this.held = Math.min(count, most);
    }
  }

  public List<Column> columns() {
    return columns;
  }

  /** Whether all the rows are held. */
  public boolean isWhole() {
    return isWhole;
  }

  /** Such as "12 rows" or "more than 100,000 rows". */
  public String size() {
    return (isWhole ? "" : "more than ") + Counts.of(held, "row");
  }

  public Rows first(RowRequest request, Cancellation cancellation) {
    boolean isHeld = request.sort().isEmpty() && request.limit() <= held;
    try (Session session = session(cancellation)) {
      return new Result(session, columns, source(isHeld)).first(request);
    } catch (QueryException e) {
      throw TarnException.failed(e.summary(), e);
    }
  }

  /** Gives all the rows to a sink, and returns their number. */
  public long writeTo(Sink sink, Cancellation cancellation) {
    try (Session session = session(cancellation);
        Sink.Writer writer = sink.open(session)) {
      long rows = writer.write(source(false));
      writer.publish();
      return rows;
    } catch (QueryException e) {
      throw TarnException.failed(e.summary(), e);
    }
  }

  /** Frees the rows. Readings that have begun still finish. */
  @Override
  public void close() {
    try (Session session = origin.sibling(new Cancellation())) {
      session.execute("DROP TABLE IF EXISTS " + table);
    } catch (QueryException databaseClosed) {
      // They went with it.
    }
  }

  private String source(boolean firstOnesDo) {
    return isWhole || firstOnesDo ? "SELECT * FROM " + table : query;
  }

  private Session session(Cancellation cancellation) {
    cancellation.check();
    Session session = origin.sibling(cancellation);
    try {
      session.execute("SET file_search_path = " + Sql.text(searchPath));
      return session;
    } catch (TarnException e) {
      session.close();
      throw e;
    }
  }
}
