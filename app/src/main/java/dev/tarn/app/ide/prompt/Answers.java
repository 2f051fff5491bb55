package dev.tarn.app.ide.prompt;

import java.util.Map;
import java.util.Optional;

/** What the fields of a {@link PlanPrompt} held at one moment, by their labels. */
public record Answers(Map<String, String> byLabel) {

  /** Empty if the field is empty or not shown. */
  public String text(Entry entry) {
    return text(entry.label());
  }

  public String text(String label) {
    return byLabel.getOrDefault(label, "");
  }

  public Optional<String> find(Entry entry) {
    return Optional.of(text(entry)).filter(text -> !text.isEmpty());
  }

  public boolean isOn(Entry entry) {
    return Boolean.parseBoolean(text(entry));
  }
}
