package dev.tarn.engine.lake.scan;

import dev.tarn.engine.table.RowFilter;

/** Turns any state of a lake's tables into SQL, with that lake's caches. Safe to share. */
public final class Scanner {
  private final Manifests manifests = new Manifests();
  private final FileQuery query = new FileQuery();

  /** A query that holds at least the rows that pass {@code filter}, oldest first. */
  public String sql(TableState table, RowFilter filter) {
    return query.sql(table, table.files(filter, manifests));
  }
}
