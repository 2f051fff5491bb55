package dev.tarn.engine.node;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A value of {@link SettingType.OneOf}: the form that it has, and its checked settings.
 *
 * @param typed the form's leading value as the user typed it, if that is a single one
 * @param path where it lies in its node
 */
public record Chosen(
    SettingType.Form form, Map<String, Object> values, String typed, List<String> path) {

  /** A setting that is required or has a default. */
  public <T> T get(Setting<T> setting) {
    return find(setting).orElseThrow();
  }

  /** A setting's value, else its default. */
  @SuppressWarnings("unchecked") // The planner made the value from this setting's type.
  public <T> Optional<T> find(Setting<T> setting) {
    return Optional.ofNullable((T) values.get(setting.name())).or(setting::fallback);
  }
}
