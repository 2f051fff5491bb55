package dev.tarn.engine.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.audit.CheckpointAudits;
import dev.tarn.engine.audit.Staging;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.lake.LakeTransaction;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Sink;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.plan.Surroundings;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.checkpoint.Checkpoint;
import dev.tarn.engine.stream.checkpoint.Checkpoints;
import dev.tarn.engine.stream.checkpoint.Marks;
import dev.tarn.engine.stream.checkpoint.Resumption;
import dev.tarn.engine.stream.state.Bench;
import dev.tarn.engine.stream.state.Workshop;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import dev.tarn.engine.trace.Recorder;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.trace.TraceEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A run of a pipeline's streams: from their checkpoint, into their sinks, with a checkpoint now and
 * then.
 */
final class StreamRun implements StreamLoop.Keeping, AutoCloseable {
  /** The namespace of the tables for outputs that are kept though no node reads them. */
  private static final String KEPT = "kept";

  private final Surroundings surroundings;
  private final Plan plan;
  private final RunRequest request;
  private final Recorder recorder;
  private final Map<String, String> provenance;
  private final Route route;
  private final Workshop workshop;
  private final Tallies tallies;
  private final Stations stations;
  private final Checkpoints store;
  private final StreamMeter meter;
  private final Upkeep upkeep;
  private final Optional<CheckpointAudits> audits;
  private final StreamWatcher watcher;
  private final Map<PortRef, TableWrite> writes = new LinkedHashMap<>();
  private final Map<PortRef, TableOutlet> tables = new LinkedHashMap<>();
  private final Map<String, FileOutlet> files = new LinkedHashMap<>();
  private final Map<String, String> marks = new TreeMap<>();
  private final Map<String, Long> stateBytes = new HashMap<>();
  private Checkpoint last;

  /** The checkpoint in the catalog, while it is of another series than this run's. */
  private Optional<Checkpoint> replaced;

  private @Nullable LakeTransaction transaction;

  StreamRun(
      Surroundings surroundings,
      Plan plan,
      RunRequest request,
      Session session,
      Recorder recorder,
      Map<String, String> provenance,
      Upkeep upkeep) {
    this.upkeep = upkeep;
    this.surroundings = surroundings;
    this.plan = plan;
    this.request = request;
    this.recorder = recorder;
    this.provenance = provenance;
    Set<String> sinks =
        plan.nodes().stream()
            .filter(node -> node.isSink() && node.streams())
            .map(PlannedNode::name)
            .collect(toSet());
    this.route = new Route(plan, sinks, Set.of());
    this.audits =
        CheckpointAudits.of(
            surroundings,
            plan,
            new Staging.Origin(
                requireNonNull(provenance.get(SnapshotInfo.RUN)),
                request.pipeline(),
                request.again(),
                List.of()),
            sinks);
    this.workshop = new Workshop(session);
    this.store =
        new Checkpoints(
            surroundings.lake(),
            surroundings.project().lakeFolder(),
            request.pipeline(),
            request.params(),
            plan.lake().branch());
    for (PlannedNode node : route.nodes()) {
      if (node.operation() instanceof Operation.WriteTable(TableWrite write)) {
        writes.put(PortRef.main(node.name()), write);
      }
    }
    route.kept().forEach(output -> writes.put(output, keeping(output)));
    Map<TableName, Marks> found = new HashMap<>();
    LakeView view = surroundings.lake().view();
    writes.values().forEach(write -> found.put(write.table(), marks(view, write.table())));
    Map<String, String> fits = new TreeMap<>();
    route.keepers().forEach(node -> fits.put(node.name(), route.fit(node)));
    boolean startsOver = request.stream().reset() || route.isScripted();
    Map<TableName, Marks> checked = new HashMap<>(found);
    route.kept().forEach(output -> checked.remove(keeping(output).table()));
    this.last =
        (startsOver ? Optional.<Checkpoint>empty() : Resumption.find(store, checked, fits))
            .orElseGet(() -> Resumption.afresh(found, fits));
    this.replaced = store.readable().filter(own -> !own.id().equals(last.id()));
    this.marks.putAll(last.marks());
    this.tallies = new Tallies(plan, session);
    this.stations = new Stations(plan, route, workshop, tallies);
    this.meter = new StreamMeter(plan, route, tallies, recorder, request.stream().control());
    this.watcher = meter.and(new StreamTracer(recorder, tallies)).and(request.stream().watcher());
  }

  void run() {
    if (route.nodes().isEmpty()) {
      return;
    }
    StreamOptions options = request.stream().watchedBy(watcher);
    audits.ifPresent(
        all -> all.supersede(writes.values().stream().map(TableWrite::table).toList()));
    Map<String, TableName> kept = new TreeMap<>();
    route.kept().forEach(output -> kept.put(output.toString(), keeping(output).table()));
    meter.begin(surroundings.project().zone(), last.number(), kept);
    Auditing.begin(plan, route, recorder);
    recorder.add(
        new TraceEvent.Entered(
            RunState.Status.RUNNING, route.nodes().stream().map(PlannedNode::name).toList()));
    stations.open(
        this::bench,
        new Feed.Terms(options.follow(), options.drain(), true, new LiveLake(surroundings.lake())));
    openOutlets();
    try {
      new StreamLoop(plan, route, workshop, stations, this, options, last.now()).run();
    } catch (TarnException e) {
      stations.benches().values().forEach(bench -> bench.explain(e));
      throw e;
    }
  }

  /** Records the counts so far. Any thread may call it. */
  void sample() {
    meter.sample();
  }

  private Bench bench(PlannedNode node, Predicate<String> wanted) {
    Checkpoint.Node share = requireNonNull(last.nodes().get(node.name()));
    stateBytes.put(node.name(), store.bytes(last, share));
    return Stations.bench(
        node,
        workshop,
        store.folder(last, share),
        share.saved(),
        wanted,
        note -> recorder.add(new TraceEvent.Noted(note)));
  }

  private void openOutlets() {
    for (PlannedNode node : route.nodes()) {
      if (route.writes(node) && node.operation() instanceof Operation.Write(Sink sink)) {
        files.put(node.name(), new FileOutlet(sink, node.input(), benchOf(node.name())));
      }
    }
    LakeView view = surroundings.lake().view();
    Set<TableName> begun = new HashSet<>();
    writes.forEach(
        (output, write) -> {
          PlannedNode node = plan.node(output.node());
          PortRef rows = plan.shown(output);
          PlannedNode source = plan.node(rows.node());
          String logic = route.lineage(node.name());
          TableOutlet outlet =
              new TableOutlet(
                  write,
                  source.columns(rows.port()),
                  source.edge(rows.port()),
                  workshop,
                  benchOf(node.name()),
                  (how, columns, query) ->
                      stage(how, columns, query, logic, output.equals(PortRef.main(node.name()))));
          tables.put(output, outlet);
          if (last.number() == 0 && begun.add(write.table())) {
            NodeFailure.within(node.name(), () -> begin(outlet, write, node.isSink(), logic, view));
          }
        });
  }

  /**
   * Readies a table for a stream that starts over, so that it neither doubles rows nor loses
   * others'.
   */
  private boolean begin(
      TableOutlet outlet, TableWrite write, boolean isSink, String logic, LakeView view) {
    Marks found = marks(view, write.table());
    boolean appends = write.mode() == TableWrite.Mode.APPEND;
    boolean holds =
        !request.again()
            && found.mayHold(
                logic,
                replaced
                    .filter(
                        old -> !old.marks().getOrDefault(write.table().toString(), "").isEmpty())
                    .isPresent());
    boolean isTopic = write.topic().isPresent();
    boolean replaces =
        holds && found.ownsAll() && !isTopic && (!appends || route.isScripted() || !isSink);
    if (holds && appends && isSink && !replaces) {
      throw TarnException.failed(
          "%1$s already holds rows from this stream, and starting over would append them again. Empty it first, with %2$s %1$s, or add --again to have them twice."
              .formatted(write.table(), isTopic ? "DROP TABLE" : "DELETE FROM"));
    }
    if (replaces
        || (isSink && (!view.has(write.table()) || write.mode() == TableWrite.Mode.OVERWRITE))) {
      outlet.begin(replaces);
    }
    return replaces;
  }

  private TableWrite keeping(PortRef output) {
    String name = (request.pipeline() + "_" + output).replaceAll("[^\\p{L}\\p{N}]+", "_");
    return new TableWrite(new TableName(KEPT, name), TableWrite.Mode.APPEND, List.of(), Map.of());
  }

  private Marks marks(LakeView view, TableName table) {
    return new Marks(LiveLake.line(view, table).reversed(), store.stream());
  }

  private Bench benchOf(String node) {
    return requireNonNull(stations.benches().get(node));
  }

  @Override
  public void write(PlannedNode sink, Flow rows) {
    FileOutlet file = files.get(sink.name());
    if (file != null) {
      file.take(rows);
    } else {
      requireNonNull(tables.get(PortRef.main(sink.name()))).take(rows);
    }
  }

  @Override
  public void stepped(StepRows rows) {
    for (PortRef output : route.kept()) {
      Stations.at(
          output.node(),
          () -> {
            requireNonNull(tables.get(output)).take(rows.flow(output));
            return output;
          });
    }
  }

  private long stage(
      TableWrite write, List<Column> columns, String query, String logic, boolean isSink) {
    LakeTransaction open = transaction();
    Map<String, String> summary = new HashMap<>(provenance);
    Marks found = marks(open.view(), write.table());
    if (isSink && !last.nextMark().equals(marks.get(write.table().toString()))) {
      Resumption.requireUnmoved(last, write.table(), found);
    }
    summary.putAll(
        found.summary(last.nextMark(), logic, write.mode() == TableWrite.Mode.OVERWRITE));
    long rows =
        audits.isPresent()
            ? audits
                .get()
                .staging(open.view(), last.number() + 1)
                .write(open, workshop.session(), write, columns, query, summary)
            : open.write(write, columns, query, summary);
    marks.put(write.table().toString(), last.nextMark());
    return rows;
  }

  private LakeTransaction transaction() {
    if (transaction == null) {
      transaction = surroundings.lake().begin(surroundings.lake().view(), workshop.session());
    }
    return transaction;
  }

  @Override
  public void checkpoint(long now, boolean isLast) {
    tables.forEach(
        (output, outlet) ->
            Stations.at(
                output.node(),
                () -> {
                  outlet.flush();
                  return output;
                }));
    Map<String, Checkpoint.Node> nodes = new TreeMap<>();
    last.nodes()
        .forEach(
            (name, share) ->
                nodes.put(
                    name,
                    new Checkpoint.Node(
                        share.fit(),
                        share.folder(),
                        // A script starts over in every run.
                        route.isScripted() ? Map.of() : Stations.at(name, benchOf(name)::save))));
    if (transaction != null || last.number() == 0 || !nodes.equals(last.nodes())) {
      commit(last.next(now, nodes, marks));
    }
    files.forEach(
        (node, file) -> {
          if ((isLast || !route.isScripted())
              && NodeFailure.within(node, () -> file.publish(isLast))) {
            recorder.add(new TraceEvent.Published(file.target()));
          }
        });
    if (!isLast) {
      upkeep.between(now);
    }
  }

  private void commit(Checkpoint next) {
    boolean isStaged = audits.isPresent() && transaction != null;
    List<TableChange> changes;
    try (LakeTransaction open = transaction()) {
      transaction = null;
      if (!isStaged) {
        store.stage(next, open);
      }
      changes = open.commit();
    }
    if (isStaged) {
      changes =
          audits
              .orElseThrow()
              .settle(
                  changes,
                  publishing -> store.stage(next, publishing),
                  report -> recorder.add(new TraceEvent.Audited(report)),
                  note -> recorder.add(new TraceEvent.Noted(note)));
    }
    last = next;
    watcher.checkpointed(next.number(), changes);
    stations
        .benches()
        .forEach(
            (name, bench) ->
                Stations.at(
                    name,
                    () -> {
                      bench.committed();
                      return name;
                    }));
    if (!route.isScripted()) {
      store.sweep(next);
    }
    replaced.ifPresent(store::discard);
    replaced = Optional.empty();
    next.nodes().forEach((name, share) -> stateBytes.put(name, store.bytes(next, share)));
    meter.read(this::gauges);
  }

  @Override
  public void held() {
    meter.read(this::gauges);
  }

  @Override
  public Map<Gauge, Long> gauges(String node) {
    Bench bench = stations.benches().get(node);
    if (bench == null) {
      return Map.of();
    }
    Map<Gauge, Long> gauges = bench.gauges();
    gauges.put(Gauge.STATE_BYTES, stateBytes.getOrDefault(node, 0L));
    return gauges;
  }

  @Override
  public void close() {
    try (tallies;
        stations;
        CheckpointAudits _ = audits.orElse(null);
        LakeTransaction _ = transaction) {
      sample();
    }
    if (route.isScripted() || last.number() == 0) {
      store.discard(last);
    }
  }
}
