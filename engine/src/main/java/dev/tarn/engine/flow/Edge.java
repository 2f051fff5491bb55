package dev.tarn.engine.flow;

import java.util.List;

/**
 * What is known of an output before any row flows, besides its columns.
 *
 * @param key columns in which no two rows that stand at one time are alike; empty if none are known
 * @param hasPanes whether its rows are a window's panes, with a timing and a number
 */
public record Edge(EdgeKind kind, List<String> key, boolean hasPanes) {
  public static final Edge BOUNDED = new Edge(EdgeKind.BOUNDED, List.of(), false);
  public static final Edge APPEND_ONLY = new Edge(EdgeKind.APPEND_ONLY, List.of(), false);

  public Edge {
    key = List.copyOf(key);
  }

  public static Edge changing(List<String> key) {
    return new Edge(EdgeKind.CHANGING, key, false);
  }

  public boolean isStream() {
    return kind != EdgeKind.BOUNDED;
  }

  /** Whether rows can be withdrawn. */
  public boolean withdraws() {
    return kind == EdgeKind.CHANGING;
  }
}
