package dev.tarn.engine.compute;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Cancellation;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.duckdb.DuckDBConnection;

/** An in-memory DuckDB that never installs or loads an extension. Safe to share among threads. */
public final class Database implements AutoCloseable {
  private final DuckDBConnection root;
  private final Set<String> installed = new HashSet<>();

  private Database(ZoneId zone, Map<String, String> settings) {
    Properties properties = new Properties();
    properties.putAll(settings);
    properties.setProperty("autoinstall_known_extensions", "false");
    properties.setProperty("autoload_known_extensions", "false");
    properties.setProperty("enable_external_file_cache", "false");
    // With these threads, a COPY that fails or is cancelled can deadlock as it abandons its file.
    properties.setProperty("async_threads", "0");

    try {
      root = DriverManager.getConnection("jdbc:duckdb:", properties).unwrap(DuckDBConnection.class);
      try (Statement statement = root.createStatement()) {
        // DuckDB would take both the zone and the calendar from the machine.
        statement.execute(
            "SET GLOBAL Calendar = 'gregorian'; SET GLOBAL TimeZone = "
                + Sql.text(zone.normalized().equals(ZoneOffset.UTC) ? "UTC" : zone.getId()));
      }
    } catch (SQLException e) {
      throw QueryException.from(e, "");
    }
  }

  /**
   * A database that can read and write files.
   *
   * @param spill a folder of its own for data that outgrows memory; made only when needed
   * @param memoryLimit such as {@code 2GB}; without one, DuckDB takes up to 80% of the machine's
   */
  public static Database open(ZoneId zone, Path spill, Optional<String> memoryLimit) {
    Map<String, String> settings = new HashMap<>();
    settings.put("temp_directory", spill.toAbsolutePath().toString());
    memoryLimit.ifPresent(limit -> settings.put("memory_limit", limit));
    return new Database(zone, settings);
  }

  /** A database that cannot reach any file, in which users' SQL is checked before it may run. */
  public static Database sealed(ZoneId zone) {
    return new Database(zone, Map.of("enable_external_access", "false", "threads", "1"));
  }

  /** A new connection, with temporary tables of its own, that stops when asked to. */
  public Session session(Cancellation cancellation) {
    try {
      Session session = new Session(this, root.duplicate(), cancellation);
      session.configure();
      return session;
    } catch (SQLException e) {
      throw QueryException.from(e, "");
    }
  }

  synchronized void install(String key, Session.Installer installer, DuckDBConnection connection)
      throws SQLException {
    if (!installed.contains(key)) {
      installer.install(connection);
      installed.add(key);
    }
  }

  @Override
  public void close() {
    try {
      root.close();
    } catch (SQLException e) {
      throw QueryException.from(e, "");
    }
  }
}
