package dev.tarn.engine.stream.state;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Keeper;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Workbench;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A {@link StateTable} as files that never change and the {@link Recent} changes to them. A
 * checkpoint writes those as one more file, merged with the latest ones unless they are far larger.
 *
 * <p>An index costs as much to build as a hundred scans, so a large file gets one only once it has
 * often been scanned for few keys.
 */
final class KeyedRows implements StateTable, Keeper {
  private static final int INDEX_BYTES_FOR_A_ROW = 50;

  private final Workbench bench;
  private final Session session;
  private final Layout layout;
  private final Limits limits;
  private final Recent recent;
  private final List<Segment> segments = new ArrayList<>();
  private final Map<Object, Integer> wastedScans = new HashMap<>();
  private long indexableRows = -1;
  private boolean isInStep;

  /**
   * Where one way of working gives way to another.
   *
   * @param large from so many rows on, a scan costs more than the statements that might avoid it
   * @param fileRows the most rows of a file, whose index is built in memory
   * @param rowsPerKey how many rows can be scanned while an index finds one key
   * @param patience how many scans for few keys are borne without an index
   * @param quick a scan that takes less is borne for ever
   */
  record Limits(long large, long fileRows, long rowsPerKey, int patience, Duration quick) {
    static final Limits USUAL = new Limits(250_000, 4_000_000, 1_000, 32, Duration.ofMillis(5));
  }

  /** What a checkpoint keeps, with the oldest file first. It is part of the stored format. */
  record Index(long nextId, List<Segment.Entry> segments) {}

  KeyedRows(Workbench bench, Shape shape, Limits limits) {
    this.bench = bench;
    this.session = bench.session();
    this.layout = new Layout(shape);
    this.limits = limits;
    Index index = bench.saved().as(Index.class).orElse(new Index(1, List.of()));
    index.segments().forEach(entry -> segments.add(new Segment(bench, layout, entry)));
    this.recent = new Recent(bench, layout, index.nextId());
  }

  @Override
  public Rows append(String query) {
    enter();
    long count = recent.add(query);
    return new Rows(own(recent.latest()), count);
  }

  @Override
  public String matching(String keys) {
    return own(find(keys, true));
  }

  @Override
  public String around(String keys) {
    return own(find(keys, false));
  }

  @Override
  public Rows take(String keys, UnaryOperator<String> choice) {
    if (size() == 0) {
      return new Rows(Sql.noRows(layout.shape().columns()), 0);
    }
    Workbench.Held held =
        bench.hold(
            choice.apply(
                "SELECT %s, %s FROM (%s)"
                    .formatted(layout.renamed(), Layout.ID, find(keys, true))));
    if (held.count() > 0 && recent.delete(held.rows()) < held.count()) {
      recent.bury(held.rows());
    }
    return new Rows("SELECT " + layout.ownNames() + " " + held.rows(), held.count());
  }

  @Override
  public void remove(String keys) {
    enter();
    if (segments.isEmpty()) {
      recent.delete(find(keys, true));
    } else {
      take(keys);
    }
  }

  /** A row and its tombstone have the same value, so they go together. */
  @Override
  public void removeBelow(String column, long bound) {
    enter();
    recent.deleteBelow(column, bound);
    if (segments.isEmpty()) {
      return;
    }
    String counts =
        IntStream.range(0, segments.size())
            .mapToObj(
                i ->
                    "SELECT %1$s, count(*) FILTER (%2$s > 0), count(*) FILTER (%2$s < 0) FROM (%3$s) WHERE %4$s < %5$s HAVING count(*) > 0"
                        .formatted(
                            i, Layout.ID, segments.get(i).rows(), Layout.stored(column), bound))
            .collect(joining(" UNION ALL "));
    session.forEach(
        counts,
        row ->
            segments.get(row.getInt(1)).raiseFloor(column, bound, row.getLong(2), row.getLong(3)));
    drop(segments.stream().filter(segment -> counted(segment) == 0).toList());
  }

  @Override
  public String all() {
    enter();
    return own(live(stored(segments), "NOT MATERIALIZED"));
  }

  @Override
  public long size() {
    long all = segments.stream().mapToLong(KeyedRows::counted).sum() + recent.stored();
    return all - 2 * tombstones(segments);
  }

  @Override
  public Saved save() {
    long stored =
        segments.stream().mapToLong(each -> each.entry().stored()).sum() + recent.stored();
    if (stored > 2 * size()) {
      absorb(segments);
    } else if (recent.stored() > 0) {
      absorb(smallTail());
    }
    flush(false);
    List<Segment.Entry> entries = segments.stream().map(Segment::entry).toList();
    return entries.isEmpty()
        ? Saved.NOTHING
        : Saved.of(
            new Index(recent.firstId(), entries),
            entries.stream().map(Segment.Entry::file).toList());
  }

  @Override
  public Map<Gauge, Long> gauges() {
    return Map.of(Gauge.STATE_ROWS, size());
  }

  /** Reads all its files, and throws for one that is damaged. */
  void verify() {
    segments.forEach(Segment::verify);
  }

  @Override
  public void close() {
    segments.forEach(Segment::close);
  }

  /** The stored rows with some keys; unless {@code exactly}, perhaps with others. */
  private String find(String keys, boolean exactly) {
    enter();
    int width = layout.key().size();
    UnaryOperator<String> among =
        rows -> layout.among(rows, keys, Collections.nCopies(width, false));
    String source = stored(segments);
    if (width > 0 && size() >= limits.large()) {
      Lookup lookup = new Lookup(session, layout, keys);
      if (lookup.count() == 0) {
        return layout.noRows();
      }
      among = lookup::among;
      long room = indexableRows();
      List<String> parts = new ArrayList<>();
      for (Segment segment : segments) {
        room -= segment.entry().stored();
        parts.add(room < 0 ? segment.rows() : narrowed(segment, lookup));
      }
      source = withRecent(parts.stream());
      if (recent.extent() <= room && isSparse(lookup, recent.extent())) {
        noteScan(recent, recent.rows(), lookup);
      }
    }
    return !exactly && tombstones(segments) == 0
        ? source
        : live(among.apply(source), "MATERIALIZED");
  }

  /** What has been read of an index cannot spill, so a table's may take a quarter of the memory. */
  private long indexableRows() {
    if (indexableRows < 0) {
      indexableRows =
          session.number("SELECT parse_formatted_bytes(current_setting('memory_limit'))")
              / (4 * INDEX_BYTES_FOR_A_ROW);
    }
    return indexableRows;
  }

  /** A file's stored rows, less those that its index can tell to have none of the keys. */
  private String narrowed(Segment segment, Lookup lookup) {
    if (isSparse(lookup, segment.entry().stored())) {
      if (segment.hasIndex()) {
        return segment.rows(lookup.hashes());
      }
      noteScan(segment, segment.rows(), lookup);
    }
    return segment.rows();
  }

  private boolean isSparse(Lookup lookup, long rows) {
    return rows >= Math.max(limits.large(), lookup.count() * limits.rowsPerKey())
        && lookup.fitsIndex();
  }

  /** Where keys grow with time, DuckDB skips most rows, and no index is needed. */
  private void noteScan(Object part, String rows, Lookup lookup) {
    if (wastedScans.merge(part, 1, Integer::sum) == limits.patience()
        && lookup.time(rows) < limits.quick().toNanos()) {
      wastedScans.remove(part);
    }
  }

  private boolean wantsIndex(Object part) {
    return wastedScans.getOrDefault(part, 0) >= limits.patience();
  }

  /** Tidies up at its first use in a step, when no query of it is about. */
  private void enter() {
    if (isInStep) {
      return;
    }
    isInStep = true;
    bench.atEndOfStep(() -> isInStep = false);
    if (recent.extent() > limits.large() + 2 * recent.stored()) {
      recent.replace(recent.rows(), recent.tombstones() > 0);
    }
    if (wantsIndex(recent)) {
      flush(recent.stored() >= limits.large() && recent.extent() <= limits.fileRows());
    } else {
      // One in a step, so that no step is held up for long.
      segments.stream().filter(this::wantsIndex).findFirst().ifPresent(this::index);
    }
  }

  private void index(Segment segment) {
    segments.add(
        segments.indexOf(segment),
        Segment.write(bench, layout, segment.rows(), counted(segment), true));
    drop(List.of(segment));
  }

  /** The latest files, as long as each is not much larger than all that came after it. */
  private List<Segment> smallTail() {
    long rows = recent.stored();
    int first = segments.size();
    for (; first > 0; first--) {
      long before = counted(segments.get(first - 1));
      if (before > 2 * rows || before + rows > limits.fileRows()) {
        break;
      }
      rows += before;
    }
    return segments.subList(first, segments.size());
  }

  /**
   * Makes the latest files' rows recent again. Every tombstone of theirs is among them or recent,
   * and cancels out, so they can take new ids.
   */
  private void absorb(List<Segment> tail) {
    if (tail.isEmpty()) {
      return;
    }
    boolean buries = tombstones(tail) > 0;
    recent.replace(
        buries
            ? "FROM (%1$s) AS kept ANTI JOIN (%1$s) AS twin ON kept.%2$s = -twin.%2$s"
                .formatted(stored(tail), Layout.ID)
            : stored(tail),
        buries);
    drop(List.copyOf(tail));
  }

  private void flush(boolean indexed) {
    wastedScans.remove(recent);
    if (recent.stored() == 0) {
      return;
    }
    long files = Math.ceilDiv(recent.extent(), limits.fileRows());
    long each = Math.ceilDiv(recent.extent(), files);
    for (long from = 0; from < recent.extent(); from += each) {
      segments.add(
          Segment.write(
              bench, layout, recent.rows(from, from + each), recent.stored() / files, indexed));
    }
    recent.replace(layout.noRows(), false);
  }

  /** The run deletes the files once a checkpoint no longer names them. */
  private void drop(List<Segment> gone) {
    gone.forEach(Segment::close);
    gone.forEach(wastedScans::remove);
    segments.removeAll(gone);
  }

  private String live(String stored, String materialized) {
    return tombstones(segments) == 0
        ? stored
        : """
        WITH found AS %1$s (%2$s)
        FROM (FROM found WHERE %3$s > 0) AS kept
        ANTI JOIN (SELECT %3$s FROM found WHERE %3$s < 0) AS gone ON kept.%3$s = -gone.%3$s
        """
            .formatted(materialized, stored, Layout.ID);
  }

  private String stored(List<Segment> some) {
    return withRecent(some.stream().map(Segment::rows));
  }

  private String withRecent(Stream<String> parts) {
    return Stream.concat(parts, Stream.of(recent.rows())).collect(joining(" UNION ALL "));
  }

  private String own(String stored) {
    return "SELECT " + layout.renamed() + " FROM (" + stored + ")";
  }

  /** Those of some files, and the recent ones. */
  private long tombstones(List<Segment> some) {
    return some.stream().mapToLong(each -> each.entry().tombstones()).sum() + recent.tombstones();
  }

  private static long counted(Segment segment) {
    return segment.entry().rows() + segment.entry().tombstones();
  }
}
