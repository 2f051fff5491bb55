package dev.tarn.engine.audit;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.LakeTransaction;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.plan.Surroundings;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.ExclusiveLock;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.StagedTable;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/** The staging branch of a run in progress. Closing it forgets a run that committed nothing. */
public final class Staging implements AutoCloseable {
  private static final String INPUT = "temp.main." + Sql.name("tarn:upserted");
  private static final String MERGE_MODE = "write.merge.mode";

  private final Surroundings surroundings;
  private final Plan plan;
  private final Origin origin;
  private final LakeView before;
  private final long checkpoint;
  private final Archive archive;
  private final Dossier dossier;
  private final ExclusiveLock lock;
  private final Map<TableName, TableWrite> writes = new LinkedHashMap<>();
  private final Map<TableName, List<String>> judges = new HashMap<>();

  /** What a report says of the run itself. */
  public record Origin(String run, String pipeline, boolean again, List<String> files) {}

  /**
   * Reserves a branch.
   *
   * @param before the lake as the writes find it
   * @param checkpoint the number of the stream's checkpoint that is staged, or 0 for a batch
   */
  Staging(
      Surroundings surroundings,
      Plan plan,
      LakeView before,
      Origin origin,
      Set<String> sinks,
      long checkpoint) {
    this.before = before;
    this.checkpoint = checkpoint;
    this.origin = origin;
    this.surroundings = surroundings;
    this.plan = plan;
    this.archive = new Archive(Audits.folder(surroundings.project()), surroundings.lake());
    List<TableName> tables = new ArrayList<>();
    for (PlannedNode node : plan.nodes()) {
      if (sinks.contains(node.name())
          && node.operation() instanceof Operation.WriteTable(TableWrite write)) {
        tables.add(write.table());
      } else if (audits(node, sinks)) {
        judges
            .computeIfAbsent(node.input().table().orElseThrow(), _ -> new ArrayList<>())
            .add(node.name());
      }
    }
    List<String> refs =
        tables.stream()
            .flatMap(table -> before.describe(table).stream())
            .flatMap(info -> info.refs().stream())
            .map(TableInfo.Ref::name)
            .toList();
    dossier = archive.reserve(origin.pipeline(), refs);
    lock = dossier.lock();
  }

  /** Empty unless one of the {@code sinks} that take part in the run is audited. */
  public static Optional<Staging> begin(
      Surroundings surroundings, Plan plan, Origin origin, Set<String> sinks) {
    return isNeeded(plan, sinks)
        ? Optional.of(new Staging(surroundings, plan, plan.lake(), origin, sinks, 0))
        : Optional.empty();
  }

  static boolean isNeeded(Plan plan, Set<String> sinks) {
    return plan.nodes().stream().anyMatch(node -> audits(node, sinks));
  }

  private static boolean audits(PlannedNode node, Set<String> sinks) {
    return node.operation() instanceof Operation.Audit
        && sinks.contains(node.from().getFirst().node());
  }

  public String branch() {
    return dossier.branch();
  }

  /** As {@link LakeTransaction#write}, to the staging branch. */
  public long write(
      LakeTransaction transaction,
      Session session,
      TableWrite write,
      List<Column> input,
      String query,
      Map<String, String> summary) {
    writes.putIfAbsent(write.table(), write);
    Map<String, String> marked = new HashMap<>(summary);
    marked.put(AuditReport.STAGED_ON, branch());
    if (!judges.containsKey(write.table()) || !carriesRowsOver(write)) {
      return transaction.write(write, input, query, marked, branch());
    }
    session.execute("CREATE OR REPLACE TEMPORARY TABLE " + INPUT + " AS " + query);
    long rows = transaction.write(write, input, "FROM " + INPUT, marked, branch());
    List<Column> stored = before.check(write, input);
    session.execute(
        "COPY (SELECT %s FROM %s) TO %s (FORMAT parquet, COMPRESSION zstd)"
            .formatted(
                Sql.casts(
                    write.key().stream()
                        .map(name -> Column.find(stored, name).orElseThrow())
                        .toList()),
                INPUT,
                Sql.text(dossier.keys(write.table()).toString())));
    session.execute("DROP TABLE " + INPUT);
    return rows;
  }

  /** Whether the new files will mix the input with older rows, so that its keys must be kept. */
  private boolean carriesRowsOver(TableWrite write) {
    Map<String, String> properties = new HashMap<>();
    before.describe(write.table()).ifPresent(info -> properties.putAll(info.properties()));
    properties.putAll(write.properties());
    return write.mode() == TableWrite.Mode.UPSERT
        && "copy-on-write".equalsIgnoreCase(properties.get(MERGE_MODE));
  }

  /**
   * Audits what was committed to the staging branch, and publishes it if it passes. If that is
   * cancelled the branch is dropped, and after any other failure it stays.
   *
   * @param alongside adds to the transaction that publishes
   * @param watcher hears of the report whenever it changes
   * @param notes hears what else the user should know
   * @return the changes as they were published
   * @throws TarnException of the kind {@code REFUSED} if a rule failed
   */
  public List<TableChange> publish(
      List<TableChange> staged,
      Consumer<LakeTransaction> alongside,
      Consumer<AuditReport> watcher,
      Consumer<String> notes) {
    AuditReport report;
    try {
      report = settle(staged, alongside, watcher);
    } finally {
      tidy().forEach(notes);
    }
    if (report.state() == AuditReport.State.FAILED) {
      throw TarnException.refused(report.describe());
    }
    return staged.stream()
        .map(
            change ->
                new TableChange(
                    change.table(),
                    change.mode(),
                    report.table(change.table()).orElseThrow().published().orElseThrow(),
                    change.rows(),
                    change.files()))
        .toList();
  }

  private AuditReport settle(
      List<TableChange> staged,
      Consumer<LakeTransaction> alongside,
      Consumer<AuditReport> watcher) {
    Dossier.Rules rules = new Dossier.Rules(plan.document().text(), plan.params());
    dossier.save(rules);
    AuditReport report = dossier.save(report(staged));
    watcher.accept(report);
    try {
      report = new Trial(surroundings, dossier, report, rules).publishAsWritten(alongside);
    } catch (TarnException e) {
      if (e.kind() == TarnException.Kind.CANCELLED) {
        try (Session tidying = surroundings.files().sibling(new Cancellation())) {
          watcher.accept(
              new Disposal(archive, surroundings.lake(), tidying)
                  .discard(dossier, report, "The run was cancelled."));
        }
        throw e;
      }
      watcher.accept(dossier.save(report.with(AuditReport.State.STAGED, e.getMessage())));
      throw TarnException.failed(e.getMessage(), e);
    }
    watcher.accept(report);
    return report;
  }

  private AuditReport report(List<TableChange> staged) {
    List<StagedTable> tables = new ArrayList<>();
    writes.forEach(
        (table, write) -> {
          List<TableChange> own =
              staged.stream().filter(change -> change.table().equals(table)).toList();
          tables.add(
              new StagedTable(
                  table,
                  write.mode(),
                  write.key(),
                  judges.getOrDefault(table, List.of()),
                  Refs.current(before, table),
                  own.getLast().snapshot(),
                  own.stream().mapToLong(TableChange::rows).sum(),
                  OptionalLong.empty()));
        });
    return new AuditReport(
        branch(),
        origin.run(),
        origin.pipeline(),
        plan.lake().branch(),
        Instant.now(),
        tables,
        origin.files(),
        origin.again(),
        checkpoint,
        List.of(),
        AuditReport.State.STAGED,
        "");
  }

  /** Keeps a pipeline's reports from piling up, and returns what the user should know of that. */
  private List<String> tidy() {
    try (Session session = surroundings.files().sibling(new Cancellation())) {
      return new Disposal(archive, surroundings.lake(), session).tidy(origin.pipeline());
    } catch (TarnException e) {
      return List.of(e.getMessage());
    }
  }

  @Override
  public void close() {
    lock.close();
    if (!dossier.hasReport()) {
      dossier.delete();
    }
  }
}
