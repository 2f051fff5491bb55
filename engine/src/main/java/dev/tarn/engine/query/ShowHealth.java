package dev.tarn.engine.query;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.table.TableHealth;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Shows the health of one table or of all. */
final class ShowHealth implements Procedure {
  private static final Parameter<TableName> TABLE = Parameter.TABLE.optional();
  private static final List<Column> COLUMNS =
      List.of(
          new Column("table", DataType.Simple.VARCHAR),
          new Column("data_files", DataType.Simple.BIGINT),
          new Column("data_bytes", DataType.Simple.BIGINT),
          new Column("small_files", DataType.Simple.BIGINT),
          new Column("delete_files", DataType.Simple.BIGINT),
          new Column("delete_ratio", DataType.Simple.DOUBLE),
          new Column("snapshots", DataType.Simple.BIGINT),
          new Column("expirable_snapshots", DataType.Simple.BIGINT),
          new Column("manifests", DataType.Simple.BIGINT),
          new Column("advice", DataType.Simple.VARCHAR),
          new Column("reason", DataType.Simple.VARCHAR),
          new Column("statement", DataType.Simple.VARCHAR));

  @Override
  public String name() {
    return "table_health";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(TABLE);
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    List<TableName> tables = arguments.find(TABLE).map(List::of).orElseGet(step.view()::tables);
    return new Outcome.Shown(
        Result.of(
            step.session(),
            COLUMNS,
            tables.stream().map(table -> row(step.view().health(table))).toList()));
  }

  private static List<Optional<String>> row(TableHealth health) {
    Stream<Object> facts =
        Stream.of(
            health.table(),
            health.dataFiles().files(),
            health.dataFiles().bytes(),
            health.smallFiles(),
            health.deleteFiles().files(),
            Math.round(health.deleteRatio() * 10_000) / 10_000.0,
            health.snapshots(),
            health.expirable(),
            health.manifests());
    Optional<TableHealth.Advice> advice = health.advice();
    return Stream.concat(
            facts.map(fact -> Optional.of(fact.toString())),
            Stream.of(
                advice.map(TableHealth.Advice::title),
                advice.map(TableHealth.Advice::reason),
                advice.map(TableHealth.Advice::sql)))
        .toList();
  }
}
