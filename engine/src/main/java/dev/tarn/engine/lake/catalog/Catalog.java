package dev.tarn.engine.lake.catalog;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Knows the current metadata file of each table. */
public interface Catalog {
  /**
   * A table's row in the catalog.
   *
   * @param namespace as stored; another engine may have used capitals, here and in {@code name}
   * @param metadata the recorded path of the current metadata file
   */
  record Entry(String namespace, String name, String metadata) {}

  /**
   * Points a table at a new metadata file.
   *
   * @param expected the entry that the new metadata is based on; empty for a new table
   * @param metadata empty to drop the table
   */
  record Swap(TableName table, Optional<Entry> expected, Optional<String> metadata) {}

  /**
   * The catalog at one moment.
   *
   * @param refs the names of the lake's own branches (true) and tags (false)
   */
  record Contents(Map<TableName, Entry> tables, Map<String, Boolean> refs) {}

  /** Notes that the whole lake has a branch or tag, or that it has it no longer. */
  record RefSwap(String name, boolean isBranch, boolean exists) {}

  /** The catalog failed in a way that leaves open whether a swap took effect. */
  final class UnknownOutcomeException extends TarnException {
    private static final long serialVersionUID = 1L;

    public UnknownOutcomeException(Exception cause) {
      super(
          Kind.FAILED,
          "The commit may or may not have taken effect: "
              + cause.getMessage()
              + ". No file was deleted. Look at the tables' snapshots before you run again.",
          cause);
    }
  }

  Contents read();

  /** Every table, as of one moment. */
  default Map<TableName, Entry> entries() {
    return read().tables();
  }

  /**
   * Makes all the swaps or none. After any exception but the one named, none was made.
   *
   * @return false if a table is no longer as expected, or a name to note or forget is so already
   * @throws UnknownOutcomeException if they may have been made
   */
  boolean swap(List<Swap> swaps, List<RefSwap> refs, Map<String, String> notes);

  /** The texts that commits have left under names that start so, such as streams' checkpoints. */
  Map<String, String> notes(String prefix);
}
