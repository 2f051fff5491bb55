package dev.tarn.engine.stream.window;

import dev.tarn.engine.node.Fragment;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a window computes, where in event time, and when.
 *
 * @param by names of the input's columns
 * @param compute an aggregate, or an expression over aggregates, for each name, in order
 * @param eventTime SQL for a date or timestamp to take in place of the time that rows carry
 */
public record WindowSettings(
    Windowing windowing,
    List<String> by,
    Map<String, Fragment> compute,
    Optional<String> eventTime,
    Firing firing) {
  public static final String START = "window_start";
  public static final String END = "window_end";

  /** The names of the columns that tell a key's windows apart. */
  public List<String> bounds() {
    return windowing instanceof Windowing.Global ? List.of() : List.of(START, END);
  }
}
