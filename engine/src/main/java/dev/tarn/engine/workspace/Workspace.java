package dev.tarn.engine.workspace;

import dev.tarn.engine.audit.Audits;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeTransaction;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.node.Memory;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.Planner;
import dev.tarn.engine.plan.Surroundings;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.query.Result;
import dev.tarn.engine.query.Script;
import dev.tarn.engine.query.ScriptCheck;
import dev.tarn.engine.query.TableCondition;
import dev.tarn.engine.run.Preview;
import dev.tarn.engine.run.Run;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.run.StreamStatements;
import dev.tarn.engine.run.TraceStore;
import dev.tarn.engine.sql.SqlFunction;
import dev.tarn.engine.table.Alteration;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.RefOutcome;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.trace.Trace;
import dev.tarn.engine.travel.TimeTravel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;

/**
 * An open project. Safe to share among threads. Methods that take a {@link Cancellation} can be
 * slow, and throw {@link TarnException} with a message for the user.
 */
public final class Workspace implements AutoCloseable {
  private final Project project;
  private final NodeTypes types;
  private final Lake lake;
  private final Databases databases;
  private final Memory memory;
  private volatile List<SqlFunction> functions = List.of();

  private Workspace(
      Project project, NodeTypes types, Lake lake, Databases databases, Memory memory) {
    this.project = project;
    this.types = types;
    this.lake = lake;
    this.databases = databases;
    this.memory = memory;
  }

  /** Quick, and writes nothing: DuckDB starts on first use. */
  public static Workspace open(Project project, NodeTypes types) {
    return new Workspace(
        project, types, Lake.open(project.lakeFolder()), new Databases(project), new Memory());
  }

  /**
   * The same project, in which all reading and writing of tables is on a branch of the lake, or
   * reads a tag. It is quick, and shares all with this one: closing either closes both.
   */
  public Workspace on(String branch) {
    return new Workspace(project, types, lake.on(branch), databases, memory);
  }

  public Project project() {
    return project;
  }

  public NodeTypes nodeTypes() {
    return types;
  }

  public Lake lake() {
    return lake;
  }

  /** Checks a pipeline. Mistakes are in the plan, not thrown. */
  public Plan plan(
      PipelineDocument document, Map<String, String> params, Cancellation cancellation) {
    return within(
        databases.files(cancellation),
        surroundings -> Planner.plan(surroundings, document, params));
  }

  /**
   * The first rows of an output; for a sink, the rows that it would write. Nothing is committed,
   * and mistakes in nodes that the output does not depend on do not matter. The columns differ from
   * the plan's if reading showed a guessed type to be wrong; planning again then gives the new
   * ones.
   */
  public Rows preview(Plan plan, PortRef output, RowRequest request, Cancellation cancellation) {
    return preview(plan, output, cancellation, result -> result.first(request));
  }

  /** As above, for a reader of one's own, which may be called more than once. */
  public <T> T preview(
      Plan plan, PortRef output, Cancellation cancellation, Function<Result, T> reader) {
    return within(
        databases.spilling(cancellation),
        surroundings -> Preview.read(surroundings, plan, output, reader));
  }

  /** Reads a table at any of its versions, as {@code view} has them. */
  public TimeTravel travel(LakeView view, TableName table) {
    return new TimeTravel(view, table, project.folder(), databases::spilling);
  }

  /** The first rows of a query that the lake has made, such as that for one file's rows. */
  public Rows rows(String query, RowRequest request, Cancellation cancellation) {
    try (Session session = databases.spilling(cancellation)) {
      return new Result(session, session.describe(query), query).first(request);
    }
  }

  /** Changes a table's definition, in a commit of its own. */
  public void alter(TableName table, Alteration alteration, Cancellation cancellation) {
    try (Session session = databases.files(cancellation);
        LakeTransaction transaction = lake.begin(lake.view(), session)) {
      transaction.alter(table, alteration);
      transaction.commit();
    }
  }

  /** The mistakes in SQL statements that show without running them. Nothing is written. */
  public List<ScriptCheck.Mistake> check(String statements, Cancellation cancellation) {
    try (Session session = databases.files(cancellation)) {
      return new ScriptCheck(
              statements, project.folder(), lake, Optional.of(streams(cancellation)), session)
          .mistakes();
    }
  }

  /** What a query with that condition lets its scan skip files by. */
  public RowFilter filter(TableCondition condition, Cancellation cancellation) {
    try (Session session = databases.files(cancellation)) {
      return condition.filter(project.folder(), lake, session);
    }
  }

  /** What an operation on branches and tags would do. A merge's conflicts are in the outcome. */
  public RefOutcome preview(RefOperation operation, Cancellation cancellation) {
    try (Session session = databases.spilling(cancellation)) {
      return lake.preview(operation, session);
    }
  }

  /** Carries out an operation on branches and tags, in all its tables or none. */
  public RefOutcome apply(RefOperation operation, Cancellation cancellation) {
    try (Session session = databases.spilling(cancellation)) {
      return lake.apply(operation, session);
    }
  }

  /** Runs SQL statements, in which a file's path is relative to the project. */
  public void sql(String statements, Script.Output output, Cancellation cancellation) {
    try (Session session = databases.spilling(cancellation)) {
      // Only for paths that a query computes; those that are written out are made absolute.
      session.execute("SET file_search_path = " + Sql.text(project.folder().toString()));
      new Script(
              statements,
              project.folder(),
              lake,
              Optional.of(audits()),
              Optional.of(streams(cancellation)),
              session)
          .run(output);
    }
  }

  /**
   * Plans a pipeline afresh and runs it. A failure or a cancellation is told by the state returned.
   *
   * @param watcher hears of progress about ten times a second, on any thread
   * @throws TarnException if the pipeline is invalid or already running
   */
  public RunState run(RunRequest request, Consumer<RunState> watcher, Cancellation cancellation) {
    databases.sweep();
    return within(
        databases.spilling(cancellation),
        surroundings -> new Run(surroundings, request, watcher).execute());
  }

  /** What maintenance would do to a table. Nothing changes. */
  public MaintenanceReport plan(Maintenance request, Cancellation cancellation) {
    try (Session session = databases.spilling(cancellation)) {
      return lake.view().plan(request, session);
    }
  }

  /**
   * Maintains a table, and commits.
   *
   * @param progress hears what share of the work is done, from 0 to 1, on any thread
   */
  public MaintenanceReport maintain(
      Maintenance request, DoubleConsumer progress, Cancellation cancellation) {
    try (Session session = databases.spilling(cancellation)) {
      return lake.maintain(request, Map.of(), progress, session);
    }
  }

  /** Makes a moved or copied lake record where it now lies, and returns the tables that did not. */
  public List<TableName> relocate(Cancellation cancellation) {
    try (Session session = databases.spilling(cancellation);
        LakeTransaction transaction = lake.begin(lake.view(), session)) {
      List<TableName> moved = transaction.relocate();
      transaction.commit();
      return moved;
    }
  }

  /** How a pipeline's latest run ended, if its trace is still there. */
  public Optional<RunState> lastRun(String pipeline) {
    return new TraceStore(project).latest(pipeline).map(Trace::state);
  }

  /** The runs that were staged for an audit, on any branch. */
  public Audits audits() {
    return new Audits(
        project,
        lake,
        new Audits.Lender() {
          @Override
          public <T> T lend(Cancellation cancellation, Function<Surroundings, T> work) {
            return within(databases.spilling(cancellation), work);
          }
        });
  }

  /** Hands {@code reader} the rows that failed one of a staged run's rules. */
  public <T> T failingRows(
      String branch, RuleResult rule, Cancellation cancellation, Function<Result, T> reader) {
    String query = audits().failingRows(branch, rule);
    try (Session session = databases.spilling(cancellation)) {
      return reader.apply(new Result(session, session.describe(query), query));
    }
  }

  /** The functions that expressions may call, in name order. Slow the first time. */
  public List<SqlFunction> functions() {
    if (functions.isEmpty()) {
      try (Session session = databases.sealed(new Cancellation())) {
        functions = SqlFunction.all(session);
      }
    }
    return functions;
  }

  private Script.Streams streams(Cancellation cancellation) {
    return new StreamStatements(
        work ->
            within(
                databases.spilling(cancellation),
                surroundings -> {
                  work.accept(surroundings);
                  return true;
                }));
  }

  private <T> T within(Session files, Function<Surroundings, T> work) {
    try (files;
        Session sealed = databases.sealed(files.cancellation())) {
      return work.apply(new Surroundings(project, types, lake, memory, files, sealed));
    }
  }

  @Override
  public void close() {
    try (lake) {
      databases.close();
    }
  }
}
