package dev.tarn.engine.stream.log;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.time.Watermarker;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableCommits;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableVersion;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a table commit by commit. After a rollback it gives the difference to the new head. */
final class TableFollower implements Feed.Reader {
  private final Origin origin;
  private final TableFeed.Settings settings;
  private final Workbench bench;
  private final Feed.Terms terms;
  private final Promises promises;
  private final Watermarker watermarker;
  private final Delivery delivery;

  private String id = "";
  private Map<String, Integer> fields = Map.of();

  /** The snapshot whose rows have all been given; empty before the first. */
  private OptionalLong from = OptionalLong.empty();

  /** The one after it, of whose stretch {@code taken} places have been given. */
  private OptionalLong to = OptionalLong.empty();

  private long taken;
  private long arrived;
  private @Nullable Stretch stretch;
  private @Nullable TableCommits table;

  /** The snapshots to go to after those, in order. */
  private final Deque<OptionalLong> ahead = new ArrayDeque<>();

  private final Map<Long, SnapshotInfo> snapshots = new HashMap<>();
  private long rowsAhead;

  /**
   * What a checkpoint keeps. Its form is part of the stored format.
   *
   * @param table its {@link TableCommits#id}; empty while there is none
   * @param fields the columns in which rows have been given
   */
  record Position(
      String table,
      Map<String, Integer> fields,
      List<String> key,
      @Nullable Long from,
      @Nullable Long to,
      long taken,
      Watermarker.State time) {}

  TableFollower(
      Origin origin,
      TableFeed.Settings settings,
      List<String> key,
      Workbench bench,
      Feed.Terms terms,
      Optional<Position> saved) {
    this.origin = origin;
    this.settings = settings;
    this.bench = bench;
    this.terms = terms;
    this.promises = new Promises(origin, settings.isAppendOnly(), key, bench.session());
    this.watermarker = new Watermarker(origin.time(), 1, saved.map(Position::time));
    this.delivery = new Delivery(origin, bench, watermarker);
    if (saved.isPresent()) {
      Position position = saved.get();
      id = position.table();
      fields = position.fields();
      from = Stream.ofNullable(position.from()).mapToLong(Long::longValue).findAny();
      to = Stream.ofNullable(position.to()).mapToLong(Long::longValue).findAny();
      taken = position.taken();
    }
    look(true);
  }

  @Override
  public Feed.Batch next(long now, int asked) {
    int most = Math.min(asked, Delivery.MOST_PLACES);
    if (terms.follows() && stretch == null) {
      look(false);
    }
    while (stretch == null && !ahead.isEmpty()) {
      bench.session().cancellation().check();
      load(most);
    }
    Map<String, Flow> flows = stretch == null ? delivery.nothing(now) : take(stretch, now, most);
    Feed.Supply rest = terms.follows() ? Feed.Supply.WAITING : Feed.Supply.SPENT;
    return new Feed.Batch(flows, stretch != null || !ahead.isEmpty() ? Feed.Supply.BACKLOG : rest);
  }

  /** Finds the way from here to the table's head. */
  private void look(boolean isFirst) {
    Optional<TableCommits> pinned = origin.pin(terms, id);
    if (pinned.isEmpty() || (table != null && table.revision().equals(pinned.get().revision()))) {
      return;
    }
    TableCommits now = pinned.get();
    TableInfo info = now.info();
    origin.requireColumns(info);
    if (from.isPresent() || taken > 0) {
      promises.requireColumns(fields, now);
    }
    table = now;
    fields = now.fieldIds();
    snapshots.clear();
    info.snapshots().forEach(snapshot -> snapshots.put(snapshot.id(), snapshot));
    ahead.clear();
    OptionalLong last = taken > 0 ? to : from;
    if (id.isEmpty()) {
      last = start(now);
      // A table that was waited for has no rows from before the stream.
      if (settings.skipsExisting()) {
        from = isFirst ? last : from;
        last = from;
      } else {
        ahead.add(last);
      }
    } else if (taken > 0) {
      ahead.add(to);
    }
    id = now.id();
    addWay(last, info);
    rowsAhead = ahead.stream().mapToLong(this::rowsOf).sum();
  }

  private OptionalLong start(TableCommits now) {
    if (settings.start() instanceof TableVersion.Named(String name)
        && now.info().refs().stream().anyMatch(ref -> ref.isBranch() && ref.name().equals(name))) {
      throw TarnException.failed(
          "%1$s is a branch, and a stream starts from a snapshot, a tag or a time. To follow it, remove version and run with --branch %1$s."
              .formatted(name));
    }
    return now.find(settings.start());
  }

  private void addWay(OptionalLong last, TableInfo info) {
    if (last.equals(info.currentSnapshot())) {
      return;
    }
    List<SnapshotInfo> line = info.ancestry().reversed();
    List<OptionalLong> way =
        line.stream()
            .dropWhile(snapshot -> !snapshot.parent().equals(last))
            .map(snapshot -> OptionalLong.of(snapshot.id()))
            .toList();
    ahead.addAll(way.isEmpty() ? List.of(info.currentSnapshot()) : way);
  }

  /** Readies the next stretch. Small appends that follow one another make one. */
  private void load(int most) {
    TableCommits now = requireNonNull(table);
    to = pop();
    requireKept(to);
    Stretch next;
    Optional<TableCommits.Places> appended = appended(now, from, to);
    if (from.isEmpty()) {
      next = new Stretch.Added(now.all(to));
    } else if (appended.isPresent()) {
      TableCommits.Places places = appended.get();
      while (taken == 0 && promises.key().isEmpty() && !ahead.isEmpty()) {
        long room = most - places.extent();
        Optional<TableCommits.Places> more =
            appended(now, to, ahead.getFirst()).filter(found -> found.extent() <= room);
        if (more.isEmpty()) {
          break;
        }
        places = places.then(more.get());
        to = pop();
      }
      next = new Stretch.Added(places);
    } else if (child(from, to).filter(one -> one.operation().equals("replace")).isPresent()) {
      next = new Stretch.Added(now.all(OptionalLong.empty()));
    } else {
      requireKept(from);
      next = Stretch.Changed.of(origin, bench, now.changes(from, to));
    }
    promises.check(next, now, to);
    stretch = next;
    if (next.extent() == 0) {
      finish();
    }
  }

  /** An update is one event: its rows arrive at one time, and the watermark waits for the last. */
  private Map<String, Flow> take(Stretch rows, long now, int most) {
    boolean isChange = rows instanceof Stretch.Changed;
    arrived = isChange && taken > 0 ? arrived : now;
    long[] left = {isChange ? rows.extent() - taken : 0};
    int extent = (int) Math.min(most, rows.extent() - taken);
    Map<String, Flow> flows =
        delivery.of(
            new Delivery.Slice(
                rows.slice(taken, taken + extent),
                extent,
                rows.isDense() ? OptionalLong.of(extent) : OptionalLong.empty(),
                "CAST(" + Carried.SIGN + " > 0 AS INTEGER)"),
            arrived,
            (isAdded, time) -> {
              watermarker.setHeld(left[0] > 0);
              if (isAdded == 1 && time != Micros.START) {
                watermarker.row(0, time);
              } else {
                watermarker.skip();
              }
              watermarker.setHeld(--left[0] > 0);
            });
    taken += extent;
    if (taken == rows.extent()) {
      finish();
    }
    return flows;
  }

  private void finish() {
    if (stretch instanceof Stretch.Changed(String changes, long _)) {
      bench.atEndOfStep(() -> bench.session().execute("DROP TABLE " + changes));
    }
    stretch = null;
    from = to;
    taken = 0;
  }

  private OptionalLong pop() {
    rowsAhead -= rowsOf(ahead.getFirst());
    return ahead.removeFirst();
  }

  private Optional<TableCommits.Places> appended(
      TableCommits now, OptionalLong parent, OptionalLong snapshot) {
    return child(parent, snapshot).flatMap(found -> now.appended(found.id()));
  }

  private Optional<SnapshotInfo> child(OptionalLong parent, OptionalLong snapshot) {
    return find(snapshot).filter(found -> parent.isPresent() && found.parent().equals(parent));
  }

  private Optional<SnapshotInfo> find(OptionalLong snapshot) {
    return snapshot.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(snapshots.get(snapshot.getAsLong()));
  }

  private long rowsOf(OptionalLong snapshot) {
    return find(snapshot)
        .filter(found -> !found.operation().equals("replace"))
        .map(found -> found.count("added-records"))
        .orElse(0L);
  }

  private void requireKept(OptionalLong snapshot) {
    if (snapshot.isPresent() && find(snapshot).isEmpty()) {
      throw TarnException.failed(
          "This stream has read %s up to snapshot %d, which has expired, so what changed since cannot be told. Start over with --reset, and keep snapshots for longer than the stream rests."
              .formatted(origin.table(), snapshot.getAsLong()));
    }
  }

  @Override
  public boolean followsClock() {
    return watermarker.followsClock();
  }

  @Override
  public boolean isMidChange() {
    return stretch instanceof Stretch.Changed;
  }

  @Override
  public Saved save() {
    return Saved.of(
        new Position(
            id,
            fields,
            promises.key(),
            from.isEmpty() ? null : from.getAsLong(),
            to.isEmpty() || taken == 0 ? null : to.getAsLong(),
            taken,
            watermarker.save()),
        List.of());
  }

  @Override
  public Map<Gauge, Long> gauges() {
    return Map.of(Gauge.LAG_ROWS, rowsAhead + (stretch == null ? 0 : stretch.extent() - taken));
  }
}
