package dev.tarn.engine.pipeline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * How a changed pipeline is laid out as YAML. Whatever has not changed is given as the very value
 * that the old text has, which tells {@link YamlEdit} to leave its lines alone.
 */
final class PipelineShape {
  private static final List<String> NODE_HEAD = List.of("type", "from");
  private static final Value.Entries NOTHING = new Value.Entries(Map.of());

  private final Pipeline before;
  private final Pipeline after;
  private final Map<String, String> newNames = new HashMap<>();
  private final Map<String, String> oldNames = new HashMap<>();

  PipelineShape(Pipeline before, Pipeline after, Map<String, String> renamed) {
    this.before = before;
    this.after = after;
    newNames.putAll(renamed);
    renamed.forEach((old, name) -> oldNames.put(name, old));
  }

  /** The key that an entry of the map at {@code path} has now. */
  String newKey(List<String> path, String key) {
    return isNodes(path) || path.equals(List.of("layout")) ? newNames.getOrDefault(key, key) : key;
  }

  /** The order for a map that is written anew: a node starts with its type and inputs. */
  static Value inUsualOrder(List<String> path, Value value) {
    return path.size() == 2 && path.getFirst().equals("nodes")
        ? ordered(Map.of(), entries(value), NODE_HEAD)
        : value;
  }

  static boolean isNodes(List<String> path) {
    return path.equals(List.of("nodes"));
  }

  /** Whether the list at {@code path} is written on one line. */
  static boolean isInline(List<String> path) {
    return (path.size() == 2 && path.getFirst().equals("layout"))
        || (path.size() == 3 && path.getFirst().equals("nodes") && path.getLast().equals("from"));
  }

  Value.Entries value(Optional<Yaml> root) {
    Map<String, Value> old = entries(root.map(Yaml::value).orElse(NOTHING));
    Map<String, Value> sections = new LinkedHashMap<>(old);
    sections.putIfAbsent("tarn", FormatVersion.CURRENT);
    if (!after.params().equals(before.params())) {
      put(sections, "params", ordered(section(old, "params"), after.params(), List.of()));
    }
    if (!after.nodes().equals(before.nodes()) || !old.containsKey("nodes")) {
      sections.put("nodes", nodes(section(old, "nodes")));
    }
    if (!after.layout().equals(before.layout())) {
      put(sections, "layout", layout(section(old, "layout")));
    }
    return ordered(old, sections, PipelineReader.SECTIONS);
  }

  /** The same, with one more section. */
  Value.Entries with(Optional<Yaml> root, String section, Value content) {
    Map<String, Value> old = value(root).entries();
    Map<String, Value> sections = new LinkedHashMap<>(old);
    sections.put(section, content);
    return ordered(old, sections, PipelineReader.SECTIONS);
  }

  private Value nodes(Map<String, Value> old) {
    Map<String, PipelineNode> known = new HashMap<>();
    before.nodes().forEach(node -> known.put(node.name(), node));
    Map<String, Value> nodes = new LinkedHashMap<>();
    for (PipelineNode node : after.nodes()) {
      String oldName = oldNames.getOrDefault(node.name(), node.name());
      PipelineNode was = known.get(oldName);
      Value written = old.getOrDefault(oldName, NOTHING);
      nodes.put(
          node.name(),
          node.equals(was) ? written : node(node, Optional.ofNullable(was), entries(written)));
    }
    return new Value.Entries(nodes);
  }

  private static Value node(PipelineNode node, Optional<PipelineNode> was, Map<String, Value> old) {
    Map<String, Value> keys = new LinkedHashMap<>();
    if (!node.type().isEmpty()) {
      keys.put("type", Value.text(node.type()));
    }
    List<Value> from =
        node.from().stream().<Value>map(input -> Value.text(input.toString())).toList();
    if (!from.isEmpty()) {
      keys.put("from", from.size() == 1 ? from.getFirst() : new Value.Items(from));
    }
    Map<String, Function<PipelineNode, Object>> head =
        Map.of("type", PipelineNode::type, "from", PipelineNode::from);
    head.forEach(
        (key, part) -> {
          if (old.containsKey(key) && was.map(part).equals(Optional.of(part.apply(node)))) {
            keys.put(key, old.get(key));
          }
        });
    keys.putAll(node.settings());
    return ordered(old, keys, NODE_HEAD);
  }

  private Value.Entries layout(Map<String, Value> old) {
    Map<String, Value> positions = new LinkedHashMap<>();
    old.forEach(
        (oldName, written) -> {
          String name = newNames.getOrDefault(oldName, oldName);
          Point was = before.layout().get(oldName);
          Point now = after.layout().get(name);
          if (now != null && !now.equals(was)) {
            positions.put(name, position(now));
          } else if (now != null || was == null) {
            positions.putIfAbsent(name, written);
          }
        });
    after.layout().forEach((name, point) -> positions.computeIfAbsent(name, _ -> position(point)));
    return new Value.Entries(positions);
  }

  private static Value position(Point point) {
    return new Value.Items(
        List.of(Value.plain(String.valueOf(point.x())), Value.plain(String.valueOf(point.y()))));
  }

  /**
   * Keys that were there keep their order. A new one goes last, unless {@code usual} lists it: then
   * it follows those that precede it there.
   */
  private static Value.Entries ordered(
      Map<String, Value> old, Map<String, ? extends Value> wanted, List<String> usual) {
    List<String> keys = new ArrayList<>(old.keySet());
    keys.removeIf(key -> !wanted.containsKey(key));
    int place = 0;
    for (String key : usual) {
      if (wanted.containsKey(key) && !old.containsKey(key)) {
        keys.add(place, key);
      }
      place = Math.max(place, keys.indexOf(key) + 1);
    }
    Map<String, Value> entries = new LinkedHashMap<>();
    keys.forEach(key -> entries.put(key, NOTHING));
    entries.putAll(wanted);
    return new Value.Entries(entries);
  }

  private static void put(Map<String, Value> sections, String name, Value.Entries section) {
    if (section.entries().isEmpty()) {
      sections.remove(name);
    } else {
      sections.put(name, section);
    }
  }

  private static Map<String, Value> section(Map<String, Value> sections, String name) {
    return entries(sections.getOrDefault(name, NOTHING));
  }

  private static Map<String, Value> entries(Value value) {
    return value instanceof Value.Entries map ? map.entries() : Map.of();
  }
}
