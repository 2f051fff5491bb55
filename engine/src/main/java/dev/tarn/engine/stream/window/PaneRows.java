package dev.tarn.engine.stream.window;

import dev.tarn.engine.compute.ColumnBatch;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Workbench;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Has DuckDB turn panes into the output's rows. */
final class PaneRows {
  private static final List<Column> FIELDS =
      Relay.numbers(
          "tarn:place",
          "tarn:time",
          "tarn:sign",
          "tarn:pane",
          "tarn:" + WindowSettings.START,
          "tarn:" + WindowSettings.END,
          Totals.ROWS);

  private final Design design;
  private final Measures measures;
  private final Workbench bench;
  private final Optional<KeptRows> kept;

  PaneRows(Design design, Workbench bench, Optional<KeptRows> kept) {
    this.design = design;
    this.measures = design.measures();
    this.bench = bench;
    this.kept = kept;
  }

  /** SQL for one of a pane's bounds, by the name of its column. */
  private static String bound(String name) {
    return Micros.instantSql(Sql.name("tarn:" + name));
  }

  Flow flow(Emitter.Emitted emitted) {
    List<Emitter.Change> changes = emitted.changes();
    if (changes.isEmpty()) {
      return Flow.empty(measures.columns(), emitted.watermarks());
    }
    List<Column> fields = new ArrayList<>(FIELDS);
    fields.addAll(measures.totals().columns());
    String panes =
        Relay.rows(
            bench,
            measures.keys().columnsAnd(fields),
            batch -> changes.forEach(change -> write(change, batch)));
    return kept.isEmpty()
        ? Flow.atRest(query("(" + panes + ")"), changes.size(), emitted.watermarks())
        : bench
            .hold(query("(" + panes + ")" + kept.get().join(changes)))
            .flow(emitted.watermarks());
  }

  private void write(Emitter.Change change, ColumnBatch batch) {
    Pane pane = change.pane();
    // A sliding window is shown as (start, end].
    int shown = design.windowing() instanceof Windowing.Sliding ? -1 : 0;
    pane.key().write(batch);
    int column = measures.keys().size();
    batch.setNumber(column++, batch.rows());
    batch.setNumber(column++, pane.time());
    batch.setNumber(column++, change.sign());
    batch.setNumber(column++, 4 * pane.number() + code(change.timing()));
    batch.setNumber(column++, pane.start() + shown);
    batch.setNumber(column++, pane.end() + shown);
    batch.setNumber(column++, pane.content().rows);
    Relay.row(batch, column, pane.content().totals);
  }

  @SuppressWarnings("EnumOrdinal") // Carried.PANE is defined by it.
  private static int code(Carried.Timing timing) {
    return timing.ordinal();
  }

  private String query(String panes) {
    List<String> inner = new ArrayList<>(measures.keys().decoded());
    List<String> shared = Column.names(measures.shared());
    design.settings().bounds().stream()
        .filter(shared::contains)
        .forEach(name -> inner.add(bound(name) + " AS " + Sql.name(name)));
    inner.addAll(measures.results());
    inner.add(Sql.names(Column.names(FIELDS)));
    kept.ifPresent(rows -> inner.add(Sql.names(rows.readable())));
    List<String> items = new ArrayList<>();
    design
        .settings()
        .bounds()
        .forEach(name -> items.add(bound(name) + " AS " + Sql.name("tarn:shown " + name)));
    measures.keys().by().forEach(column -> items.add(Sql.name(column.name())));
    items.addAll(measures.items());
    items.add(Carried.ALL);
    String groups =
        kept.isEmpty()
            ? ""
            : " GROUP BY "
                + Sql.names(Stream.concat(Column.names(FIELDS).stream(), shared.stream()).toList());
    List<Column> columns = Carried.after(measures.columns());
    return "SELECT %s FROM (SELECT %s FROM (SELECT %s FROM %s) AS %s%s) AS panes(%s)"
        .formatted(
            Sql.casts(columns),
            String.join(", ", items),
            String.join(", ", inner),
            panes,
            design.input().sql(),
            groups,
            Sql.names(Column.names(columns)));
  }
}
