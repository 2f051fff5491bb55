package dev.tarn.engine.lake.branch;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.lake.change.RowPatch;
import dev.tarn.engine.lake.change.Scratch;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.BranchDefinition;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Edit;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RefOperation.Side;
import dev.tarn.engine.table.RowChange;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableMerge;
import dev.tarn.engine.table.TableMerge.Way;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Brings the changes that led to a snapshot to a branch, in the cheapest way that is right. If
 * another writer commits first, it is worked out again for what that one has left.
 */
public final class MergeEdit implements Edit {
  private static final Set<String> OF_A_RUN =
      Set.of(
          SnapshotInfo.RUN,
          SnapshotInfo.PIPELINE,
          SnapshotInfo.PIPELINE_VERSION,
          SnapshotInfo.GIT_COMMIT);

  private final PendingTable table;
  private final Request request;
  private final String target;
  private Optional<TableMerge> result = Optional.empty();

  /** Gives up the files that were written for the target's earlier head. */
  private Consumer<Draft> retire = _ -> {};

  /**
   * What to merge.
   *
   * @param source the name by which messages and summaries call {@code head}
   * @param since where the changes start, if history is not to say: a snapshot, or else the start
   * @param key empty for the table's own
   */
  public record Request(
      String source,
      long head,
      String target,
      Optional<OptionalLong> since,
      List<String> key,
      Optional<Side> prefer) {}

  public MergeEdit(PendingTable table, Request request) {
    this.table = table;
    this.request = request;
    this.target = request.target();
  }

  /** What it did when last applied. After a conflict, the transaction must not commit. */
  public TableMerge result() {
    return result.orElseThrow();
  }

  /** The error that names the rows of merges that conflict. */
  public static TarnException refusal(List<TableMerge> merges) {
    return refusal(
        merges, "Make these rows the same on both, or prefer one branch, and merge again.");
  }

  /** The same, with another remedy. */
  public static TarnException refusal(List<TableMerge> merges, String remedy) {
    return TarnException.failed(
        merges.stream()
            .filter(merge -> merge.way() == Way.CONFLICT)
            .map(merge -> merge.explain(12))
            .collect(
                joining(
                    "\n",
                    "Conflict: the two branches have changed the same rows. No table was"
                        + " changed.\n",
                    "\n" + remedy)));
  }

  @Override
  public void applyTo(Draft draft) {
    boolean isRepeat = result.isPresent();
    if (request.since().isPresent()) {
      draft.requireUnmoved(target, "this change");
    }
    if (Draft.head(draft.began(), target).isPresent() && !draft.isOn(target)) {
      throw draft.conflict("dropped its branch " + target, "Create the branch again.");
    }
    retire.accept(draft);
    retire = _ -> {};
    result = Optional.of(merge(draft, snapshot(draft, request.head())));
    if (isRepeat && result().way() == Way.CONFLICT) {
      throw refusal(List.of(result()));
    }
  }

  private TableMerge merge(Draft draft, Snapshot source) {
    TableMetadata metadata = draft.metadata();
    Optional<Snapshot> head = Draft.head(draft.table(), target);
    boolean isThere = draft.isOn(target);
    if (isThere) {
      draft.requireBranch(target);
    }
    if (head.isEmpty() && isThere && isBlank(metadata, source)) {
      return outcome(Way.NONE, "has nothing to bring");
    }
    if (head.isEmpty() && request.since().filter(OptionalLong::isPresent).isEmpty()) {
      draft.move(target, source);
      return outcome(Way.FAST_FORWARD, isThere ? "fast-forwards" : "is new on " + target);
    }
    Snapshot ours = head.orElseThrow(() -> draft.conflict("replaced it", "Run again."));
    Ancestry ancestry = new Ancestry(metadata);
    Set<Long> held = ancestry.reach(List.of(ours.snapshotId()));
    if (held.contains(source.snapshotId())) {
      return outcome(Way.NONE, "has nothing to bring");
    }
    if (request
        .since()
        .map(since -> since.equals(OptionalLong.of(ours.snapshotId())))
        .orElseGet(() -> ancestry.follows(source.snapshotId(), ours.snapshotId()))) {
      draft.move(target, source);
      return outcome(Way.FAST_FORWARD, "fast-forwards");
    }
    Base base =
        request
            .since()
            .<Base>map(
                since ->
                    new Base.At(since.stream().mapToObj(id -> snapshot(draft, id)).findFirst()))
            .or(
                () ->
                    new MergeBases(metadata, ancestry).find(ours.snapshotId(), source.snapshotId()))
            .orElseThrow(this::lostBase);
    // A merge says that the target now has all that the source descends from.
    boolean isWhole = base.anchor().map(anchor -> held.contains(anchor.snapshotId())).orElse(true);
    return diverged(draft, base, ours, source, isWhole);
  }

  private boolean isBlank(TableMetadata metadata, Snapshot source) {
    return source.parentId() == null
        && Replay.changesNoRow(source)
        && BranchDefinition.at(metadata, source).schema().sameSchema(metadata.schema());
  }

  private TableMerge diverged(
      Draft draft, Base base, Snapshot ours, Snapshot source, boolean isWhole) {
    TableMetadata metadata = draft.metadata();
    TableMetadata theirs = BranchDefinition.at(metadata, source);
    Function<Snapshot, Map<String, String>> origin =
        upTo ->
            isWhole
                ? Map.of(
                    SnapshotInfo.MERGED_FROM,
                    Long.toString(upTo.snapshotId()),
                    SnapshotInfo.MERGED_BRANCH,
                    request.source())
                : Map.of();
    if (Takeover.isDue(draft.metadata(target), ours, base, theirs.schema())) {
      Takeover takeover = new Takeover(table, draft, theirs, source);
      retire = takeover::retire;
      long rows = takeover.commit(draft, target, summary(metadata, source, origin));
      return outcome(Way.ROWS, "takes its columns and its " + Counts.of(rows, "row"));
    }
    Optional<TableMetadata> before =
        base.anchor().map(anchor -> BranchDefinition.at(metadata, anchor));
    TableMetadata definition = BranchDefinition.merge(before, theirs, draft.metadata(target));
    List<String> key =
        request.key().isEmpty()
            ? MergeKey.of(
                new TableState(
                    table.name(),
                    definition,
                    draft.io(),
                    definition.schema(),
                    Optional.empty(),
                    List.of()))
            : request.key().stream().map(name -> MergeKey.column(definition, name)).toList();
    if (key.isEmpty()
        && request.since().isEmpty()
        && new MergeBases(metadata, new Ancestry(metadata))
            .overlapInPart(ours.snapshotId(), source.snapshotId())) {
      throw TarnException.failed(
          ("Conflict: a pipeline has appended some of the same files to %s on both %s and %s, so a"
               + " merge would double rows. No table was changed. Roll one of the appends back, or"
               + " name a key in the table property %s.")
              .formatted(table.name(), target, request.source(), Settings.KEY));
    }
    Optional<List<Snapshot>> appends =
        appends(metadata, base, source)
            .filter(_ -> Replay.fits(theirs.schema(), definition.schema()));
    if (appends.filter(List::isEmpty).isPresent()
        && definition.schema().sameSchema(draft.metadata(target).schema())) {
      return outcome(Way.NONE, "has nothing to bring");
    }
    appends = appends.filter(found -> !found.isEmpty());
    if (appends.isPresent() && key.isEmpty()) {
      return replay(draft, before, theirs, appends.get(), origin);
    }
    try (Scratch scratch = new Scratch(table.session())) {
      RowMerge rows = new RowMerge(table, draft.table().orElseThrow(), definition, key, scratch);
      RowMerge.Result merged = rows.merge(base, ours, source, request.prefer());
      long disputed = rows.countDisputed(merged);
      Optional<Rows> conflicts =
          disputed == 0
              ? Optional.empty()
              : Optional.of(rows.disputes(merged, target, request.source()));
      if (disputed > 0 && request.prefer().isEmpty()) {
        return new TableMerge(table.name(), Way.CONFLICT, dispute(disputed, key), conflicts);
      }
      if (appends.isPresent() && disputed == 0 && rows.takesAll(merged)) {
        return replay(draft, before, theirs, appends.get(), origin);
      }
      RowPatch written =
          new RowPatch(table, draft, target, definition, merged.patch(), key, scratch);
      retire = written::retire;
      written.commit(draft, summary(metadata, source, origin));
      return new TableMerge(
          table.name(), Way.ROWS, describe(written.outcome()) + settled(disputed, key), conflicts);
    }
  }

  /** What a snapshot of copied rows says. Those of a staged run go on naming that run. */
  private Map<String, String> summary(
      TableMetadata metadata, Snapshot source, Function<Snapshot, Map<String, String>> origin) {
    Map<String, String> summary = new HashMap<>();
    if (request.since().isPresent()) {
      for (Snapshot staged : SnapshotUtil.ancestorsOf(source.snapshotId(), metadata::snapshot)) {
        if (request.since().get().equals(OptionalLong.of(staged.snapshotId()))) {
          break;
        }
        // The run's own write is the oldest; mends come after it.
        if (Manifests.summary(staged).containsKey(SnapshotInfo.RUN)) {
          summary = new HashMap<>(Manifests.summary(staged));
          summary.keySet().retainAll(OF_A_RUN);
        }
      }
      // A staged checkpoint must still be known by its marks.
      for (Map.Entry<String, String> entry : Manifests.summary(source).entrySet()) {
        if (entry.getKey().equals(SnapshotInfo.CHECKPOINT)
            || entry.getKey().startsWith("tarn.stream")) {
          summary.put(entry.getKey(), entry.getValue());
        }
      }
    }
    summary.putAll(origin.apply(source));
    return summary;
  }

  /** The source's appends that the target lacks, oldest first; empty if it did anything else. */
  private static Optional<List<Snapshot>> appends(
      TableMetadata metadata, Base base, Snapshot source) {
    Set<Snapshot> shared = new HashSet<>();
    Base start = base;
    while (start instanceof Base.Shared(Base rest, Snapshot change)) {
      shared.add(change);
      start = rest;
    }
    if (!(start instanceof Base.At(Optional<Snapshot> anchor))) {
      return Optional.empty();
    }
    List<Snapshot> appends = new ArrayList<>();
    Long end = anchor.map(Snapshot::snapshotId).orElse(null);
    for (Long id = source.snapshotId(); !Objects.equals(id, end); ) {
      Snapshot snapshot = id == null ? null : metadata.snapshot(id);
      if (snapshot == null) {
        return Optional.empty();
      }
      if (!shared.remove(snapshot) && !Replay.changesNoRow(snapshot)) {
        if (!Replay.isAppend(snapshot)) {
          return Optional.empty();
        }
        appends.add(snapshot);
      }
      id = snapshot.parentId();
    }
    // A shared change that came by a merge lies within some other snapshot.
    return shared.isEmpty() ? Optional.of(appends.reversed()) : Optional.empty();
  }

  private TableMerge replay(
      Draft draft,
      Optional<TableMetadata> before,
      TableMetadata theirs,
      List<Snapshot> appends,
      Function<Snapshot, Map<String, String>> origin) {
    long rows = 0;
    for (Snapshot append : appends) {
      table.session().cancellation().check();
      TableMetadata definition = BranchDefinition.merge(before, theirs, draft.metadata(target));
      rows +=
          Replay.commit(draft, target, definition, append, origin.apply(append), table.scanner());
    }
    return outcome(
        Way.REPLAY,
        "replays %s, with %s"
            .formatted(Counts.of(appends.size(), "append"), Counts.of(rows, "row")));
  }

  private static String describe(RowChange.Outcome rows) {
    return "inserts %s, updates %s and deletes %s"
        .formatted(
            Counts.of(rows.inserted(), "row"),
            Counts.grouped(rows.updated()),
            Counts.grouped(rows.deleted()));
  }

  private String dispute(long count, List<String> key) {
    return key.isEmpty()
        ? "both removed %s, and then added different ones. To have rows matched by a key, name its columns in the table property %s"
            .formatted(Counts.of(count, "row"), Settings.KEY)
        : "both changed %s, by the key %s"
            .formatted(Counts.of(count, "row"), String.join(", ", key));
  }

  private String settled(long count, List<String> key) {
    String winner = request.prefer().equals(Optional.of(Side.SOURCE)) ? request.source() : target;
    if (count == 0) {
      return "";
    }
    return key.isEmpty()
        ? "; it has no key, so all its rows are as on " + winner
        : "; %s in conflict as on %s".formatted(Counts.of(count, "row"), winner);
  }

  private TableMerge outcome(Way way, String detail) {
    return new TableMerge(table.name(), way, detail, Optional.empty());
  }

  private TarnException lostBase() {
    return TarnException.failed(
        ("Cannot merge %s into %s: the history of %s no longer shows where they parted, as after"
             + " another engine has expired or replaced it. No table was changed. Compare them with"
             + " `tarn diff`, and bring the rows over with MERGE INTO.")
            .formatted(request.source(), target, table.name()));
  }

  private static Snapshot snapshot(Draft draft, long id) {
    return RefEdit.snapshot(draft, Long.toString(id));
  }
}
