package dev.tarn.engine.flow;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.engine.problem.TarnException;
import java.util.List;
import java.util.Optional;

/**
 * A part of a checkpoint. Files never change once they have been named here; the run makes them
 * durable, and deletes those that the latest checkpoint does not name.
 *
 * @param text short, since every checkpoint writes it whole
 * @param files names in {@link Workbench#folder}
 */
public record Saved(String text, List<String> files) {
  public static final Saved NOTHING = new Saved("", List.of());

  private static final ObjectMapper JSON = new ObjectMapper();

  public Saved {
    files = List.copyOf(files);
  }

  /** Keeps a record, as JSON. */
  public static Saved of(Object value, List<String> files) {
    try {
      return new Saved(JSON.writeValueAsString(value), files);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** The record that was kept, if any was. */
  public <T> Optional<T> as(Class<T> type) {
    try {
      return text.isEmpty() ? Optional.empty() : Optional.of(JSON.readValue(text, type));
    } catch (JsonProcessingException e) {
      throw TarnException.failed(
          "The checkpoint cannot be read: " + e.getOriginalMessage() + ". Start over with --reset.",
          e);
    }
  }
}
