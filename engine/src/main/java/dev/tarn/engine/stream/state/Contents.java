package dev.tarn.engine.stream.state;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Keeper;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Workbench;
import java.util.ArrayList;
import java.util.List;

/** The table that an edge's rows have come to: all that were added and not withdrawn. */
public final class Contents {
  private static final String ARRIVAL = Sql.name("tarn:arrival");
  private static final String COPIES = Sql.name("tarn:copies");

  private final Workbench bench;
  private final Edge edge;
  private final String columns;
  private final List<String> key;
  private final StateTable table;
  private long arrivals;

  /** Takes {@code bench} for itself. */
  public Contents(Workbench bench, List<Column> own, Edge edge) {
    this.bench = bench;
    this.edge = edge;
    this.columns = Sql.names(Column.names(own));
    this.key =
        !edge.withdraws() ? List.of() : edge.key().isEmpty() ? Column.names(own) : edge.key();
    List<Column> stored = new ArrayList<>(own);
    stored.add(new Column("tarn:arrival", DataType.Simple.BIGINT));
    stored.add(new Column("tarn:copies", DataType.Simple.BIGINT));
    this.table = bench.table("rows", new StateTable.Shape(stored, key));
    this.arrivals = bench.saved().as(Long.class).orElse(0L);
    bench.keep(
        new Keeper() {
          @Override
          public Saved save() {
            return Saved.of(arrivals, List.of());
          }
        });
  }

  public void apply(Flow flow) {
    if (flow.isEmpty()) {
      return;
    }
    String arrived =
        "SELECT %s, %s + %s AS %s, %s AS %s FROM (%s)"
            .formatted(
                columns, arrivals, Carried.PLACE, ARRIVAL, Carried.SIGN, COPIES, flow.rows());
    arrivals += flow.watermarks().extent();
    if (!edge.withdraws()) {
      table.add(arrived);
      return;
    }
    String changes = bench.hold(arrived).rows();
    String keys = "SELECT " + Sql.names(key) + " " + changes;
    Workbench.Held net =
        bench.hold(
            "SELECT %1$s, min(%2$s), sum(%3$s) FROM (FROM (%4$s) UNION ALL %5$s) GROUP BY %1$s HAVING sum(%3$s) <> 0"
                .formatted(columns, ARRIVAL, COPIES, table.matching(keys), changes));
    table.remove(keys);
    table.add(net.rows());
  }

  /** A query for the rows, in the order of their arrival, which holds until the next change. */
  public String rows() {
    String each =
        edge.withdraws()
            ? "SELECT *, unnest(range(%s)) FROM (%s)".formatted(COPIES, table.all())
            : table.all();
    return "SELECT %s FROM (%s) ORDER BY %s".formatted(columns, each, ARRIVAL);
  }
}
