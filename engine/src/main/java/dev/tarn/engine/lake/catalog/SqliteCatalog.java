package dev.tarn.engine.lake.catalog;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/**
 * The tables of Iceberg's JDBC catalog, in a SQLite file. Iceberg's own class is not used, since it
 * writes when it opens and commits one table at a time. No connection stays open, so the folder can
 * be copied or moved between any two calls.
 */
public final class SqliteCatalog implements Catalog {
  static final String FILE_NAME = "catalog.db";

  private static final int BUSY_MILLIS = 30_000;
  private static final String CREATE_TABLES =
      """
      CREATE TABLE IF NOT EXISTS iceberg_tables (
        catalog_name VARCHAR(255) NOT NULL,
        table_namespace VARCHAR(255) NOT NULL,
        table_name VARCHAR(255) NOT NULL,
        metadata_location VARCHAR(1000),
        previous_metadata_location VARCHAR(1000),
        iceberg_type VARCHAR(5) DEFAULT 'TABLE',
        PRIMARY KEY (catalog_name, table_namespace, table_name))
      """;
  private static final String CREATE_NAMESPACES =
      """
      CREATE TABLE IF NOT EXISTS iceberg_namespace_properties (
        catalog_name VARCHAR(255) NOT NULL,
        namespace VARCHAR(255) NOT NULL,
        property_key VARCHAR(255),
        property_value VARCHAR(1000),
        PRIMARY KEY (catalog_name, namespace, property_key))
      """;
  private static final String CREATE_REFS =
      "CREATE TABLE IF NOT EXISTS tarn_refs (name TEXT PRIMARY KEY, kind TEXT NOT NULL)";
  private static final String INSERT_NAMESPACE =
      "INSERT OR IGNORE INTO iceberg_namespace_properties VALUES ('tarn', ?, 'exists', 'true')";
  private static final String INSERT_TABLE =
      """
      INSERT INTO iceberg_tables (catalog_name, table_namespace, table_name, metadata_location)
      VALUES ('tarn', ?, ?, ?)
      """;
  private static final String UPDATE_TABLE =
      """
      UPDATE iceberg_tables
      SET previous_metadata_location = metadata_location, metadata_location = ?
      WHERE catalog_name = 'tarn' AND table_namespace = ? AND table_name = ?
      """;
  private static final String DELETE_TABLE =
      """
      DELETE FROM iceberg_tables
      WHERE catalog_name = 'tarn' AND table_namespace = ? AND table_name = ?
      """;

  private final Path file;

  public SqliteCatalog(Path lake) {
    this.file = lake.resolve(FILE_NAME);
  }

  @Override
  public Contents read() {
    if (Files.notExists(file)) {
      return new Contents(Map.of(), Map.of());
    }
    try (Connection connection = connect(false);
        Statement statement = connection.createStatement()) {
      statement.execute("BEGIN");
      return new Contents(entries(statement), refs(statement));
    } catch (SQLException e) {
      throw failure("read", e);
    }
  }

  @Override
  public boolean swap(List<Swap> swaps, List<RefSwap> refs, Map<String, String> notes) {
    if (swaps.isEmpty()) {
      // No table has made the folder of an empty lake.
      try {
        Files.createDirectories(file.getParent());
      } catch (IOException e) {
        throw TarnException.cannot("make " + file.getParent(), e);
      }
    }
    boolean committing = false;
    // Closing the connection rolls back whatever was not committed.
    try (Connection connection = connect(true);
        Statement statement = connection.createStatement()) {
      // The commit is then the zeroing of the journal's header, which takes fewer waits for the
      // disk.
      statement.execute("PRAGMA journal_mode = PERSIST");
      statement.execute("PRAGMA synchronous = FULL");
      statement.execute("BEGIN EXCLUSIVE");
      Map<TableName, Entry> current = entries(statement);
      if (current.isEmpty()) {
        statement.execute(CREATE_TABLES);
        statement.execute(CREATE_NAMESPACES);
      }
      for (Swap swap : swaps) {
        Entry entry = current.get(swap.table());
        if (!swap.expected().equals(Optional.ofNullable(entry))) {
          return false;
        }
        if (entry == null && swap.metadata().isPresent()) {
          TableName table = swap.table();
          update(connection, INSERT_NAMESPACE, table.namespace());
          update(connection, INSERT_TABLE, table.namespace(), table.name(), swap.metadata().get());
        } else if (entry != null && swap.metadata().isEmpty()) {
          update(connection, DELETE_TABLE, entry.namespace(), entry.name());
        } else if (entry != null && !swap.metadata().get().equals(entry.metadata())) {
          update(connection, UPDATE_TABLE, swap.metadata().get(), entry.namespace(), entry.name());
        }
      }
      for (RefSwap ref : refs) {
        statement.execute(CREATE_REFS);
        if (refs(statement).containsKey(ref.name()) == ref.exists()) {
          return false;
        }
        if (ref.exists()) {
          update(
              connection,
              "INSERT INTO tarn_refs VALUES (?, ?)",
              ref.name(),
              LakeRef.kind(ref.isBranch()));
        } else {
          update(connection, "DELETE FROM tarn_refs WHERE name = ?", ref.name());
        }
      }
      for (Map.Entry<String, String> note : notes.entrySet()) {
        statement.execute(
            "CREATE TABLE IF NOT EXISTS tarn_notes (name TEXT PRIMARY KEY, text TEXT NOT NULL)");
        update(
            connection,
            "INSERT OR REPLACE INTO tarn_notes VALUES (?, ?)",
            note.getKey(),
            note.getValue());
      }
      committing = true;
      statement.execute("COMMIT");
      return true;
    } catch (SQLException e) {
      throw committing ? new UnknownOutcomeException(e) : failure("write", e);
    }
  }

  private static Map<TableName, Entry> entries(Statement statement) throws SQLException {
    Set<String> columns = new HashSet<>();
    try (ResultSet rows = statement.executeQuery("PRAGMA table_info(iceberg_tables)")) {
      while (rows.next()) {
        columns.add(rows.getString("name"));
      }
    }
    Map<TableName, Entry> entries = new HashMap<>();
    if (columns.isEmpty()) {
      return entries;
    }
    // A catalog that Iceberg created has the type column only if views were asked for.
    String query =
        "SELECT table_namespace, table_name, metadata_location FROM iceberg_tables"
            + " WHERE catalog_name = 'tarn'"
            + (columns.contains("iceberg_type") ? " AND iceberg_type IS NOT 'VIEW'" : "");
    try (ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        Entry entry = new Entry(rows.getString(1), rows.getString(2), rows.getString(3));
        if (TableName.isPart(entry.namespace()) && TableName.isPart(entry.name())) {
          entries.put(new TableName(entry.namespace(), entry.name()), entry);
        }
      }
    }
    return entries;
  }

  private static Map<String, Boolean> refs(Statement statement) throws SQLException {
    Map<String, Boolean> refs = new HashMap<>();
    if (!exists("tarn_refs", statement)) {
      return refs;
    }
    try (ResultSet rows = statement.executeQuery("SELECT name, kind FROM tarn_refs")) {
      while (rows.next()) {
        refs.put(rows.getString(1), rows.getString(2).equals(LakeRef.kind(true)));
      }
    }
    return refs;
  }

  @Override
  public Map<String, String> notes(String prefix) {
    Map<String, String> notes = new HashMap<>();
    if (Files.notExists(file)) {
      return notes;
    }
    try (Connection connection = connect(false);
        Statement statement = connection.createStatement()) {
      if (exists("tarn_notes", statement)) {
        try (ResultSet rows = statement.executeQuery("SELECT name, text FROM tarn_notes")) {
          while (rows.next()) {
            notes.put(rows.getString(1), rows.getString(2));
          }
        }
      }
    } catch (SQLException e) {
      throw failure("read", e);
    }
    notes.keySet().removeIf(name -> !name.startsWith(prefix));
    return notes;
  }

  private static boolean exists(String table, Statement statement) throws SQLException {
    try (ResultSet found =
        statement.executeQuery("SELECT 1 FROM sqlite_master WHERE name = '" + table + "'")) {
      return found.next();
    }
  }

  private static void update(Connection connection, String sql, String... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setString(i + 1, values[i]);
      }
      statement.executeUpdate();
    }
  }

  /** Even a reader may write, but only to roll back a commit that a crash interrupted. */
  private Connection connect(boolean create) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_MILLIS);
    config.setOpenMode(SQLiteOpenMode.OPEN_URI);
    if (!create) {
      config.resetOpenMode(SQLiteOpenMode.CREATE);
    }
    return config.createConnection("jdbc:sqlite:" + file.toUri().toASCIIString());
  }

  private TarnException failure(String verb, SQLException cause) {
    return TarnException.failed(
        "Cannot " + verb + " the catalog " + file + ": " + cause.getMessage(), cause);
  }
}
