package dev.tarn.engine.pipeline;

import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A pipeline's YAML text and what it says. Immutable: an edit gives a new document. */
public final class PipelineDocument {
  private PipelineDocument() {}

  /** Reads any text. What is wrong with it is in {@link #problems}; this never throws. */
  public static PipelineDocument parse(String text) {
    throw new UnsupportedOperationException();
  }

  /** A new document that says {@code pipeline}. */
  public static PipelineDocument of(Pipeline pipeline) {
    throw new UnsupportedOperationException();
  }

  public String text() {
    throw new UnsupportedOperationException();
  }

  /** As much of the pipeline as could be read. */
  public Pipeline pipeline() {
    throw new UnsupportedOperationException();
  }

  /** Mistakes of syntax and shape. Types, settings and wiring are the planner's to check. */
  public List<Problem> problems() {
    throw new UnsupportedOperationException();
  }

  /** False if the text is too broken to change without losing some of it. */
  public boolean isEditable() {
    throw new UnsupportedOperationException();
  }

  /**
   * The document changed to say {@code next}, keeping the comments, order and spelling of the rest.
   */
  public PipelineDocument with(Pipeline next) {
    return with(next, Map.of());
  }

  /**
   * As {@link #with(Pipeline)}; nodes that were renamed (old to new) keep their place and comments.
   */
  public PipelineDocument with(Pipeline next, Map<String, String> renamed) {
    throw new UnsupportedOperationException();
  }

  /**
   * The characters of {@link #text} that a place means, or the nearest enclosing ones that exist.
   */
  public Span span(Place place) {
    throw new UnsupportedOperationException();
  }

  /** The line, counted from 1, on which {@link #span} starts. */
  public int line(Place place) {
    throw new UnsupportedOperationException();
  }

  /** The node whose text holds that index. */
  public Optional<String> nodeAt(int index) {
    throw new UnsupportedOperationException();
  }
}
