package dev.tarn.plugins.standard.file;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Source;
import dev.tarn.engine.problem.Cancellation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Parquet files, with their columns matched by name. */
record ParquetSource(List<InputFile> files, boolean glob, List<Column> schema) implements Source {
  private record Key(List<InputFile> files) {}

  private record Schema(List<Column> columns) {}

  static ParquetSource plan(NodeContext node, List<InputFile> files, boolean glob) {
    Key key = new Key(files);
    Schema schema = node.memory().recall(key, Schema.class).orElseGet(() -> describe(node, files));
    node.memory().remember(key, schema);
    return new ParquetSource(files, glob, schema.columns());
  }

  private static Schema describe(NodeContext node, List<InputFile> files) {
    try {
      List<Column> columns = node.session().describe("FROM " + scan(files));
      if (files.size() > 1) {
        refuseRounding(node, files);
      }
      return new Schema(columns);
    } catch (QueryException e) {
      throw node.mistake(
          ReadFile.PATH,
          "Cannot read %s as Parquet: %s".formatted(node.get(ReadFile.PATH), e.getMessage()));
    }
  }

  /** DuckDB would join exact and floating-point columns of one name as floating-point. */
  private static void refuseRounding(NodeContext node, List<InputFile> files) {
    String query =
        """
        SELECT min(name), min(file_name) FILTER (exact), min(file_name) FILTER (floating)
        FROM (SELECT *, type IN ('FLOAT', 'DOUBLE') AS floating,
                     regexp_matches(duckdb_type, '^(U?(BIG|HUGE)?INT|DECIMAL)') AS exact
              FROM parquet_schema(%s))
        GROUP BY lower(name) HAVING bool_or(exact) AND bool_or(floating)
        """
            .formatted(InputFile.sql(files));
    node.session()
        .forEach(
            query,
            row -> {
              if (!row.getString(2).equals(row.getString(3))) {
                throw node.mistake(
                    ReadFile.PATH,
                    ("Column %s is exact in %s but floating-point in %s, so digits could be lost."
                            + " Read them with separate nodes and cast one.")
                        .formatted(row.getString(1), row.getString(2), row.getString(3)));
              }
            });
  }

  static long rows(List<InputFile> files, Session session) {
    return session.number(
        "SELECT sum(num_rows)::BIGINT FROM parquet_file_metadata(" + InputFile.sql(files) + ")");
  }

  static String scan(List<InputFile> files) {
    return "read_parquet(%s, union_by_name = %s, hive_partitioning = false)"
        .formatted(InputFile.sql(files), files.size() > 1);
  }

  @Override
  public Map<String, List<Column>> columns() {
    return Map.of(NodeType.MAIN, schema, ReadFile.REJECTS, Reject.COLUMNS);
  }

  @Override
  public String explain(String port) {
    return port.equals(ReadFile.REJECTS)
        ? Sql.noRows(Reject.COLUMNS)
        : "SELECT " + Sql.names(Column.names(schema)) + " FROM " + scan(files);
  }

  @Override
  public Reader open(Session session, Set<String> wanted) {
    return new OneStep(files, wanted) {
      @Override
      String query(String port) {
        return explain(port);
      }

      @Override
      Optional<Long> count(String port) {
        return Optional.of(port.equals(ReadFile.REJECTS) ? 0 : rows(files, session));
      }

      @Override
      public Diagnosis diagnose(QueryException failure) {
        return files.stream()
            .filter(file -> file.isNamedIn(failure.getMessage()))
            .findFirst()
            .<Diagnosis>map(
                file ->
                    new Diagnosis.BadInput(
                        "Cannot read " + file.name() + ": " + failure.getMessage()))
            .orElseGet(Diagnosis.NotMine::new);
      }
    };
  }

  @Override
  public Content content(Cancellation cancellation) {
    return InputFile.content(files, glob, cancellation);
  }
}
