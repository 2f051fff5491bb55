package dev.tarn.engine.lake.scan;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.io.Damage;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowFilter;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.DataFile;

/** Turns any state of a lake's tables into SQL, with that lake's caches. Safe to share. */
public final class Scanner {
  /** The kinds of error that unreadable bytes cause; the last is for one that lost its kind. */
  private static final Set<String> UNREADABLE = Set.of("Invalid", "IO", "Serialization", "");

  private final Manifests manifests = new Manifests();
  private final FileQuery query = new FileQuery();

  /** A query that holds at least the rows that pass {@code filter}, oldest first. */
  public String sql(TableState table, RowFilter filter) {
    return query.sql(table, table.files(filter, manifests));
  }

  /** The first data file that cannot be read to its end, if damage may have caused a failure. */
  public Optional<TarnException> findDamage(
      QueryException failure, Collection<TableState> tables, Session session) {
    if (!UNREADABLE.contains(failure.type())) {
      return Optional.empty();
    }
    for (TableState table : tables) {
      for (DataFile data : table.files(RowFilter.ANY, manifests)) {
        Path file = table.io().real(data.location());
        try {
          session.execute("SELECT max(hash(COLUMNS(*))) FROM " + FileQuery.read(List.of(file), ""));
        } catch (QueryException e) {
          return Optional.of(Damage.of(file, e));
        }
      }
    }
    return Optional.empty();
  }
}
