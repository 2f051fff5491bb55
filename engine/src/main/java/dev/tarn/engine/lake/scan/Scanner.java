package dev.tarn.engine.lake.scan;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.io.Damage;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowFilter;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;

/** Turns any state of a lake's tables into SQL, with that lake's caches. Safe to share. */
public final class Scanner implements AutoCloseable {
  /** The column of {@link #locatedSql} that numbers a row's data file: an integer, from 0. */
  public static final String FILE = "tarn:file";

  /** The column of {@link #locatedSql} with a row's position in its data file: a bigint, from 0. */
  public static final String POSITION = "tarn:position";

  /** The kinds of error that unreadable bytes cause; the last is for one that lost its kind. */
  private static final Set<String> UNREADABLE = Set.of("Invalid", "IO", "Serialization", "");

  private final Manifests manifests = new Manifests();
  private final FileQuery query = new FileQuery();
  private final DeletedPositions positions = new DeletedPositions();

  /** A query that holds at least the rows that pass {@code filter}, oldest first. */
  public String sql(TableState table, RowFilter filter) {
    return rows(table, plan(table, filter)).plain();
  }

  /**
   * The data files that may hold rows that pass {@code filter}, oldest first, each with its delete
   * files.
   */
  public List<PlannedFile> plan(TableState table, RowFilter filter) {
    return table.files(filter, manifests);
  }

  /** As {@link #plan} with no filter, for those who need no statistics of columns. */
  public List<PlannedFile> outline(TableState table) {
    return table.outline(manifests);
  }

  /** All of a state's delete files, also those that apply to no data file. */
  public List<DeleteFile> deleteFiles(TableState table) {
    return table.snapshot().stream()
        .flatMap(snapshot -> Manifests.of(snapshot, table.io()).stream())
        .filter(manifest -> manifest.content() == ManifestContent.DELETES)
        .flatMap(
            manifest ->
                manifests
                    .files(manifest, table.io(), Manifests.spec(manifest, table.metadata()))
                    .stream())
        .map(DeleteFile.class::cast)
        .toList();
  }

  /**
   * The scan for those who change rows: every live row of {@code files}, in order, with its place.
   * After the table's columns come {@link #FILE}, an index into {@code files}, and {@link
   * #POSITION}. In format 3, {@code _row_id} and {@code _last_updated_sequence_number} follow; they
   * are NULL for rows that have been given no lineage yet.
   *
   * @param files any of those that {@link #plan} gave for this state
   */
  public String locatedSql(TableState table, List<PlannedFile> files) {
    return rows(table, files).located();
  }

  /**
   * As {@link #locatedSql}, without these positions of each file in place of its deleted ones. It
   * is for rewriting files, which would hide their damage for good, so all are verified first.
   */
  public String locatedSql(TableState table, List<PlannedFile> files, List<BitSet> skipped) {
    files.forEach(file -> query.verify(table.io().real(file.data().location())));
    return new LiveRows(query, table, files, skipped).located();
  }

  /**
   * For each of {@code files}, the positions that its position deletes or its deletion vector
   * remove. A new deletion vector must hold these too. The caller may change the sets.
   */
  public List<BitSet> deletedPositions(TableState table, List<PlannedFile> files) {
    return positions.of(files, table.io());
  }

  Manifests manifests() {
    return manifests;
  }

  private LiveRows rows(TableState table, List<PlannedFile> files) {
    return rows(table, files, deletedPositions(table, files));
  }

  LiveRows rows(TableState table, List<PlannedFile> files, List<BitSet> skipped) {
    return new LiveRows(query, table, files, skipped);
  }

  /** The first file that cannot be read to its end, if damage may have caused a failure. */
  public Optional<TarnException> findDamage(
      QueryException failure, Collection<TableState> tables, Session session) {
    if (!UNREADABLE.contains(failure.type())) {
      return Optional.empty();
    }
    for (TableState table : tables) {
      List<Path> files =
          plan(table, RowFilter.ANY).stream()
              .<ContentFile<?>>flatMap(
                  file -> Stream.concat(Stream.of(file.data()), file.equalityDeletes().stream()))
              .distinct()
              .map(file -> table.io().real(file.location()))
              .toList();
      for (Path file : files) {
        try {
          session.execute("SELECT max(hash(COLUMNS(*))) FROM " + FileQuery.read(List.of(file), ""));
        } catch (QueryException e) {
          return Optional.of(Damage.of(file, e));
        }
      }
    }
    return Optional.empty();
  }

  /** Frees the deletes that were read. */
  @Override
  public void close() {
    positions.close();
  }

  /** The live files of a manifest, with their partition values as {@code spec} has them. */
  public List<ContentFile<?>> files(ManifestFile manifest, TableIO io, PartitionSpec spec) {
    return manifests.files(manifest, io, spec);
  }
}
