package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.table.RowKey;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.travel.Comparison;
import dev.tarn.engine.travel.TimeTravel;
import java.util.List;
import java.util.Optional;

/** A viewpoint, and the ways to read the table there. Its methods are for background threads. */
record Moment(Viewpoint at, TimeTravel travel, List<String> picked) {
  static Moment of(OpenTable table, Viewpoint at, List<String> picked) {
    return new Moment(at, table.workspace().travel(at.lake(), table.name()), picked);
  }

  /** So many stops further along the slider, if it goes that far. */
  Optional<Moment> stepped(int stops) {
    return at.stepped(stops).map(next -> new Moment(next, travel, picked));
  }

  /** Whether the chosen snapshot is to be compared with its parent, and that has expired. */
  boolean lacksBase() {
    return at.base().isEmpty() && at.chosen().filter(one -> one.parent().isPresent()).isPresent();
  }

  Optional<TableVersion> base() {
    return at.base().map(snapshot -> new TableVersion.Named(Long.toString(snapshot.id())));
  }

  List<Column> columns() {
    return at.lake().scan(at.info().name(), at.version()).columns();
  }

  /** By the user's key where the table has its columns, and elsewhere by the table's own. */
  Comparison comparison() {
    Comparison usual = travel.compare(base(), at.version(), List.of());
    return fits(usual.columns()) ? travel.compare(base(), at.version(), picked) : usual;
  }

  /** Chosen as for {@link #comparison}. */
  RowKey key() {
    return at.lake()
        .history(at.info().name())
        .key(at.version(), fits(columns()) ? picked : List.of());
  }

  private boolean fits(List<Column> columns) {
    return !picked.isEmpty() && Column.names(columns).containsAll(picked);
  }
}
