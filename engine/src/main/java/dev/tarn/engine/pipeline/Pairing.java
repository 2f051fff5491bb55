package dev.tarn.engine.pipeline;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Decides which old piece of a collection each wanted child takes the place of. */
final class Pairing {
  private Pairing() {}

  /** What to write next. */
  sealed interface Step {}

  /** A child to write; {@code key} is empty for a list's item. */
  record Write(Optional<String> key, Value value, Optional<Piece> old) implements Step {}

  /** An old piece that nothing replaces. */
  record Drop(Piece old) implements Step {}

  /**
   * Entries pair by key. Items pair by value, and one that is new takes the place of the old item
   * at its position, if that one went.
   */
  static List<Step> of(List<Piece> old, Value wanted, UnaryOperator<String> newKey) {
    List<Write> children = children(wanted);
    Map<Object, Deque<Integer>> free = new HashMap<>();
    for (int i = 0; i < old.size(); i++) {
      Piece piece = old.get(i);
      Object identity =
          piece
              .entry()
              .<Object>map(entry -> newKey.apply(entry.name()))
              .orElse(piece.content().value());
      free.computeIfAbsent(identity, _ -> new ArrayDeque<>()).add(i);
    }
    boolean[] taken = new boolean[old.size()];
    int[] partners = new int[children.size()];
    for (int i = 0; i < partners.length; i++) {
      Write child = children.get(i);
      Deque<Integer> same = free.get(child.key().isPresent() ? child.key().get() : child.value());
      partners[i] = same == null || same.isEmpty() ? -1 : same.remove();
      if (partners[i] >= 0) {
        taken[partners[i]] = true;
      }
    }
    List<Step> steps = new ArrayList<>();
    int passed = 0;
    for (int i = 0; i < partners.length; i++) {
      Write child = children.get(i);
      int partner = partners[i];
      if (partner < 0 && child.key().isEmpty() && passed < old.size() && !taken[passed]) {
        partner = passed;
      }
      for (; passed < partner; passed++) {
        if (!taken[passed]) {
          steps.add(new Drop(old.get(passed)));
        }
      }
      passed = Math.max(passed, partner + 1);
      steps.add(
          partner < 0
              ? child
              : new Write(child.key(), child.value(), Optional.of(old.get(partner))));
    }
    for (; passed < old.size(); passed++) {
      if (!taken[passed]) {
        steps.add(new Drop(old.get(passed)));
      }
    }
    return steps;
  }

  private static List<Write> children(Value value) {
    return switch (value) {
      case Value.Scalar _ -> List.of();
      case Value.Items list ->
          list.items().stream()
              .map(item -> new Write(Optional.empty(), item, Optional.empty()))
              .toList();
      case Value.Entries map ->
          map.entries().entrySet().stream()
              .map(
                  entry ->
                      new Write(Optional.of(entry.getKey()), entry.getValue(), Optional.empty()))
              .toList();
    };
  }
}
