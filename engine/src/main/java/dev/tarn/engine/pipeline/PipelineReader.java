package dev.tarn.engine.pipeline;

import dev.tarn.engine.data.Durations;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Spelling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes a pipeline from YAML, and notes what has the wrong shape. */
final class PipelineReader {
  static final List<String> SECTIONS = List.of("tarn", "checkpoint", "params", "nodes", "layout");
  static final String NO_CHECKPOINT = "checkpoint must be a duration, such as 5s, or step.";
  private static final int MOST_NODES = 10_000;

  private final Lines lines;
  private final List<Problem> problems;
  private final Map<String, Value.Scalar> params = new LinkedHashMap<>();
  private final List<PipelineNode> nodes = new ArrayList<>();
  private final Map<String, Point> layout = new LinkedHashMap<>();
  private final boolean isGuess;
  private boolean complete;
  private Duration checkpointEvery = Duration.ofSeconds(5);

  PipelineReader(YamlText yaml) {
    lines = yaml.lines();
    problems = new ArrayList<>(yaml.problems());
    isGuess = !problems.isEmpty();
    complete = !isGuess;
    Optional<Yaml> root = yaml.root().filter(found -> !found.isNull());
    if (root.isPresent() && !(root.get() instanceof Yaml.Mapping)) {
      skip(at(root.get()), "A pipeline is a map that starts with tarn: 1 and then has nodes:.");
      return;
    }
    Optional<Yaml.Entry> version = root.flatMap(found -> found.member("tarn"));
    if (version.isPresent()) {
      FormatVersion.refusal(version.get().content().value())
          .ifPresent(message -> skip(at(version.get().key()), message));
    } else if (complete) {
      problems.add(Problem.error(lines.place(0), FormatVersion.MISSING));
    }
    root.ifPresent(found -> found.members().forEach(this::section));
  }

  Pipeline pipeline() {
    return new Pipeline(params, nodes, layout);
  }

  List<Problem> problems() {
    return List.copyOf(problems);
  }

  /** Whether the pipeline says all that the text does about parameters and nodes. */
  boolean isComplete() {
    return complete;
  }

  Duration checkpointEvery() {
    return checkpointEvery;
  }

  static Optional<Duration> checkpoint(String text) {
    return text.equals("step") ? Optional.of(Duration.ZERO) : Durations.parse(text);
  }

  private void checkpoint(Yaml.Entry section) {
    String text = section.content().value() instanceof Value.Scalar scalar ? scalar.text() : "";
    checkpoint(text)
        .ifPresentOrElse(
            every -> checkpointEvery = every,
            () -> problems.add(Problem.error(at(section.key()), NO_CHECKPOINT)));
  }

  private void section(Yaml.Entry section) {
    switch (section.name()) {
      case "tarn" -> {}
      case "checkpoint" -> checkpoint(section);
      case "params" ->
          entries(section, "each parameter's name to its default").forEach(this::param);
      case "nodes" -> nodes(entries(section, "each node's name to its type and settings"));
      case "layout" -> entries(section, "each node's name to [x, y]").forEach(this::position);
      default ->
          problems.add(
              Problem.error(
                  at(section.key()),
                  "A pipeline has no section "
                      + section.name()
                      + "."
                      + (section.content().member("type").isPresent()
                          ? " If it is a node, indent it under nodes:."
                          : Spelling.hint(section.name(), SECTIONS))));
    }
  }

  private List<Yaml.Entry> entries(Yaml.Entry section, String meaning) {
    Yaml content = section.content();
    if (!content.isNull() && !(content.value() instanceof Value.Entries)) {
      skip(
          at(section.key()),
          section.name() + " must be a map from " + meaning + ": indented lines of name: value.");
    }
    return content.members();
  }

  private void param(Yaml.Entry entry) {
    if (entry.content().value() instanceof Value.Scalar scalar) {
      params.put(entry.name(), scalar);
    } else {
      skip(
          at(entry.key()),
          "The parameter "
              + entry.name()
              + " must be a single value, not a list or a map. If it is text, put it in quotes.");
    }
  }

  private void nodes(List<Yaml.Entry> entries) {
    if (entries.size() > MOST_NODES) {
      skip(
          at(entries.get(MOST_NODES).key()),
          "A pipeline can have " + MOST_NODES + " nodes at most. Split this one.");
      return;
    }
    Map<String, String> taken = new HashMap<>();
    for (Yaml.Entry entry : entries) {
      Place place = Place.of(entry.name());
      NodeNames.refusal(entry.name())
          .ifPresent(message -> problems.add(Problem.error(place, message)));
      String other = taken.putIfAbsent(NodeNames.key(entry.name()), entry.name());
      if (other != null) {
        problems.add(
            Problem.error(
                place,
                "The names "
                    + other
                    + " and "
                    + entry.name()
                    + " differ only by case, which SQL ignores. Rename one."));
      }
      nodes.add(node(entry.name(), entry.content()));
    }
  }

  private PipelineNode node(String name, Yaml body) {
    if (!body.isNull() && !(body.value() instanceof Value.Entries)) {
      skip(
          Place.of(name),
          "A node is a map of its type and settings. Put lines such as type: filter under "
              + name
              + ":, indented further.");
    }
    String type = "";
    List<PortRef> from = List.of();
    Map<String, Value> settings = new LinkedHashMap<>();
    for (Yaml.Entry entry : body.members()) {
      Value value = entry.content().value();
      if (entry.content() instanceof Yaml.Scalar scalar
          && scalar.isBlock()
          && scalar.value().text().isEmpty()
          && !isGuess) {
        problems.add(
            Problem.warning(
                Place.of(name, entry.name()),
                entry.name()
                    + " is empty: to YAML, | and > announce indented lines below. For the character"
                    + " itself, put it in quotes."));
      }
      switch (entry.name()) {
        case "type" -> {
          if (value instanceof Value.Scalar scalar) {
            type = entry.content().isNull() ? "" : scalar.text();
          } else {
            skip(Place.of(name, "type"), "type must be one word, such as filter.");
          }
        }
        case "from" -> from = entry.content().isNull() ? List.of() : inputs(name, value);
        case "<<" ->
            skip(
                Place.of(name, "<<"),
                "YAML 1.2 does not merge maps with <<. Write the settings out; each can be an"
                    + " alias.");
        default -> settings.put(entry.name(), value);
      }
    }
    return new PipelineNode(name, type, from, settings);
  }

  private List<PortRef> inputs(String node, Value from) {
    List<PortRef> inputs = new ArrayList<>();
    for (Value item : from instanceof Value.Items list ? list.items() : List.of(from)) {
      if (item instanceof Value.Scalar scalar) {
        inputs.add(PortRef.parse(scalar.text()));
      } else {
        skip(
            Place.of(node, "from"),
            "from must name a node, a port such as orders.rejects, or a list such as [a, b].");
      }
    }
    return inputs;
  }

  private void position(Yaml.Entry entry) {
    if (entry.content().value() instanceof Value.Items(List<Value> pair) && pair.size() == 2) {
      double x = coordinate(pair.getFirst());
      double y = coordinate(pair.getLast());
      if (Double.isFinite(x) && Double.isFinite(y)) {
        layout.put(entry.name(), new Point(rounded(x), rounded(y)));
        return;
      }
    }
    problems.add(
        Problem.warning(
            at(entry.key()),
            "The position of " + entry.name() + " is ignored. Write two numbers: [40, 80]."));
  }

  private static int rounded(double coordinate) {
    return Math.clamp(Math.round(coordinate), Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  private static double coordinate(Value value) {
    try {
      return value instanceof Value.Scalar scalar ? Double.parseDouble(scalar.text()) : Double.NaN;
    } catch (NumberFormatException _) {
      return Double.NaN;
    }
  }

  private Place at(Yaml yaml) {
    return lines.place(yaml.span().start());
  }

  /** After a syntax error, a wrong shape is more likely its echo than a second mistake. */
  private void skip(Place place, String message) {
    if (!isGuess) {
      problems.add(Problem.error(place, message));
    }
    complete = false;
  }
}
