package dev.tarn.engine.stream.state;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Digests;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.lake.io.Checksum;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * A file of a state table, which never changes. It is a DuckDB database with one table, since that
 * keeps every type exactly and can hold an index. It is attached when it is first read.
 */
final class Segment {
  /** Below so many rows, DuckDB's usual blocks would be mostly empty. */
  private static final long FEW_ROWS = 50_000;

  private static final int BITS_FOR_A_ROW = 8;

  private final Workbench bench;
  private final Layout layout;
  private final String database = Sql.name("tarn:state " + UUID.randomUUID());
  private Entry entry;
  private @Nullable Attached attached;
  private @Nullable BitSet present;

  /**
   * What a checkpoint says of a segment. It is part of the stored format.
   *
   * @param stored how many rows and tombstones the file has
   * @param rows how many of its rows are above the floors, whether removed later or not
   * @param tombstones the same for its tombstones
   * @param floors by column, the value below which nothing in the file counts
   */
  record Entry(
      String file,
      long bytes,
      String checksum,
      long stored,
      long rows,
      long tombstones,
      Map<String, Long> floors) {}

  /** The select list that reads the file, and the quoted column of its index if that is of use. */
  private record Attached(String columns, Optional<String> index) {}

  private record Filled(long stored, long tombstones) {}

  Segment(Workbench bench, Layout layout, Entry entry) {
    this.bench = bench;
    this.layout = layout;
    this.entry = entry;
    if (path().toFile().length() != entry.bytes()) {
      throw damaged(null);
    }
  }

  /** Writes a query's stored rows, of which there are about {@code guess}, to a new file. */
  static Segment write(Workbench bench, Layout layout, String query, long guess, boolean indexed) {
    String file = UUID.randomUUID() + ".state";
    Path path = bench.folder().resolve(file);
    Filled filled;
    try {
      // DuckDB takes a question mark for the start of a URL's query when it names the file's log.
      Path draft =
          path.toString().contains("?") ? Files.createTempDirectory("tarn").resolve(file) : path;
      try {
        filled = fill(bench.session(), layout, draft, query, guess, indexed);
        Files.move(draft, path);
      } finally {
        if (!draft.equals(path)) {
          Files.deleteIfExists(draft);
          Files.deleteIfExists(draft.resolve("..").normalize());
        }
      }
    } catch (IOException e) {
      throw TarnException.cannot("write " + path, e);
    }
    return new Segment(
        bench,
        layout,
        new Entry(
            file,
            path.toFile().length(),
            checksum(path),
            filled.stored,
            filled.stored - filled.tombstones,
            filled.tombstones,
            Map.of()));
  }

  private static Filled fill(
      Session session, Layout layout, Path path, String query, long guess, boolean indexed) {
    String database = Sql.name("tarn:state " + UUID.randomUUID());
    String table = database + ".rows";
    session.execute(
        "ATTACH %s AS %s (TYPE duckdb, STORAGE_VERSION 'latest', RECOVERY_MODE 'no_wal_writes'%s)"
            .formatted(
                Sql.text(path.toString()), database, guess < FEW_ROWS ? ", BLOCK_SIZE 16384" : ""));
    try {
      long stored =
          indexed
              ? fillIndexed(session, layout, table, query)
              : session.update("CREATE TABLE " + table + " AS " + query);
      // DETACH would do this too, but keeps quiet about a full disk.
      session.execute("CHECKPOINT " + database);
      return new Filled(
          stored,
          session.number("SELECT count(*) FROM %s WHERE %s < 0".formatted(table, Layout.ID)));
    } finally {
      detach(session, database);
    }
  }

  /** Its numbers are not packed, since fetching one alone would then take ten times as long. */
  private static long fillIndexed(Session session, Layout layout, String table, String query) {
    String index = Sql.name(indexName(session, layout));
    String columns =
        layout.numbered().stream()
            .map(
                column ->
                    Sql.name(column.name())
                        + " "
                        + column.type().sql()
                        + (Layout.isFlat(column.type()) ? " USING COMPRESSION uncompressed" : ""))
            .collect(joining(", "));
    session.execute(
        "CREATE TABLE %s (%s, %s INTEGER USING COMPRESSION uncompressed)"
            .formatted(table, columns, index));
    long stored =
        session.update(
            "INSERT INTO %s SELECT *, %s FROM (%s)".formatted(table, layout.hash(), query));
    session.execute("CREATE INDEX by_key ON %s (%s)".formatted(table, index));
    return stored;
  }

  Entry entry() {
    return entry;
  }

  boolean hasIndex() {
    return attach().index().isPresent();
  }

  /** A query for its stored rows and tombstones. */
  String rows() {
    return rows("", "");
  }

  /** The same, for at least those whose keys have these hashes. It must have an index. */
  String rows(List<Integer> hashes) {
    String index = attach().index().orElseThrow();
    BitSet present = present(index);
    List<Integer> likely = hashes.stream().filter(hash -> present.get(slot(hash))).toList();
    // Alone in its subquery, since DuckDB uses no index beside another filter.
    return likely.isEmpty()
        ? layout.noRows()
        : rows(" WHERE %s IN CAST('%s' AS INTEGER[])".formatted(index, likely), " OFFSET 0");
  }

  /** A bit for each hash, by which most keys of other files are never asked of this one's index. */
  private BitSet present(String index) {
    if (present == null) {
      BitSet bits = new BitSet(slots());
      bench
          .session()
          .chunks(
              "SELECT %s FROM %s.rows".formatted(index, database),
              entry.stored(),
              chunk -> {
                DuckDBReadableVector hashes = chunk.vector(0);
                for (long row = 0; row < chunk.rowCount(); row++) {
                  bits.set(slot(hashes.getInt(row)));
                }
              });
      present = bits;
    }
    return present;
  }

  private int slots() {
    return Math.toIntExact(BITS_FOR_A_ROW * entry.stored() + 1);
  }

  private int slot(int hash) {
    return hash % slots();
  }

  private String rows(String filter, String fence) {
    String floors =
        entry.floors().entrySet().stream()
            .map(
                floor ->
                    " AND (%1$s >= %2$s OR %1$s IS NULL)"
                        .formatted(Layout.stored(floor.getKey()), floor.getValue()))
            .collect(joining());
    return "SELECT * FROM (SELECT %s, %s FROM %s.rows%s%s) WHERE true%s"
        .formatted(attach().columns(), Layout.ID, database, filter, fence, floors);
  }

  /** Takes note that so many more rows and tombstones no longer count, being below a bound. */
  void raiseFloor(String column, long bound, long rows, long tombstones) {
    Map<String, Long> floors = new TreeMap<>(entry.floors());
    floors.merge(column, bound, Math::max);
    entry =
        new Entry(
            entry.file(),
            entry.bytes(),
            entry.checksum(),
            entry.stored(),
            entry.rows() - rows,
            entry.tombstones() - tombstones,
            floors);
  }

  /** Reads the whole file, and throws unless it is as it was written. */
  void verify() {
    if (!checksum(path()).equals(entry.checksum())) {
      throw damaged(null);
    }
  }

  void close() {
    if (attached != null) {
      attached = null;
      detach(bench.session(), database);
    }
  }

  private Attached attach() {
    if (attached == null) {
      Session session = bench.session();
      try {
        session.execute(
            "ATTACH %s AS %s (TYPE duckdb, READ_ONLY)"
                .formatted(Sql.text(path().toString()), database));
        List<Column> saved = session.describe("FROM " + database + ".rows");
        attached =
            new Attached(
                layout.readFrom(saved),
                Optional.of(saved.getLast().name())
                    .filter(
                        last -> last.startsWith("hash") && last.equals(indexName(session, layout)))
                    .map(Sql::name));
      } catch (QueryException e) {
        throw damaged(e);
      } finally {
        if (attached == null) {
          detach(session, database);
        }
      }
    }
    return attached;
  }

  /** Hashes differ between types, and may between versions of DuckDB. */
  private static String indexName(Session session, Layout layout) {
    String version = session.list("SELECT version()", row -> row.getString(1)).getFirst();
    return "hash " + Digests.of(version + layout.hash());
  }

  /** The database outlives the run, whose session may have been cancelled. */
  private static void detach(Session session, String database) {
    String statement = "DETACH DATABASE IF EXISTS " + database;
    try {
      session.execute(statement);
    } catch (TarnException cancelled) {
      try (Session other = session.sibling(new Cancellation())) {
        other.execute(statement);
      }
    }
  }

  private static String checksum(Path path) {
    try {
      return Checksum.of(path);
    } catch (IOException e) {
      throw TarnException.cannot("read " + path, e);
    }
  }

  private Path path() {
    return bench.folder().resolve(entry.file());
  }

  private TarnException damaged(@Nullable QueryException cause) {
    String message =
        "The checkpoint's file " + path() + " is damaged. Restore it, or start over with --reset.";
    return cause == null
        ? TarnException.failed(message)
        : TarnException.failed(message + " (" + cause.summary() + ")", cause);
  }
}
