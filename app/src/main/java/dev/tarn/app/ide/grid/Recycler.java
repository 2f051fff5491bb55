package dev.tarn.app.ide.grid;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.Pane;

/** Keeps a node for each key in sight, and reuses those whose keys have gone out of sight. */
final class Recycler<K, N extends Node> {
  private final Pane parent;
  private final Supplier<N> factory;
  private final Deque<N> spare = new ArrayDeque<>();
  private Map<K, N> shown = new HashMap<>();

  Recycler(Pane parent, Supplier<N> factory) {
    this.parent = parent;
    this.factory = factory;
  }

  /** Shows exactly these keys. A key that stays keeps its node. */
  void show(List<K> keys, BiConsumer<K, N> update) {
    Map<K, N> next = new HashMap<>();
    for (K key : keys) {
      N kept = shown.remove(key);
      if (kept != null) {
        next.put(key, kept);
      }
    }
    spare.addAll(shown.values());
    for (K key : keys) {
      N node = next.computeIfAbsent(key, _ -> spare.isEmpty() ? create() : spare.removeLast());
      node.setVisible(true);
      update.accept(key, node);
    }
    spare.forEach(node -> node.setVisible(false));
    shown = next;
  }

  private N create() {
    N node = factory.get();
    node.setManaged(false);
    parent.getChildren().add(node);
    // This happens during layout, after the frame's styles have been applied.
    node.applyCss();
    return node;
  }
}
