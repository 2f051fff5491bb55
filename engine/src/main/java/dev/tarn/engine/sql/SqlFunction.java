package dev.tarn.engine.sql;

import dev.tarn.engine.compute.Session;
import java.util.List;

/** A function that users' SQL may call. */
public record SqlFunction(String name, String signature, String description, boolean isAggregate) {
  /** Those that DuckDB has and a node may use, in name order, each with its shortest signature. */
  public static List<SqlFunction> all(Session session) {
    return session
        .list(
            """
            SELECT DISTINCT ON (function_name) function_name,
              function_name || '(' || array_to_string(parameters, ', ') || ')',
              coalesce(description, ''), function_type = 'aggregate'
            FROM duckdb_functions()
            WHERE function_type IN ('scalar', 'aggregate', 'macro', 'window')
              AND regexp_full_match(function_name, '[a-z][a-z0-9_]*')
              AND NOT regexp_matches(function_name, '^(pg|icu_collate|has)_')
            ORDER BY function_name, function_type = 'aggregate' DESC, len(parameters) = 0, len(parameters)
            """,
            row ->
                new SqlFunction(
                    row.getString(1), row.getString(2), row.getString(3), row.getBoolean(4)))
        .stream()
        .filter(function -> References.isAllowed(function.name))
        .toList();
  }
}
