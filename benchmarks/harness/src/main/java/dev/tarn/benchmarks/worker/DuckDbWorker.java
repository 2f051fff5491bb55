package dev.tarn.benchmarks.worker;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Bare DuckDB: runs each request as SQL, and replies with the first value of the result. */
public final class DuckDbWorker {
  private DuckDbWorker() {}

  static void main() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      Requests.serve(
          words -> {
            if (!statement.execute(words.getFirst())) {
              return "";
            }
            try (ResultSet rows = statement.getResultSet()) {
              return rows.next() ? rows.getString(1) : "";
            }
          });
    }
  }
}
