package dev.tarn.engine.pipeline;

import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.TarnException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A pipeline's YAML text and what it says. Immutable: an edit gives a new document. */
public final class PipelineDocument {
  private final YamlText yaml;
  private final Pipeline pipeline;
  private final List<Problem> problems;
  private final boolean editable;
  private final Duration checkpointEvery;
  private final Map<String, Yaml.Entry> nodes = new LinkedHashMap<>();

  private PipelineDocument(YamlText yaml) {
    PipelineReader reader = new PipelineReader(yaml);
    this.yaml = yaml;
    this.pipeline = reader.pipeline();
    this.problems = reader.problems();
    this.checkpointEvery = reader.checkpointEvery();
    this.editable = reader.isComplete();
    yaml.root()
        .flatMap(root -> root.member("nodes"))
        .ifPresent(
            section -> section.content().members().forEach(node -> nodes.put(node.name(), node)));
  }

  /** Reads any text. What is wrong with it is in {@link #problems}; this never throws. */
  public static PipelineDocument parse(String text) {
    return new PipelineDocument(YamlText.read(text));
  }

  /** A new document that says {@code pipeline}. */
  public static PipelineDocument of(Pipeline pipeline) {
    return parse("").with(pipeline);
  }

  public String text() {
    return yaml.lines().text();
  }

  /** As much of the pipeline as could be read. */
  public Pipeline pipeline() {
    return pipeline;
  }

  /** How often a stream commits; zero for after every step. */
  public Duration checkpointEvery() {
    return checkpointEvery;
  }

  /** Mistakes of syntax and shape. Types, settings and wiring are the planner's to check. */
  public List<Problem> problems() {
    return problems;
  }

  /** False if the text is too broken to change without losing some of it. */
  public boolean isEditable() {
    return editable;
  }

  /**
   * The document changed to say {@code next}, keeping the comments, order and spelling of the rest.
   * A node's own comments, those inside it and directly above it, are removed with it.
   *
   * @throws TarnException if this is not {@linkplain #isEditable editable}, or past a limit
   */
  public PipelineDocument with(Pipeline next) {
    return with(next, Map.of());
  }

  /**
   * As {@link #with(Pipeline)}; nodes that were renamed (old to new) keep their place and comments.
   */
  public PipelineDocument with(Pipeline next, Map<String, String> renamed) {
    if (!editable) {
      throw TarnException.invalid("The pipeline's text has an error. Mend that first.");
    }
    // A line break at the end can change a block scalar's value, so it is added before comparing.
    if (!text().isEmpty()
        && yaml.lines().start(text().length()) < text().length()
        && !pipeline.equals(next)) {
      return parse(text() + yaml.lines().lineBreak()).edited(next, renamed);
    }
    return pipeline.equals(next) && yaml.root().isPresent() ? this : edited(next, renamed);
  }

  /**
   * The document with another {@code checkpoint}.
   *
   * @throws TarnException if that is neither a duration nor {@code step}
   */
  public PipelineDocument withCheckpoint(String every) {
    if (!editable) {
      throw TarnException.invalid("The pipeline's text has an error. Mend that first.");
    }
    if (PipelineReader.checkpoint(every).isEmpty()) {
      throw TarnException.invalid(PipelineReader.NO_CHECKPOINT);
    }
    PipelineShape shape = new PipelineShape(pipeline, pipeline, Map.of());
    return parse(
        new YamlEdit(yaml, shape).to(shape.with(yaml.root(), "checkpoint", Value.text(every))));
  }

  private PipelineDocument edited(Pipeline next, Map<String, String> renamed) {
    PipelineShape shape = new PipelineShape(this.pipeline, next, renamed);
    PipelineDocument edited = parse(new YamlEdit(yaml, shape).to(shape.value(yaml.root())));
    if (!edited.editable || !edited.pipeline.equals(next)) {
      throw TarnException.invalid(
          "The change cannot be written as YAML."
              + edited.problems.stream()
                  .findFirst()
                  .map(problem -> " " + problem.message())
                  .orElse(""));
    }
    return edited;
  }

  /**
   * The characters of {@link #text} that a place means, or the nearest enclosing ones that exist.
   */
  public Span span(Place place) {
    return switch (place) {
      case Place.InFile inFile -> yaml.lines().rest(inFile);
      case Place.InNode inNode ->
          find(inNode)
              .map(found -> found.span(text(), inNode.span()))
              .orElseGet(() -> new Span(0, 0));
    };
  }

  /** The line, counted from 1, on which {@link #span} starts. */
  public int line(Place place) {
    return yaml.lines().number(span(place).start());
  }

  /** The node whose text holds that index. */
  public Optional<String> nodeAt(int index) {
    Lines lines = yaml.lines();
    return nodes.values().stream()
        .filter(node -> node.span().start() <= index && index <= node.span().end())
        .findFirst()
        .or(
            () ->
                nodes.values().stream()
                    .filter(
                        node ->
                            lines.start(node.span().start()) <= index
                                && index <= lines.end(node.span().end()))
                    .findFirst())
        .map(Yaml.Entry::name);
  }

  /**
   * Whether the value at a place is in single quotes. YAML takes those off, so what was meant as a
   * SQL string may have become a name.
   */
  public boolean wasQuoted(Place place) {
    return place instanceof Place.InNode inNode
        && find(inNode).filter(Located::isSingleQuoted).isPresent();
  }

  private Optional<Located> find(Place.InNode place) {
    return Optional.ofNullable(nodes.get(place.node())).map(node -> Located.in(node, place.path()));
  }
}
