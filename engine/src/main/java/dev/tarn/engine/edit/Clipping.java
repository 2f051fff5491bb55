package dev.tarn.engine.edit;

import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.problem.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Nodes on their way through the clipboard, with their positions and the parameters they use. */
final class Clipping {
  private static final Pattern PARAMETER =
      Pattern.compile("\\$\\{([^{}]++)}|\\$([\\p{L}\\p{M}\\p{N}_]++)");

  /** How far apart nodes that come without positions are put. */
  private static final int COLUMN_WIDTH = 250;

  private static final int ROW_HEIGHT = 120;

  private final Pipeline content;

  private Clipping(Pipeline content) {
    this.content = content;
  }

  static Clipping of(Pipeline pipeline, Set<String> names) {
    List<PipelineNode> nodes =
        pipeline.nodes().stream().filter(node -> names.contains(node.name())).toList();
    Map<String, Value.Scalar> params = new LinkedHashMap<>(pipeline.params());
    params
        .keySet()
        .retainAll(
            nodes.stream()
                .flatMap(node -> texts(new Value.Entries(node.settings())))
                .flatMap(text -> PARAMETER.matcher(text).results())
                .map(use -> use.group(use.group(1) == null ? 2 : 1))
                .collect(Collectors.toSet()));
    Map<String, Point> layout = new LinkedHashMap<>(pipeline.layout());
    layout.keySet().retainAll(names);
    return new Clipping(new Pipeline(params, nodes, layout));
  }

  /** Reads a whole pipeline, or a bare map of nodes. */
  static Clipping parse(String yaml) {
    PipelineDocument document = PipelineDocument.parse(yaml);
    if (document.pipeline().nodes().isEmpty()) {
      document = PipelineDocument.parse("tarn: 1\nnodes:\n" + yaml.indent(2));
    }
    Pipeline pipeline = document.pipeline();
    if (pipeline.nodes().stream().allMatch(node -> node.type().isEmpty())) {
      throw TarnException.invalid(
          "The clipboard holds no nodes. Copy some from a canvas or from a pipeline's text.");
    }
    if (!document.isEditable()) {
      throw TarnException.invalid(
          "The copied text has an error. " + document.problems().getFirst().message());
    }
    return of(pipeline, names(pipeline));
  }

  String text() {
    return PipelineDocument.of(content).text();
  }

  /** A parameter that the pipeline has already keeps its default. */
  Wiring.Added addTo(Pipeline pipeline, Point at, Rewiring rewiring) {
    FreeNames free = new FreeNames(pipeline);
    Map<String, String> names = new HashMap<>();
    for (PipelineNode node : content.nodes()) {
      if (free.take(node.name())) {
        names.put(node.name(), node.name());
      }
    }
    content.nodes().forEach(node -> names.computeIfAbsent(node.name(), _ -> free.forCopy(node)));

    Set<String> existing = names(pipeline);
    List<PipelineNode> nodes = new ArrayList<>(pipeline.nodes());
    Map<String, Point> layout = new LinkedHashMap<>(pipeline.layout());
    List<String> added = new ArrayList<>();
    List<Point> offsets = offsets();
    for (PipelineNode node : content.nodes()) {
      PipelineNode pasted = rewiring.rename(node, names, existing::contains);
      Point offset = offsets.get(added.size());
      nodes.add(pasted);
      layout.put(pasted.name(), new Point(at.x() + offset.x(), at.y() + offset.y()));
      added.add(pasted.name());
    }
    Map<String, Value.Scalar> params = new LinkedHashMap<>(pipeline.params());
    content.params().forEach(params::putIfAbsent);
    return new Wiring.Added(new Pipeline(params, nodes, layout), List.copyOf(added));
  }

  /** Each node's distance from the top left corner. Those with no position form a row below. */
  private List<Point> offsets() {
    List<Point> known = List.copyOf(content.layout().values());
    int left = known.stream().mapToInt(Point::x).min().orElse(0);
    int top = known.stream().mapToInt(Point::y).min().orElse(0);
    int below = known.stream().mapToInt(point -> point.y() - top + ROW_HEIGHT).max().orElse(0);
    List<Point> offsets = new ArrayList<>();
    int column = 0;
    for (PipelineNode node : content.nodes()) {
      Point point = content.layout().get(node.name());
      offsets.add(
          point == null
              ? new Point(column++ * COLUMN_WIDTH, below)
              : new Point(point.x() - left, point.y() - top));
    }
    return offsets;
  }

  private static Set<String> names(Pipeline pipeline) {
    return pipeline.nodes().stream().map(PipelineNode::name).collect(Collectors.toSet());
  }

  private static Stream<String> texts(Value value) {
    return switch (value) {
      case Value.Scalar scalar -> Stream.of(scalar.text());
      case Value.Items list -> list.items().stream().flatMap(Clipping::texts);
      case Value.Entries map ->
          Stream.concat(
              map.entries().keySet().stream(),
              map.entries().values().stream().flatMap(Clipping::texts));
    };
  }
}
