package dev.tarn.engine.lake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Commits optimistically: it builds each table's next metadata on the latest, and swaps all the
 * pointers if none has moved meanwhile. If one has, somebody else got through, and it starts over.
 *
 * @param unreadable swaps of tables whose metadata cannot be loaded
 */
record Commit(
    Catalog catalog,
    Warehouse warehouse,
    Cancellation cancellation,
    NewFiles dataFiles,
    Map<TableName, PendingTable> tables,
    List<Catalog.Swap> unreadable,
    List<Catalog.RefSwap> refs,
    Map<String, String> notes) {
  private static final int MAX_ATTEMPTS = 100;
  private static final long MAX_PAUSE_MILLIS = 500;

  void run() {
    for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      if (attempt(attempt > 1)) {
        return;
      }
      long pause =
          ThreadLocalRandom.current()
              .nextLong(Math.min(MAX_PAUSE_MILLIS, (long) attempt * attempt) + 1);
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
    }
    throw TarnException.failed(
        "Conflict: other writers changed %s first, %s times in a row. No table was changed. Run again."
            .formatted(
                tables.keySet().stream().map(TableName::toString).collect(joining(" or ")),
                MAX_ATTEMPTS));
  }

  private boolean attempt(boolean hasLost) {
    // The long wait for the disk comes first, while it cannot cost the race.
    dataFiles.sync();
    try (var _ = warehouse.turn(tables.keySet(), hasLost, cancellation)) {
      Catalog.Contents contents = catalog.read();
      for (Catalog.RefSwap ref : refs) {
        if (contents.refs().containsKey(ref.name()) == ref.exists()) {
          throw TarnException.failed(
              "Conflict: %s has been %s meanwhile. No table was changed."
                  .formatted(ref.name(), ref.exists() ? "created" : "deleted"));
        }
      }
      Map<TableName, Catalog.Entry> entries = contents.tables();
      List<Catalog.Swap> swaps = new ArrayList<>(unreadable);
      tables.forEach((name, table) -> swaps.add(table.prepare(warehouse.find(name, entries))));
      dataFiles.sync();
      cancellation.check();
      return swap(swaps);
    } catch (UncheckedIOException e) {
      throw TarnException.cannot("write the tables' metadata", requireNonNull(e.getCause()));
    }
  }

  /** Keeps the files unless it is certain that the catalog does not refer to them. */
  private boolean swap(List<Catalog.Swap> swaps) {
    boolean mayHaveSwapped = true;
    try {
      mayHaveSwapped = catalog.swap(swaps, refs, notes);
      return mayHaveSwapped;
    } catch (TarnException e) {
      mayHaveSwapped = e instanceof Catalog.UnknownOutcomeException;
      throw e;
    } finally {
      if (mayHaveSwapped) {
        dataFiles.keep();
        tables.values().forEach(table -> table.metadataFiles().keep());
      }
    }
  }
}
