package dev.tarn.engine.pipeline;

import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.TarnException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A YAML file of settings, which has a pipeline's syntax and format version. */
public final class SettingsFile {
  private final String label;
  private final Lines lines;
  private final Map<String, Yaml.Entry> settings = new LinkedHashMap<>();

  /**
   * Reads a text that messages will call {@code label}.
   *
   * @throws TarnException if its syntax or version is wrong
   */
  public SettingsFile(String label, String text) {
    YamlText yaml = YamlText.read(text);
    this.label = label;
    this.lines = yaml.lines();
    for (Problem problem : yaml.problems()) {
      if (problem.place() instanceof Place.InFile place) {
        throw mistake(place.line(), problem.message());
      }
    }
    yaml.root()
        .ifPresent(root -> root.members().forEach(entry -> settings.put(entry.name(), entry)));
    Yaml.Entry version = settings.get("tarn");
    Optional<String> refusal =
        version == null
            ? Optional.of(FormatVersion.MISSING)
            : FormatVersion.refusal(version.content().value());
    if (refusal.isPresent()) {
      throw mistake("tarn", refusal.get());
    }
    settings.remove("tarn");
  }

  /** The text of a new file with these settings. */
  public static String write(Map<String, String> settings) {
    StringBuilder text = new StringBuilder("tarn: " + FormatVersion.CURRENT.text() + "\n");
    settings.forEach(
        (name, value) -> text.append(name + ": " + Scalars.spell(Value.text(value), false) + "\n"));
    return text.toString();
  }

  public List<String> names() {
    return List.copyOf(settings.keySet());
  }

  /** A setting that must be a single value; empty if it is absent or null. */
  public Optional<String> text(String name) {
    Yaml.Entry entry = settings.get(name);
    if (entry == null || entry.content().isNull()) {
      return Optional.empty();
    }
    if (entry.content().value() instanceof Value.Scalar scalar) {
      return Optional.of(scalar.text());
    }
    throw mistake(name, name + " must be a single value, not a list or a map.");
  }

  /** A failure that names the file and the setting's line. */
  public TarnException mistake(String name, String message) {
    Yaml.Entry entry = settings.get(name);
    return mistake(entry == null ? 1 : lines.number(entry.span().start()), message);
  }

  private TarnException mistake(int line, String message) {
    return TarnException.invalid(label + ":" + line + ": " + message);
  }
}
