package dev.tarn.engine.node;

import dev.tarn.engine.data.Durations;
import java.time.Duration;
import java.util.Optional;

/**
 * One setting of a node type.
 *
 * @param name the key in a pipeline file
 * @param help one sentence
 * @param example a value as a user would type it, or empty; for a list or map, one item's value
 * @param advanced whether a form keeps it folded away until it is set
 */
public record Setting<T>(
    String name,
    SettingType<T> type,
    String help,
    boolean required,
    Optional<T> fallback,
    String example,
    boolean advanced) {

  /** A setting that must be given; a list or map must not be empty. */
  public static <T> Setting<T> required(String name, SettingType<T> type, String help) {
    return new Setting<>(name, type, help, true, Optional.empty(), "", false);
  }

  public static <T> Setting<T> optional(String name, SettingType<T> type, String help) {
    return new Setting<>(name, type, help, false, Optional.empty(), "", false);
  }

  public Setting<T> orElse(T value) {
    return new Setting<>(name, type, help, false, Optional.of(value), example, advanced);
  }

  public Setting<T> like(String value) {
    return new Setting<>(name, type, help, required, fallback, value, advanced);
  }

  public Setting<T> folded() {
    return new Setting<>(name, type, help, required, fallback, example, true);
  }

  /** The name as a form shows it: {@code partition-by} is "Partition by". */
  public String label() {
    return Character.toUpperCase(name.charAt(0)) + name.substring(1).replace('-', ' ');
  }

  /** The default as a pipeline file would spell it. */
  public Optional<String> spelledFallback() {
    return fallback.map(
        value -> value instanceof Duration length ? Durations.spell(length) : value.toString());
  }
}
