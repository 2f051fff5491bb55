package dev.tarn.engine.plan;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Digests;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.lake.TableScan;
import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.Followed;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.Memory;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.CompactionText;
import dev.tarn.engine.sql.Scope;
import dev.tarn.engine.sql.SqlBinder;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.StreamText;
import dev.tarn.engine.sql.TableReference;
import dev.tarn.engine.stream.sql.StreamQuery;
import dev.tarn.engine.table.FileFilter;
import dev.tarn.engine.table.Layout;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.RowKey;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.TopicMarks;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Plans one node: reads its settings, asks its type what it stands for, and types its outputs. */
final class NodeCheck implements NodeContext {
  private final Surroundings surroundings;
  private final PipelineFacts facts;
  private final PipelineNode node;
  private final Optional<List<Input>> inputs;
  private final List<Problem> problems = new ArrayList<>();
  private final SqlBinder binder;
  private final SettingReader reader;
  private final QueryCheck queries;
  private Map<String, Object> values = Map.of();
  private Optional<StreamText> compiled = Optional.empty();

  /** Without {@code inputs}, which are then wrong or unknown, only the settings are checked. */
  NodeCheck(
      Surroundings surroundings,
      PipelineFacts facts,
      PipelineNode node,
      Optional<List<Input>> inputs) {
    this.surroundings = surroundings;
    this.facts = facts;
    this.node = node;
    this.inputs = inputs;
    binder =
        new SqlBinder(
            new Scope.OfNode(node.inputNames(), facts.parameters().literals()),
            surroundings.files(),
            facts.tables(),
            surroundings.lake()::tables);
    reader = new SettingReader(facts, binder, surroundings.sealed(), inputs(), problems);
    queries = new QueryCheck(surroundings, facts.document(), node.name(), inputs(), reader.code());
  }

  Optional<PlannedNode> run(NodeType type) {
    values = reader.read(node, type.spec());
    if (inputs.isEmpty()) {
      return Optional.empty();
    }
    if (problems.stream().noneMatch(Problem::isError)) {
      try {
        reader
            .code()
            .forEach(code -> SqlSlips.doubt(code, facts, inputs()).ifPresent(problems::add));
        return Optional.of(planned(type.spec(), type.plan(this)));
      } catch (TarnException e) {
        problems.add(Mistake.problem(e, Place.of(node.name())));
      }
    }
    addMissingColumns();
    return Optional.empty();
  }

  /** So that one mistake does not hide the misspelt columns in the node's other expressions. */
  private void addMissingColumns() {
    Set<String> made = new HashSet<>();
    for (Value value : node.settings().values()) {
      if (value instanceof Value.Entries(Map<String, Value> entries)) {
        entries.keySet().forEach(name -> made.add(Sql.fold(name)));
      }
    }
    for (Problem found : queries.missingColumns(made)) {
      if (problems.stream().noneMatch(known -> known.message().equals(found.message()))) {
        problems.add(found);
      }
    }
  }

  List<Problem> problems() {
    return problems;
  }

  private PlannedNode planned(NodeSpec spec, Operation operation) {
    if (compiled.isEmpty()) {
      refuseStreamingSql();
    }
    Map<String, List<Column>> outputs = new LinkedHashMap<>();
    Operation.Reach reach = Operation.Reach.ONE_FOR_ONE;
    Optional<TableReference> scan = Optional.empty();
    switch (operation) {
      case Operation.Transform transform -> {
        transform.queries().forEach((port, query) -> outputs.put(port, queries.columns(query)));
        queries.checkConditions();
        reach =
            reader.code().stream()
                .map(code -> code.bound().reach())
                .reduce(transform.reach(), Operation.Reach::and);
      }
      case Operation.Follow follow ->
          follow.feed().outputs().forEach((port, output) -> outputs.put(port, output.columns()));
      case Operation.Operate operate -> {
        queries.checkConditions();
        operate.operator().outputs().forEach((port, output) -> outputs.put(port, output.columns()));
        reach = Operation.Reach.WHOLE_INPUT;
      }
      case Operation.Read read -> outputs.putAll(read.source().columns());
      case Operation.Write _, Operation.Publish _ -> outputs.put(NodeType.MAIN, input().columns());
      case Operation.Audit audit -> {
        AuditPlanning.check(audit, input(), queries);
        outputs.put(NodeType.MAIN, input().columns());
      }
      case Operation.ReadTable read -> {
        TableScan table = atTable(spec, () -> facts.tables().scan(read.table(), read.version()));
        scan =
            Optional.of(
                new TableReference(read.table().toString(), read.table(), table, RowFilter.ANY));
        outputs.put(NodeType.MAIN, table.columns());
      }
      case Operation.WriteTable write -> {
        List<Column> table = facts.lake().check(write.write(), input().columns());
        doubtRespelling(table);
        outputs.put(NodeType.MAIN, table);
      }
      case Operation.Maintain _ -> outputs.put(NodeType.MAIN, MaintenanceReport.COLUMNS);
    }
    StreamCheck.Settled settled =
        new StreamCheck(node.name(), inputs(), queries, surroundings.sealed())
            .settle(operation, outputs, reader.code().stream().map(Code::bound).toList());
    return new PlannedNode(
        node.name(),
        node.from(),
        inputs(),
        settled.operation(),
        outputs,
        settled.edges(),
        reach,
        reader.code().stream().map(Code::bound).toList(),
        scan,
        Logic.of(spec, values, node.inputNames()) + compiled.map(StreamText::identity).orElse(""));
  }

  /** For the columns that {@link TextColumns} could not keep as text. */
  private void doubtRespelling(List<Column> table) {
    for (Column column : input().columns()) {
      DataType type = column.type();
      boolean hasSpellings =
          type instanceof DataType.Decimal
              || type == DataType.Simple.DOUBLE
              || type == DataType.Simple.BOOLEAN;
      if (hasSpellings
          && Column.find(table, column.name())
              .filter(stored -> stored.type() == DataType.Simple.VARCHAR)
              .isPresent()) {
        problems.add(
            Problem.warning(
                Place.of(node.name()),
                "%s is text in the table but %s here, so its values may be spelt anew, as 1.50 for 1.5. To keep a file's spelling, give the column the type varchar where it is read."
                    .formatted(column.name(), type.label())));
      }
    }
  }

  /** Marks a failure at the setting that names the table. */
  private <T> T atTable(NodeSpec spec, Supplier<T> work) {
    try {
      return work.get();
    } catch (TarnException e) {
      throw spec.settings().stream()
          .filter(setting -> setting.type() instanceof SettingType.Table)
          .findFirst()
          .map(setting -> mistake(setting, e.getMessage()))
          .orElse(e);
    }
  }

  @Override
  public Layout layout(Setting<String> strategy, Setting<String> order) {
    try {
      return CompactionText.layout(find(strategy), find(order));
    } catch (TarnException e) {
      throw mistake(order, e.getMessage());
    }
  }

  @Override
  public FileFilter fileFilter(Setting<String> condition) {
    try {
      return find(condition)
          .map(text -> CompactionText.filter(binder.bind(text, SettingType.Syntax.CONDITION).sql()))
          .orElse(FileFilter.ALL);
    } catch (TarnException e) {
      throw mistake(condition, e.getMessage());
    }
  }

  @Override
  public String name() {
    return node.name();
  }

  @Override
  public <T> T get(Setting<T> setting) {
    return find(setting).orElseThrow();
  }

  @Override
  @SuppressWarnings("unchecked") // The reader made the value from this setting's type.
  public <T> Optional<T> find(Setting<T> setting) {
    return Optional.ofNullable((T) values.get(setting.name())).or(setting::fallback);
  }

  @Override
  public List<Input> inputs() {
    return inputs.orElse(List.of());
  }

  @Override
  public List<Column> describe(String query) {
    return queries.columns(query);
  }

  @Override
  public Operation compile(Setting<Fragment> query) {
    Place.InNode place = Place.of(node.name(), query.name());
    Code code =
        reader.code().stream().filter(it -> it.place().equals(place)).findFirst().orElseThrow();
    StreamText text = new StreamText(code.typed());
    compiled = Optional.of(text);
    if (!streams() && !StreamText.isStreaming(code.typed())) {
      return Operation.transform(Operation.Reach.WHOLE_INPUT, code.bound().sql());
    }
    queries.columns(code.bound().sql());
    try {
      return new StreamQuery(text, code.bound(), inputs(), surroundings.sealed(), zone()).plan();
    } catch (SqlMistake e) {
      throw new Mistake(e.span().map(place::at).orElse(place), e.getMessage());
    } catch (QueryException e) {
      throw new Mistake(place, e.summary());
    }
  }

  private void refuseStreamingSql() {
    for (Code code : reader.code()) {
      if (code.syntax() == SettingType.Syntax.QUERY && StreamText.isStreaming(code.typed())) {
        throw new Mistake(code.place(), "Streaming SQL cannot be used here. Put it in a sql node.");
      }
    }
  }

  @Override
  public boolean isConnected(String port) {
    return facts.graph().consumers(new PortRef(node.name(), port)) > 0;
  }

  @Override
  public Set<String> textColumns() {
    return facts.textColumns().getOrDefault(node.name(), Set.of());
  }

  @Override
  public Path project() {
    return surroundings.project().folder();
  }

  @Override
  public ZoneId zone() {
    return surroundings.project().zone();
  }

  @Override
  public Session session() {
    return surroundings.files();
  }

  @Override
  public Memory memory() {
    return surroundings.memory();
  }

  @Override
  public void warn(Setting<?> setting, String message) {
    problems.add(Problem.warning(Place.of(node.name(), setting.name()), message));
  }

  @Override
  public TarnException mistake(Setting<?> setting, String message) {
    return new Mistake(Place.of(node.name(), setting.name()), message);
  }

  @Override
  public TarnException mistake(Chosen chosen, Setting<?> setting, String message) {
    return new Mistake(place(chosen, setting), message);
  }

  @Override
  public Input table(Chosen chosen, Setting<TableName> setting) {
    TableReference table = reader.table(chosen.get(setting), place(chosen, setting));
    return new Input(
        table.relation(), table.scan().columns(), Edge.BOUNDED, Optional.of(table.table()));
  }

  @Override
  public Followed follow(Setting<TableName> setting) {
    TableName table = get(setting);
    String follower = Digests.of(facts.document().text()) + name();
    try {
      if (facts.tables().scan(table, TableVersion.CURRENT)
          instanceof FutureTables.Unwritten future) {
        warn(setting, future.advice());
        return new Followed(
            follower,
            table,
            future.columns(),
            future.write().key(),
            future.write().topic().isPresent());
      }
      TableInfo info = facts.lake().describe(table).orElseThrow();
      RowKey key = facts.lake().history(table).key(TableVersion.CURRENT, List.of());
      boolean isKnown = key.origin().compareTo(RowKey.Origin.WRITES) <= 0;
      return new Followed(
          follower,
          table,
          info.columns(),
          isKnown ? key.columns() : List.of(),
          TopicMarks.of(info).isPresent());
    } catch (TarnException e) {
      throw mistake(setting, e.getMessage());
    }
  }

  private Place.InNode place(Chosen chosen, Setting<?> setting) {
    return new Place.InNode(node.name(), chosen.path(), Optional.empty()).child(setting.name());
  }
}
