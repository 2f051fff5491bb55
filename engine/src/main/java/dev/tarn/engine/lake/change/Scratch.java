package dev.tarn.engine.lake.change;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The temporary tables of one change. DuckDB spills them to disk if they outgrow memory. */
public final class Scratch implements AutoCloseable {
  private final Session session;
  private final List<String> tables = new ArrayList<>();

  public Scratch(Session session) {
    this.session = session;
  }

  /** Tables that last until the transaction ends, since a conflict may need them again. */
  static Scratch of(PendingTable table) {
    Scratch scratch = new Scratch(table.session());
    table.atEnd(scratch::close);
    return scratch;
  }

  /** Runs a query once, and returns the name of a table that holds its rows. */
  public String keep(String query) {
    String name = "tarn_" + UUID.randomUUID().toString().replace("-", "");
    session.execute("CREATE TEMP TABLE " + name + " AS " + query);
    tables.add(name);
    return name;
  }

  /** As {@link #keep(String)}, in columns of exactly these types, which have no collation. */
  String keep(List<Column> columns, String query) {
    String name = keep(Sql.noRows(columns));
    session.execute("INSERT INTO " + name + " " + query);
    return name;
  }

  /** Whether a column of one of these tables compares text in another way than by its bytes. */
  boolean isCollated(String table) {
    return session.number(
            "SELECT count(*) FROM duckdb_tables() WHERE table_name = %s AND sql LIKE '%% COLLATE %%'"
                .formatted(Sql.text(table)))
        > 0;
  }

  @Override
  public void close() {
    try {
      tables.forEach(table -> session.execute("DROP TABLE " + table));
    } catch (TarnException stopped) {
      // A cancelled session runs nothing more, and its tables go when it is closed.
    }
  }
}
