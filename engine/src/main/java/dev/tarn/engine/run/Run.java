package dev.tarn.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.plan.InvalidPipeline;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.plan.Planner;
import dev.tarn.engine.plan.Surroundings;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.ExclusiveLock;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.trace.Recorder;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.trace.RunState.Status;
import dev.tarn.engine.trace.TraceEvent;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One run of a pipeline, from its lock to its saved trace. */
public final class Run {
  private static final Duration TICK = Duration.ofMillis(100);
  private static final Duration LOOK_FOR_ROWS_EVERY = Duration.ofMillis(250);
  private static final DateTimeFormatter ID =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Surroundings surroundings;
  private final RunRequest request;
  private final Consumer<RunState> watcher;
  private final String id =
      ID.format(Instant.now()) + "-" + HexFormat.of().toHexDigits((short) new Random().nextInt());
  private final Recorder recorder;
  private Runnable sampler = () -> {};
  private boolean isPipelineKept;

  // A stream that learns better types starts over, which must not repeat what has been committed.
  private boolean hasWrittenBounded;
  private boolean hasCheckpoint;

  public Run(Surroundings surroundings, RunRequest request, Consumer<RunState> watcher) {
    this.surroundings = surroundings;
    this.request = request;
    this.watcher = watcher;
    this.recorder = new Recorder(id, request.pipeline());
  }

  /** Throws only if the run cannot begin; how it ended is in the state returned. */
  public RunState execute() {
    try (var _ = lock()) {
      TraceEvent.Ended end;
      try (ScheduledExecutorService ticker =
          Executors.newSingleThreadScheduledExecutor(
              Thread.ofPlatform().daemon().name("tarn-progress").factory())) {
        var _ =
            ticker.scheduleWithFixedDelay(this::tick, 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
        end = planAndRun();
      }
      recorder.add(end);
      keepPipeline();
      try {
        new TraceStore(surroundings.project()).save(recorder.trace());
      } catch (IOException e) {
        recorder.add(
            new TraceEvent.Noted(TarnException.cannot("keep this run's trace", e).getMessage()));
      }
      RunState state = recorder.state();
      watcher.accept(state);
      return state;
    }
  }

  /** One run of a pipeline on a branch goes at a time. */
  private ExclusiveLock lock() {
    // A branch's name can be anything, and may differ from another's only in case.
    UUID branch = UUID.nameUUIDFromBytes(surroundings.lake().branch().getBytes(UTF_8));
    return ExclusiveLock.tryTake(
            surroundings.project().scratchFolder().resolve("locks"),
            request.pipeline() + "." + branch + ".lock")
        .orElseThrow(
            () ->
                TarnException.failed(
                    request.pipeline()
                        + " is already running. Wait for that run to end, or cancel it."));
  }

  /** Keeps the pipeline's text as soon as a snapshot names it. */
  private synchronized void keepPipeline() {
    try {
      RunState state = recorder.state();
      if (!isPipelineKept && (!state.changes().isEmpty() || state.audit().isPresent())) {
        isPipelineKept = true;
        new PipelineVersions(surroundings.project()).keep(request.document().text());
      }
    } catch (TarnException e) {
      recorder.add(new TraceEvent.Noted(e.getMessage()));
    }
  }

  private TraceEvent.Ended planAndRun() {
    try {
      return firstPlan()
          .map(plan -> StartOver.retrying(runnable(plan), this::replan, this::attempt))
          .orElseGet(() -> new TraceEvent.Ended(Status.DONE, "", ""));
    } catch (NodeFailure e) {
      return new TraceEvent.Ended(Status.FAILED, e.node(), e.reason());
    } catch (TarnException e) {
      return switch (e.kind()) {
        case INVALID -> throw e;
        case REFUSED -> new TraceEvent.Ended(Status.REFUSED, "", "");
        case CANCELLED -> new TraceEvent.Ended(Status.CANCELLED, "", "");
        case FAILED -> new TraceEvent.Ended(Status.FAILED, "", e.getMessage());
      };
    }
  }

  private Plan plan() {
    return Planner.plan(surroundings, request.document(), request.params());
  }

  /** Empty if all sinks wait for a source's first rows, and the run does not wait with them. */
  private Optional<Plan> firstPlan() {
    StreamOptions options = request.stream();
    Plan plan = plan();
    if (awaitsRows(plan)) {
      plan.problems().stream()
          .filter(Problem::awaitsRows)
          .forEach(problem -> recorder.add(new TraceEvent.Noted(problem.message())));
    }
    for (; awaitsRows(plan); plan = plan()) {
      if (!options.follow() || options.control().isStopping()) {
        return Optional.empty();
      }
      options.control().rest(LOOK_FOR_ROWS_EVERY.toMillis());
      surroundings.files().cancellation().check();
    }
    return Optional.of(plan);
  }

  private boolean awaitsRows(Plan plan) {
    return !plan.isRunnable()
        && plan.problems().stream().filter(Problem::isError).allMatch(Problem::awaitsRows)
        && (request.stream().follow() || plan.nodes().stream().noneMatch(PlannedNode::isSink));
  }

  private static Plan runnable(Plan plan) {
    if (!plan.isRunnable()) {
      throw new InvalidPipeline(plan.document(), plan.problems());
    }
    if (plan.nodes().stream().noneMatch(node -> node.isSink() || node.maintains())) {
      throw TarnException.invalid(
          "This pipeline writes nothing. Add a write-table or write-file node, or preview a node to"
              + " see its rows.");
    }
    return plan;
  }

  private Plan replan(String source) {
    recorder.add(new TraceEvent.Restarted());
    Plan plan = plan();
    if (!plan.isRunnable()) {
      throw new NodeFailure(
          source,
          "Its later rows need other types than its first ones, and with those the pipeline is"
              + " wrong. "
              + new InvalidPipeline(plan.document(), plan.problems()).getMessage()
              + " Set types on "
              + source
              + " to have the rows that do not fit named or rejected.",
          null);
    }
    return plan;
  }

  private TraceEvent.Ended attempt(Plan plan) {
    for (Problem warning : plan.problems()) {
      recorder.add(
          new TraceEvent.Warned(
              warning.place() instanceof Place.InNode place ? place.node() : "",
              warning.message()));
    }
    Map<String, String> provenance =
        new HashMap<>(Map.of(SnapshotInfo.RUN, id, SnapshotInfo.PIPELINE, request.pipeline()));
    provenance.put(
        SnapshotInfo.PIPELINE_VERSION, PipelineVersions.version(request.document().text()));
    surroundings
        .project()
        .gitCommit()
        .ifPresent(commit -> provenance.put(SnapshotInfo.GIT_COMMIT, commit));
    if (!hasWrittenBounded) {
      writeBounded(plan, provenance);
      hasWrittenBounded = true;
    }
    try (Session session = surroundings.files().sibling(surroundings.files().cancellation())) {
      Upkeep upkeep = new Upkeep(plan, surroundings.lake(), session, recorder, provenance);
      if (plan.streams()) {
        stream(plan, session, provenance, upkeep);
      }
      upkeep.finish();
    }
    return new TraceEvent.Ended(Status.DONE, "", "");
  }

  private void writeBounded(Plan plan, Map<String, String> provenance) {
    try (Session session = surroundings.files().sibling(surroundings.files().cancellation());
        Sinks sinks = new Sinks(surroundings, plan, session, recorder);
        Attempt current =
            new Attempt(plan, session, recorder, sinks, sinks.choose(request, provenance))) {
      watch(current::sample);
      try {
        current.run();
      } finally {
        watch(() -> {});
      }
    }
  }

  private void stream(Plan plan, Session session, Map<String, String> provenance, Upkeep upkeep) {
    try (StreamRun stream =
        new StreamRun(surroundings, plan, remaining(), session, recorder, provenance, upkeep)) {
      watch(stream::sample);
      try {
        stream.run();
      } finally {
        watch(() -> {});
      }
    }
  }

  /** The request, less a reset that has been committed. */
  private RunRequest remaining() {
    StreamOptions options = hasCheckpoint ? request.stream().withoutReset() : request.stream();
    StreamWatcher noting =
        new StreamWatcher() {
          @Override
          public void stepped(StepView step) {}

          @Override
          public void checkpointed(long number, List<TableChange> changes) {
            hasCheckpoint = true;
          }
        };
    return new RunRequest(
        request.pipeline(),
        request.document(),
        request.params(),
        request.again(),
        options.watchedBy(noting.and(options.watcher())));
  }

  private synchronized void watch(Runnable current) {
    sampler = current;
  }

  private synchronized void tick() {
    sampler.run();
    keepPipeline();
    watcher.accept(recorder.state());
  }
}
