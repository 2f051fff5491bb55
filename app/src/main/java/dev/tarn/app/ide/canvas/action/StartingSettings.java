package dev.tarn.app.ide.canvas.action;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.sql.SqlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Fills in the settings of a new node whose values are obvious. It never replaces one. */
final class StartingSettings {
  private static final String MATCH = "match";
  private static final int LONGEST_NAME = 56;

  private StartingSettings() {}

  /** Names a sink's table or file after the pipeline, avoiding those that its nodes mention. */
  static Map<String, Value> whenAdded(
      NodeSpec spec, String project, String name, Pipeline pipeline) {
    Map<String, Value> settings = new LinkedHashMap<>();
    if (spec.category() == NodeSpec.Category.SINK) {
      for (Setting<?> setting : spec.settings()) {
        if (setting.required() && setting.type() instanceof SettingType.Table) {
          settings.put(setting.name(), unused(pipeline, word(project) + "." + word(name), ""));
        } else if (setting.required() && setting.type() instanceof SettingType.FilePath) {
          settings.put(setting.name(), unused(pipeline, "output/" + word(name), ".csv"));
        }
      }
    }
    return settings;
  }

  /**
   * Gives a query its first input to select from, and a join the condition that it likely needs.
   */
  static PipelineNode whenWired(
      PipelineNode node, NodeSpec spec, Function<PortRef, Optional<List<Column>>> columns) {
    for (Setting<?> setting : spec.settings()) {
      if (node.settings().containsKey(setting.name()) || node.from().isEmpty()) {
        continue;
      }
      if (setting.type().equals(SettingType.QUERY)) {
        String query = "SELECT * FROM " + SqlText.spell(node.inputNames().getFirst());
        return node.with(setting.name(), Value.text(query));
      }
      if (setting.name().equals(MATCH) && node.from().size() == 2) {
        return JoinGuess.match(side(node, 0, columns), side(node, 1, columns))
            .map(match -> node.with(MATCH, Value.text(match)))
            .orElse(node);
      }
    }
    return node;
  }

  private static JoinGuess.Side side(
      PipelineNode node, int input, Function<PortRef, Optional<List<Column>>> columns) {
    return new JoinGuess.Side(
        node.inputNames().get(input),
        Column.names(columns.apply(node.from().get(input)).orElse(List.of())));
  }

  private static Value unused(Pipeline pipeline, String stem, String ending) {
    Set<Value> used =
        pipeline.nodes().stream()
            .flatMap(node -> node.settings().values().stream())
            .collect(Collectors.toSet());
    Value value = Value.text(stem + ending);
    for (int n = 2; used.contains(value); n++) {
      value = Value.text(stem + "_" + n + ending);
    }
    return value;
  }

  /** A name that SQL can use without quotes. */
  private static String word(String text) {
    String word =
        text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "_").replaceAll("^_|_$", "");
    String lettered = word.isEmpty() || Character.isDigit(word.charAt(0)) ? "t" + word : word;
    int length = Math.min(LONGEST_NAME, lettered.codePointCount(0, lettered.length()));
    return lettered.substring(0, lettered.offsetByCodePoints(0, length));
  }
}
