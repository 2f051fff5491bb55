package dev.tarn.engine.stream.state;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Keeper;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Workbench;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A {@link StateTable} in a temporary table, saved as a Parquet file. */
final class KeyedRows implements StateTable, Keeper {
  private final Workbench bench;
  private final Session session;
  private final Shape shape;
  private final String table;
  private Saved saved;
  private boolean hasChanged;
  private long size;

  KeyedRows(Workbench bench, Shape shape) {
    this.bench = bench;
    this.session = bench.session();
    this.shape = shape;
    this.table = bench.freeName();
    this.saved = bench.saved();
    session.execute("CREATE TEMPORARY TABLE " + table + " AS " + Sql.noRows(shape.columns()));
    for (String file : saved.files()) {
      size +=
          session.update(
              "INSERT INTO %s BY NAME FROM read_parquet(%s, hive_partitioning = false)"
                  .formatted(table, Sql.file(bench.folder().resolve(file))));
    }
  }

  @Override
  public void add(String query) {
    changed(session.update("INSERT INTO " + table + " " + query));
  }

  @Override
  public String matching(String keys) {
    return "FROM %s WHERE %s".formatted(table, among(keys));
  }

  @Override
  public void remove(String keys) {
    changed(-session.update("DELETE FROM %s WHERE %s".formatted(table, among(keys))));
  }

  @Override
  public void removeBelow(String column, long bound) {
    changed(
        -session.update("DELETE FROM %s WHERE %s < %s".formatted(table, Sql.name(column), bound)));
  }

  @Override
  public String all() {
    return "FROM " + table;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public Saved save() {
    if (hasChanged) {
      String file = UUID.randomUUID() + ".parquet";
      session.execute(
          "COPY %s TO %s (FORMAT parquet)"
              .formatted(table, Sql.text(bench.folder().resolve(file).toString())));
      saved = new Saved("", List.of(file));
      hasChanged = false;
    }
    return saved;
  }

  @Override
  public Map<Gauge, Long> gauges() {
    return Map.of(Gauge.STATE_ROWS, size);
  }

  private String among(String keys) {
    String same =
        shape.key().stream()
            .map(
                key ->
                    " AND %1$s.%2$s IS NOT DISTINCT FROM wanted.%2$s"
                        .formatted(table, Sql.name(key)))
            .collect(joining());
    return "EXISTS (FROM (%s) AS wanted%s WHERE true%s)"
        .formatted(keys, shape.key().isEmpty() ? "" : "(" + Sql.names(shape.key()) + ")", same);
  }

  private void changed(long rows) {
    size += rows;
    hasChanged |= rows != 0;
  }
}
