package dev.tarn.engine.stream.checkpoint;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Chooses the checkpoint that a run starts from: the one that its tables' snapshots name. So a new
 * branch goes on from main's, and main from that of a branch that was merged into it.
 */
public final class Resumption {
  private static final String REMEDY = " Undo that change, or start over with --reset.";

  private Resumption() {}

  /** A checkpoint before the first row. */
  public static Checkpoint afresh(Map<TableName, Marks> tables, Map<String, String> fits) {
    Map<String, String> marks = new TreeMap<>();
    tables.forEach(
        (table, found) -> marks.put(table.toString(), found.latest().orElse(Marks.NONE)));
    return Checkpoint.first(fits, marks);
  }

  /**
   * The checkpoint to go on from, with its nodes under their present names; empty if there is none.
   *
   * @param fits for each node that keeps anything, as in {@link Checkpoint.Node}
   * @throws TarnException if there is one that no longer fits the tables or the pipeline
   */
  public static Optional<Checkpoint> find(
      Checkpoints store, Map<TableName, Marks> tables, Map<String, String> fits) {
    Optional<Checkpoint> own = store.own();
    Optional<TableName> misfit = own.flatMap(found -> misfit(found, tables));
    if (own.isPresent() && misfit.isEmpty()) {
      store.requireWhole(own.get());
      return Optional.of(fitted(own.get(), fits));
    }
    for (Checkpoint other : store.others()) {
      // Its latest checkpoints may have written no table.
      boolean isNamed =
          tables.entrySet().stream()
              .anyMatch(
                  table ->
                      table
                          .getValue()
                          .latest()
                          .filter(mark -> mark.startsWith(other.id() + "/"))
                          .isPresent());
      if (isNamed && misfit(other, tables).isEmpty()) {
        return Optional.of(store.adopt(fitted(other, fits)));
      }
    }
    if (misfit.isPresent()) {
      throw moved(misfit.get());
    }
    return Optional.empty();
  }

  /** Throws if a running stream's table is no longer as its last checkpoint left it. */
  public static void requireUnmoved(Checkpoint last, TableName table, Marks found) {
    if (misfit(last, Map.of(table, found)).isPresent()) {
      throw moved(table);
    }
  }

  private static TarnException moved(TableName table) {
    return TarnException.failed(
        ("%s is no longer as this stream's checkpoint left it: it was rolled back, replaced or"
                + " dropped, so going on would lose or double rows. Bring it back to the stream's"
                + " last snapshot, or start over with --reset.")
            .formatted(table));
  }

  private static Optional<TableName> misfit(Checkpoint checkpoint, Map<TableName, Marks> tables) {
    return tables.entrySet().stream()
        .filter(
            table -> {
              String expected = checkpoint.marks().get(table.getKey().toString());
              return expected != null
                  && !table.getValue().latest().orElse(expected).equals(expected);
            })
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** A node that was only renamed finds its state by its fit. */
  private static Checkpoint fitted(Checkpoint checkpoint, Map<String, String> fits) {
    Map<String, Checkpoint.Node> unclaimed = new TreeMap<>(checkpoint.nodes());
    unclaimed.keySet().removeAll(fits.keySet());
    Map<String, Checkpoint.Node> nodes = new TreeMap<>();
    fits.forEach(
        (name, fit) -> {
          Checkpoint.Node node = checkpoint.nodes().get(name);
          if (node == null) {
            node =
                unclaimed.values().stream()
                    .filter(other -> other.fit().equals(fit))
                    .findFirst()
                    .orElseThrow(
                        () ->
                            TarnException.failed(
                                "The checkpoint no longer fits the pipeline: %s is new, and would miss the rows that were read before it.%s"
                                    .formatted(name, REMEDY)));
            unclaimed.values().remove(node);
          } else if (!node.fit().equals(fit)) {
            throw TarnException.failed(
                "The checkpoint no longer fits the pipeline: %s, or a node before it, has changed since it was made.%s"
                    .formatted(name, REMEDY));
          }
          nodes.put(name, node);
        });
    return new Checkpoint(
        checkpoint.format(),
        checkpoint.id(),
        checkpoint.number(),
        checkpoint.now(),
        nodes,
        checkpoint.marks());
  }
}
