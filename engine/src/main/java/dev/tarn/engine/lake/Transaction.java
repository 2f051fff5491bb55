package dev.tarn.engine.lake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Commits optimistically: it builds each table's next metadata on the latest, and swaps all the
 * pointers if none has moved meanwhile. If one has, somebody else got through, and it starts over.
 */
final class Transaction implements LakeTransaction {
  private static final int MAX_ATTEMPTS = 100;
  private static final long MAX_PAUSE_MILLIS = 500;

  private final PinnedView view;
  private final Catalog catalog;
  private final Warehouse warehouse;
  private final Scanner scanner;
  private final Session session;
  private final NewFiles dataFiles = new NewFiles();
  private final Map<TableName, PendingTable> tables = new LinkedHashMap<>();

  /** The table of each write, in order. */
  private final List<TableName> written = new ArrayList<>();

  private boolean ended;

  Transaction(
      PinnedView view, Catalog catalog, Warehouse warehouse, Scanner scanner, Session session) {
    this.view = view;
    this.catalog = catalog;
    this.warehouse = warehouse;
    this.scanner = scanner;
    this.session = session;
  }

  @Override
  public long write(
      TableWrite write, List<Column> input, String query, Map<String, String> summary) {
    requireOpen();
    TableName name = write.table();
    PendingTable table = tables.get(name);
    if (table == null) {
      table = new PendingTable(name, view.find(name), warehouse, scanner, session, dataFiles);
    }
    long rows = table.write(write, input, query, summary);
    tables.put(name, table);
    written.add(name);
    return rows;
  }

  @Override
  public TableScan staged(TableName table) {
    return Scan.of(
        requireNonNull(tables.get(table), "This table was not written").staged(), scanner);
  }

  @Override
  public List<TableChange> commit() {
    requireOpen();
    ended = true;
    if (tables.isEmpty()) {
      return List.of();
    }
    for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      Optional<List<TableChange>> changes = attempt();
      if (changes.isPresent()) {
        return changes.get();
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

  private Optional<List<TableChange>> attempt() {
    NewFiles metadataFiles = new NewFiles();
    try {
      // The long wait for the disk comes first, while it cannot cost the race.
      dataFiles.sync();
      Map<TableName, Catalog.Entry> entries = catalog.entries();
      List<Catalog.Swap> swaps = new ArrayList<>();
      Map<TableName, Deque<TableChange>> changes = new HashMap<>();
      tables.forEach(
          (name, table) -> {
            PendingTable.Prepared prepared =
                table.prepare(warehouse.find(name, entries), metadataFiles);
            swaps.add(prepared.swap());
            changes.put(name, new ArrayDeque<>(prepared.changes()));
          });
      dataFiles.sync();
      metadataFiles.sync();
      session.cancellation().check();
      return swap(swaps, metadataFiles)
          ? Optional.of(
              written.stream().map(name -> requireNonNull(changes.get(name)).remove()).toList())
          : Optional.empty();
    } catch (UncheckedIOException e) {
      throw TarnException.cannot("write the tables' metadata", requireNonNull(e.getCause()));
    } finally {
      metadataFiles.discard();
    }
  }

  /** Keeps the files unless it is certain that the catalog does not refer to them. */
  private boolean swap(List<Catalog.Swap> swaps, NewFiles metadataFiles) {
    boolean mayHaveSwapped = true;
    try {
      mayHaveSwapped = catalog.swap(swaps);
      return mayHaveSwapped;
    } catch (TarnException e) {
      mayHaveSwapped = e instanceof Catalog.UnknownOutcomeException;
      throw e;
    } finally {
      if (mayHaveSwapped) {
        dataFiles.keep();
        metadataFiles.keep();
      }
    }
  }

  @Override
  public void close() {
    ended = true;
    dataFiles.discard();
  }

  private void requireOpen() {
    if (ended) {
      throw new IllegalStateException("The transaction has ended");
    }
  }
}
