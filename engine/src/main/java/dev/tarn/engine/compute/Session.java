package dev.tarn.engine.compute;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBTableFunction;
import org.jspecify.annotations.Nullable;

/**
 * One DuckDB connection, for one thread at a time. Every method throws {@link QueryException} if
 * DuckDB refuses, and a cancelled {@link TarnException} once its work is cancelled.
 */
public final class Session implements AutoCloseable {
  private static final long INTERRUPT_EVERY_NANOS = 5_000_000;

  private final Database database;
  private final DuckDBConnection connection;
  private final Cancellation cancellation;
  private volatile @Nullable DuckDBPreparedStatement running;

  /** Makes a value of the row that a result stands on. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Takes the row that a result stands on. */
  public interface RowVisitor {
    void visit(ResultSet row) throws SQLException;
  }

  /** Registers functions with DuckDB. */
  public interface Installer {
    void install(Connection connection) throws SQLException;
  }

  private interface Work<T> {
    T on(Statement statement) throws SQLException;
  }

  Session(Database database, DuckDBConnection connection, Cancellation cancellation) {
    this.database = database;
    this.connection = connection;
    this.cancellation = cancellation;
  }

  void configure() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET errors_as_json = true");
    }
  }

  /** Has DuckDB work out the {@link #progress} of later statements. */
  public void trackProgress() {
    execute("SET enable_progress_bar = true; SET enable_progress_bar_print = false");
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  /** Another session on the same database. */
  public Session sibling(Cancellation other) {
    return database.session(other);
  }

  /** Runs a statement to its end. */
  public void execute(String sql) {
    run(
        sql,
        statement -> {
          if (statement.execute(sql)) {
            visit(statement.getResultSet(), _ -> {});
          }
          return true;
        });
  }

  /** Runs a statement that adds, changes or removes rows, and returns how many. */
  public long update(String sql) {
    return run(
        sql,
        statement -> {
          if (!statement.execute(sql)) {
            return statement.getLargeUpdateCount();
          }
          try (ResultSet count = statement.getResultSet()) {
            return count.next() ? count.getLong(1) : 0;
          }
        });
  }

  /** As {@link #forEach}, for a result that may not fit in memory. */
  public void stream(String sql, RowVisitor visitor) {
    execute("SET SESSION jdbc_stream_results = true");
    try {
      forEach(sql, visitor);
    } catch (QueryException e) {
      if (!e.getMessage().endsWith("Invalid result set")) {
        throw e;
      }
      // The driver drops the message of an error among a stream's first rows. Unstreamed, it is
      // kept.
      execute("SET SESSION jdbc_stream_results = false");
      execute(sql);
      throw e;
    } finally {
      execute("SET SESSION jdbc_stream_results = false");
    }
  }

  /** Computes a query's rows, then visits each. The visitor must not use this session. */
  public void forEach(String sql, RowVisitor visitor) {
    run(sql, statement -> visit(statement.executeQuery(sql), visitor));
  }

  /**
   * Visits a query's rows in chunks of columns, which is the quick way to read primitives. The
   * visitor must not use this session.
   *
   * @param count how many there are, since the driver takes an error among them for their end
   */
  public void chunks(String sql, long count, Consumer<DuckDBDataChunkReader> visitor) {
    long left = count;
    try (DuckDBPreparedStatement statement = connection.prepare(sql);
        DuckDBChunkedResult result = statement.query()) {
      while (result.nextChunk()) {
        cancellation.check();
        left -= result.chunk().rowCount();
        visitor.accept(result.chunk());
      }
    } catch (SQLException e) {
      throw QueryException.from(e, sql);
    }
    if (left != 0) {
      execute(sql);
      throw TarnException.failed("DuckDB gave %s of %s rows.".formatted(count - left, count));
    }
  }

  public <T> List<T> list(String sql, RowReader<T> reader) {
    List<T> values = new ArrayList<>();
    forEach(sql, row -> values.add(reader.read(row)));
    return values;
  }

  /** The number in a query's first row and column. */
  public long number(String sql) {
    return list(sql, row -> row.getLong(1)).getFirst();
  }

  /** The time that a text spells, in the session's zone unless it has an offset. */
  public Optional<Instant> time(String text) {
    return list(
            "SELECT epoch_us(t) FROM (SELECT TRY_CAST("
                + Sql.text(text)
                + " AS TIMESTAMPTZ) AS t) WHERE isfinite(t)",
            row -> Instant.EPOCH.plus(row.getLong(1), ChronoUnit.MICROS))
        .stream()
        .findFirst();
  }

  /** The columns that a query would return. It is bound but not run. */
  public List<Column> describe(String query) {
    return list(
        "DESCRIBE " + query, row -> new Column(row.getString(1), DataType.parse(row.getString(2))));
  }

  /** Runs {@code installer} unless one with this key has already run in this database. */
  public void install(String key, Installer installer) {
    try {
      database.install(key, installer, connection);
    } catch (SQLException e) {
      throw QueryException.from(e, "");
    }
  }

  /** Installs a table function that takes one text, and fills only the columns that are used. */
  public void installScan(String name, DuckDBTableFunction<?, ?, ?> scan) {
    install(
        name,
        connection -> {
          try (var function = DuckDBFunctions.tableFunction()) {
            function
                .withName(name)
                .withParameter(String.class)
                .withProjectionPushdown()
                .withFunction(scan)
                .register(connection);
          }
        });
  }

  void register(String name, org.apache.arrow.c.ArrowArrayStream stream) {
    connection.registerArrowStream(name, stream);
  }

  /** How far the running statement is, from 0 to 1, if DuckDB can tell. Any thread may ask. */
  public OptionalDouble progress() {
    DuckDBPreparedStatement statement = running;
    try {
      var progress = statement == null ? null : statement.getQueryProgress();
      return progress == null || progress.getPercentage() < 0
          ? OptionalDouble.empty()
          : OptionalDouble.of(progress.getPercentage() / 100);
    } catch (SQLException justFinished) {
      return OptionalDouble.empty();
    }
  }

  private boolean visit(ResultSet result, RowVisitor visitor) throws SQLException {
    try (result) {
      while (result.next()) {
        cancellation.check();
        visitor.visit(result);
      }
    }
    return true;
  }

  private <T> T run(String sql, Work<T> work) {
    cancellation.check();
    try (Statement plain = connection.createStatement()) {
      DuckDBPreparedStatement statement = plain.unwrap(DuckDBPreparedStatement.class);
      running = statement;
      try (var _ =
          cancellation.onCancel(() -> Thread.startVirtualThread(() -> interrupt(statement)))) {
        T result = work.on(statement);
        // An interrupted stream can look like one that ended.
        cancellation.check();
        return result;
      } finally {
        running = null;
      }
    } catch (SQLException e) {
      cancellation.check();
      throw QueryException.from(e, sql);
    }
  }

  /** Repeats, because DuckDB forgets an interrupt that comes before the statement starts. */
  private void interrupt(DuckDBPreparedStatement statement) {
    try {
      while (statement.equals(running)) {
        statement.cancel();
        LockSupport.parkNanos(INTERRUPT_EVERY_NANOS);
      }
    } catch (SQLException justFinished) {
      // Nothing is left to interrupt.
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw QueryException.from(e, "");
    }
  }
}
