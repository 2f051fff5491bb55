package dev.tarn.app.cli;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words the node types' declarations, for the terminal and for the manual. */
final class NodeReference {
  private NodeReference() {}

  static String overview(NodeTypes types) {
    StringBuilder text = new StringBuilder();
    byCategory(types)
        .forEach(
            (category, specs) -> {
              text.append(category.title()).append('\n');
              specs.forEach(
                  spec ->
                      text.append(
                          String.format(
                              Locale.ROOT,
                              "  %-13s %s\n",
                              spec.id(),
                              spec.description().split("(?<=\\.) ", 2)[0])));
            });
    return text + "\n`tarn nodes TYPE` explains a type's settings.\n";
  }

  static String details(NodeSpec spec) {
    StringBuilder text =
        new StringBuilder(spec.id() + ": " + spec.description() + "\n" + inputs(spec) + "\n");
    for (Named named : settings(spec)) {
      Setting<?> setting = named.setting();
      text.append("\n  ")
          .append(named.name())
          .append(" (")
          .append(value(setting))
          .append(")\n      ")
          .append(setting.help());
      text.append(setting.example().isEmpty() ? "" : "\n      For example: " + setting.example())
          .append('\n');
    }
    return text.toString();
  }

  static String page(NodeTypes types) {
    StringBuilder text =
        new StringBuilder(
            """
            # Nodes

            Every node has a `type`, and `from` to name its inputs. Expressions are DuckDB's SQL, in which
            an input goes by its node's name. `tarn nodes --markdown` makes this page.
            """);
    byCategory(types)
        .forEach(
            (category, specs) -> {
              text.append("\n## ").append(category.title()).append('\n');
              specs.forEach(spec -> text.append(section(spec)));
            });
    return text.toString();
  }

  private static String section(NodeSpec spec) {
    return "\n### "
        + spec.id()
        + "\n\n"
        + spec.description()
        + " "
        + inputs(spec)
        + "\n\n| setting | value | meaning | example |\n|---|---|---|---|\n"
        + settings(spec).stream()
            .map(
                named ->
                    Stream.of(
                            "`" + named.name() + "`",
                            value(named.setting()),
                            named.setting().help(),
                            named.setting().example().isEmpty()
                                ? ""
                                : "`" + named.setting().example() + "`")
                        .map(cell -> cell.replace("|", "\\|"))
                        .collect(joining(" | ", "| ", " |\n")))
            .collect(joining());
  }

  private record Named(String name, Setting<?> setting) {}

  /** A node's settings, each followed by those of the forms that its items can have. */
  private static List<Named> settings(NodeSpec spec) {
    List<Named> all = new ArrayList<>();
    for (Setting<?> setting : spec.settings()) {
      all.add(new Named(setting.name(), setting));
      if (setting.type() instanceof SettingType.ListOf<?> list
          && list.item() instanceof SettingType.OneOf choice) {
        for (SettingType.Form form : choice.forms()) {
          String lead = form.lead().name();
          all.add(new Named("- " + lead, form.lead()));
          form.more().forEach(more -> all.add(new Named("- " + lead + ", " + more.name(), more)));
        }
        choice.shared().forEach(shared -> all.add(new Named("- …, " + shared.name(), shared)));
      }
    }
    return all;
  }

  private static Map<NodeSpec.Category, List<NodeSpec>> byCategory(NodeTypes types) {
    return types.all().stream()
        .map(NodeType::spec)
        .collect(Collectors.groupingBy(NodeSpec::category, TreeMap::new, Collectors.toList()));
  }

  private static String inputs(NodeSpec spec) {
    NodeSpec.Inputs inputs = spec.inputs();
    if (inputs.most() > inputs.least()) {
      return inputs.least() == 0
          ? "Takes any number of inputs."
          : "Takes " + inputs.least() + " or more inputs.";
    }
    return switch (inputs.least()) {
      case 0 -> "Takes no input.";
      case 1 -> "Takes one input.";
      default -> "Takes " + inputs.least() + " inputs.";
    };
  }

  private static String value(Setting<?> setting) {
    return noun(setting.type())
        + (setting.required()
            ? "; required"
            : setting.spelledFallback().map(value -> "; default " + value).orElse(""));
  }

  private static String noun(SettingType<?> type) {
    return switch (type) {
      case SettingType.Text _ -> "text";
      case SettingType.Flag _ -> "true or false";
      case SettingType.Whole _ -> "whole number";
      case SettingType.Percent range -> "0 to " + range.most();
      case SettingType.Period _ -> "duration";
      case SettingType.OneOf choice -> choice.noun();
      case SettingType.Choice choice -> String.join(", ", choice.options());
      case SettingType.FilePath path -> path.written() ? "path" : "path or glob";
      case SettingType.Table _ -> "namespace.name";
      case SettingType.ColumnName _ -> "column";
      case SettingType.PartitionField _ -> "partition field";
      case SettingType.ColumnType _ -> "type";
      case SettingType.Code code -> code.syntax().name().toLowerCase(Locale.ROOT);
      case SettingType.ListOf<?> list -> "[" + noun(list.item()) + ", …]";
      case SettingType.MapOf<?> map ->
          "{"
              + (map.key() instanceof SettingType.Text ? "name" : noun(map.key()))
              + ": "
              + noun(map.value())
              + "}";
    };
  }
}
