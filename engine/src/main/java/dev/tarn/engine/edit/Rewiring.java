package dev.tarn.engine.edit;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.sql.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Changes one node's inputs, and with them the names by which its SQL knows them. */
final class Rewiring {
  private final NodeTypes types;

  Rewiring(NodeTypes types) {
    this.types = types;
  }

  /** Even a new input can change a name: a node's second port makes the first {@code node_port}. */
  PipelineNode append(PipelineNode node, PortRef input) {
    return apply(node, Optional::of, List.of(input));
  }

  PipelineNode replace(PipelineNode node, PortRef old, PortRef input) {
    return apply(node, each -> Optional.of(each.equals(old) ? input : each));
  }

  /** Applies new names to a node and its inputs. Other inputs stay if their node {@code exists}. */
  PipelineNode rename(PipelineNode node, Map<String, String> names, Predicate<String> exists) {
    PipelineNode rewired =
        apply(
            node,
            input ->
                Optional.of(input.node())
                    .filter(name -> names.containsKey(name) || exists.test(name))
                    .map(name -> new PortRef(names.getOrDefault(name, name), input.port())));
    return new PipelineNode(
        names.getOrDefault(node.name(), node.name()),
        node.type(),
        rewired.from(),
        rewired.settings());
  }

  /**
   * Puts each input's successor in its place. An input goes if it has none, or if the node reads
   * that successor through another input.
   */
  PipelineNode apply(PipelineNode node, Function<PortRef, Optional<PortRef>> successor) {
    return apply(node, successor, List.of());
  }

  private PipelineNode apply(
      PipelineNode node, Function<PortRef, Optional<PortRef>> successor, List<PortRef> added) {
    Map<PortRef, PortRef> origins = new HashMap<>();
    for (PortRef input : node.from()) {
      successor
          .apply(input)
          .ifPresent(
              next -> origins.merge(next, input, (first, _) -> next.equals(input) ? input : first));
    }
    List<PortRef> inputs = new ArrayList<>();
    List<String> oldNames = new ArrayList<>();
    List<String> allOldNames = node.inputNames();
    for (int i = 0; i < node.from().size(); i++) {
      PortRef input = node.from().get(i);
      Optional<PortRef> next =
          successor.apply(input).filter(port -> input.equals(origins.get(port)));
      if (next.isPresent()) {
        inputs.add(next.get());
        oldNames.add(allOldNames.get(i));
      }
    }
    inputs.addAll(added);
    PipelineNode rewired = node.withFrom(inputs);
    List<String> newNames = rewired.inputNames();
    Map<String, String> names = new HashMap<>();
    for (int i = 0; i < oldNames.size(); i++) {
      if (!oldNames.get(i).equals(newNames.get(i))) {
        names.put(oldNames.get(i), newNames.get(i));
      }
    }
    return names.isEmpty() ? rewired : withRelations(rewired, names);
  }

  private PipelineNode withRelations(PipelineNode node, Map<String, String> names) {
    Map<String, Value> settings = new LinkedHashMap<>(node.settings());
    settings.replaceAll(
        (name, value) ->
            types
                .find(node.type())
                .flatMap(type -> type.spec().setting(name))
                .map(setting -> withRelations(value, setting.type(), names))
                .orElse(value));
    return new PipelineNode(node.name(), node.type(), node.from(), settings);
  }

  private static Value withRelations(Value value, SettingType<?> type, Map<String, String> names) {
    if (type instanceof SettingType.Code && value instanceof Value.Scalar sql) {
      return new Value.Scalar(SqlText.renameRelations(sql.text(), names), sql.kind());
    }
    if (type instanceof SettingType.ListOf<?> list) {
      return value instanceof Value.Items(List<Value> items)
          ? new Value.Items(
              items.stream().map(item -> withRelations(item, list.item(), names)).toList())
          : withRelations(value, list.item(), names);
    }
    if (type instanceof SettingType.OneOf choice && value instanceof Value.Entries old) {
      Map<String, Value> entries = new LinkedHashMap<>(old.entries());
      choice.formsIn(old.entries().keySet()).stream()
          .flatMap(form -> choice.settings(form).stream())
          .forEach(
              setting ->
                  entries.computeIfPresent(
                      setting.name(), (_, entry) -> withRelations(entry, setting.type(), names)));
      return new Value.Entries(entries);
    }
    if (type instanceof SettingType.MapOf<?> map && value instanceof Value.Entries old) {
      Map<String, Value> entries = new LinkedHashMap<>(old.entries());
      entries.replaceAll((_, entry) -> withRelations(entry, map.value(), names));
      return new Value.Entries(entries);
    }
    return value;
  }
}
