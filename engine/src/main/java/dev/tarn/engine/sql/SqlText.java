package dev.tarn.engine.sql;

import java.util.List;
import java.util.Map;

/** What can be done with SQL from its words alone, even while it is half typed. */
public final class SqlText {
  private SqlText() {}

  public static List<SqlToken> tokens(String sql) {
    throw new UnsupportedOperationException();
  }

  /** A name as a person would type it: bare where that works, else quoted. */
  public static String spell(String name) {
    throw new UnsupportedOperationException();
  }

  /** Renames relations (old name to new) where they are read from or qualify a column. */
  public static String renameRelations(String sql, Map<String, String> names) {
    throw new UnsupportedOperationException();
  }
}
