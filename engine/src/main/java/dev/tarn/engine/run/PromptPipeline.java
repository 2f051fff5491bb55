package dev.tarn.engine.run;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.Planner;
import dev.tarn.engine.plan.Surroundings;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.sql.Fragment;
import dev.tarn.engine.sql.Located;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.StreamSources;
import dev.tarn.engine.sql.StreamText;
import dev.tarn.engine.table.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pipeline that a streaming query at a prompt stands for: its sources, and a sql node. */
final class PromptPipeline {
  static final PortRef RESULT = PortRef.main("the-query");

  private static final String NODE = "read_node";
  private static final String EVENT_TIME = "event-time";
  private static final Set<String> TYPES =
      Set.of("read-table", "read-topic", "replay", "watch-files", "generate");

  private final Surroundings surroundings;
  private final Fragment query;
  private final StreamText text;
  private final StreamSources sources;
  private final Map<String, PipelineNode> nodes = new LinkedHashMap<>();
  private final Map<String, Value.Scalar> params = new HashMap<>();
  private final Map<String, Span> origins = new HashMap<>();

  /** Each {@link SqlMistake} of this class has its place in the script. */
  PromptPipeline(Surroundings surroundings, Fragment query) {
    this.surroundings = surroundings;
    this.query = query;
    List<String> tables =
        surroundings.lake().view().tables().stream().map(TableName::toString).toList();
    try {
      text = new StreamText(query.sql());
      sources = new StreamSources(query.sql(), functions(), tables::contains);
    } catch (SqlMistake e) {
      throw mistake(e.getMessage(), e.span());
    }
    for (StreamSources.Source source : sources.sources()) {
      try {
        add(source);
      } catch (TarnException e) {
        throw e.kind() == TarnException.Kind.CANCELLED
            ? e
            : mistake(e.getMessage(), Optional.of(source.span()));
      }
    }
    timeByWindows();
  }

  /** The functions that stand for sources: node types, with _ for -. */
  static Set<String> functions() {
    return Stream.concat(Stream.of(NODE), TYPES.stream().map(type -> type.replace('-', '_')))
        .collect(Collectors.toSet());
  }

  StreamText text() {
    return text;
  }

  /** The query, which may still be changed. */
  StreamSources query() {
    return sources;
  }

  /** Whether the sources are streams. */
  boolean streams() {
    Plan plan = plan(List.copyOf(nodes.values()));
    return sources.sources().stream()
        .flatMap(source -> plan.kind(PortRef.main(source.name())).stream())
        .anyMatch(kind -> kind != EdgeKind.BOUNDED);
  }

  Plan plan() {
    List<PipelineNode> all = new ArrayList<>(nodes.values());
    all.add(
        new PipelineNode(
            RESULT.node(),
            "sql",
            sources.sources().stream().map(source -> PortRef.main(source.name())).toList(),
            Map.of("query", Value.text(sources.query()))));
    Plan plan = plan(all);
    for (Problem problem : plan.problemsBehind(RESULT.node())) {
      if (problem.isError()) {
        throw mistake(problem);
      }
    }
    return plan;
  }

  private Plan plan(List<PipelineNode> all) {
    return Planner.plan(
        surroundings, PipelineDocument.of(new Pipeline(params, all, Map.of())), Map.of());
  }

  private void add(StreamSources.Source source) {
    origins.put(source.name(), source.span());
    if (source.function().equals(NODE)) {
      include(source);
      return;
    }
    String type = source.function().isEmpty() ? "read-table" : source.function().replace('_', '-');
    Map<String, Value> settings = new LinkedHashMap<>();
    if (source.values().size() > 1) {
      throw TarnException.invalid("Name each argument after the first, as in delay => '5s'.");
    }
    source
        .values()
        .forEach(it -> settings.put(spec(type).settings().getFirst().name(), Value.text(it)));
    source.named().forEach((name, it) -> settings.put(name.replace('_', '-'), Value.text(it)));
    Optional<Located<String>> asOf = text.clauses().asOf();
    if (asOf.isPresent() && !Set.of("read-table", "replay").contains(type)) {
      throw TarnException.invalid(
          "AS OF SYSTEM TIME needs a source that knows when its rows arrived: a script, or a table"
              + " or a topic by its name.");
    }
    if (type.equals("read-table")
        && !settings.containsKey("version")
        && !settings.containsKey("at")) {
      asOf.ifPresent(time -> settings.put("at", Value.text(time.value())));
      // A script has its own clock, and can only look rows up in a table.
      if (text.isStream()
          && sources.sources().stream().noneMatch(it -> it.function().equals("replay"))) {
        settings.putIfAbsent("follow", Value.plain("true"));
      }
    }
    nodes.put(source.name(), new PipelineNode(source.name(), type, List.of(), settings));
  }

  /** Takes in a pipeline's node and those before it, under names that no source has. */
  private void include(StreamSources.Source source) {
    if (source.values().size() != 2 || !source.named().isEmpty()) {
      throw TarnException.invalid("Write read_node('pipeline', 'node').");
    }
    Project project = surroundings.project();
    Pipeline pipeline = project.read(project.pipeline(source.values().getFirst())).pipeline();
    PortRef output = PortRef.parse(source.values().getLast());
    if (pipeline.node(output.node()).isEmpty()) {
      List<String> names = pipeline.nodes().stream().map(PipelineNode::name).toList();
      throw TarnException.invalid(
          "The pipeline has no node " + output.node() + "." + Spelling.hint(output.node(), names));
    }
    params.putAll(pipeline.params());
    Deque<String> wanted = new ArrayDeque<>(List.of(output.node()));
    for (Set<String> seen = new HashSet<>(); !wanted.isEmpty(); ) {
      Optional<PipelineNode> next = pipeline.node(wanted.pop()).filter(it -> seen.add(it.name()));
      next.ifPresent(
          node -> {
            boolean clashes =
                !node.equals(nodes.computeIfAbsent(node.name(), _ -> node))
                    || sources.sources().stream().anyMatch(it -> it.name().equals(node.name()));
            if (clashes || node.type().startsWith("write-")) {
              throw TarnException.invalid(
                  (clashes
                          ? "Two things that the query reads are named %s. Rename the node, or read"
                              + " the table with read_table('...')."
                          : "%s writes, which a query cannot. Read the node before it, or its"
                              + " table.")
                      .formatted(node.name()));
            }
            origins.put(node.name(), source.span());
            node.from().forEach(input -> wanted.add(input.node()));
          });
    }
    nodes.put(
        source.name(),
        new PipelineNode(
            source.name(),
            "sql",
            List.of(output),
            Map.of("query", Value.text("FROM " + Sql.name(output.node())))));
  }

  /** A stream that has no event time takes the column that the query's windows go by. */
  private void timeByWindows() {
    if (text.timeColumns().isEmpty()) {
      return;
    }
    Plan plan = plan(List.copyOf(nodes.values()));
    for (StreamSources.Source source : sources.sources()) {
      PipelineNode node = Objects.requireNonNull(nodes.get(source.name()));
      PortRef output = PortRef.main(node.name());
      if (spec(node.type()).setting(EVENT_TIME).isPresent()
          && !node.settings().containsKey(EVENT_TIME)
          && plan.kind(output).orElse(EdgeKind.BOUNDED) != EdgeKind.BOUNDED) {
        text.timeColumns().stream()
            .flatMap(name -> Column.find(plan.columns(output).orElse(List.of()), name).stream())
            .filter(it -> Micros.sql("", it.type(), surroundings.project().zone()).isPresent())
            .findFirst()
            .ifPresent(it -> nodes.put(node.name(), node.with(EVENT_TIME, Value.text(it.name()))));
      }
    }
  }

  private NodeSpec spec(String type) {
    return surroundings.types().find(type).orElseThrow().spec();
  }

  private SqlMistake mistake(Problem problem) {
    if (!(problem.place() instanceof Place.InNode place)) {
      return mistake(problem.message(), Optional.empty());
    }
    if (place.node().equals(RESULT.node())) {
      return mistake(
          problem
              .message()
              .replace(
                  " is not an input of this node.",
                  " is no table. Write namespace.name, or a source such as replay('file.jsonl')."),
          place.span().map(sources::typed));
    }
    boolean isSource = sources.sources().stream().anyMatch(it -> it.name().equals(place.node()));
    return mistake(
        (isSource ? "" : place.node() + ": ") + problem.message(),
        Optional.ofNullable(origins.get(place.node())));
  }

  private SqlMistake mistake(String message, Optional<Span> span) {
    return new SqlMistake(message, span.map(query::inScript).orElse(query.span()));
  }
}
