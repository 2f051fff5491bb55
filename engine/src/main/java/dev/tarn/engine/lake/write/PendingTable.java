package dev.tarn.engine.lake.write;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.iceberg.exceptions.ValidationException;

/** A transaction's edits of one table, and how they apply to the table's latest state. */
public final class PendingTable {
  private final TableName name;
  private final Warehouse warehouse;
  private final Scanner scanner;
  private final Session session;
  private final NewFiles dataFiles;
  private final String commitId;
  private final List<Edit> edits = new ArrayList<>();
  private final List<Runnable> endings = new ArrayList<>();
  private final List<Runnable> sequels = new ArrayList<>();
  private Draft draft;

  /** How many of the edits the draft holds. */
  private int applied;

  /**
   * Starts with no edits.
   *
   * @param base the table as the transaction's view has it; empty if it had none
   * @param commitId what all the snapshots of the transaction share
   */
  public PendingTable(
      TableName name,
      Optional<StoredTable> base,
      Warehouse warehouse,
      Scanner scanner,
      Session session,
      NewFiles dataFiles,
      String commitId) {
    this.commitId = commitId;
    this.name = name;
    this.warehouse = warehouse;
    this.scanner = scanner;
    this.session = session;
    this.dataFiles = dataFiles;
    this.draft = new Draft(name, base, base, warehouse, commitId);
  }

  public TableName name() {
    return name;
  }

  public Scanner scanner() {
    return scanner;
  }

  public Session session() {
    return session;
  }

  /** Takes the data and delete files that edits refer to. They outlive any one draft. */
  public NewFiles dataFiles() {
    return dataFiles;
  }

  /** The table as it would be if nobody else committed first. Change it only by {@link #stage}. */
  public Draft draft() {
    for (; applied < edits.size(); applied++) {
      apply(edits.get(applied));
    }
    return draft;
  }

  /** Applies an edit, and keeps it for the commit. After a refusal, abandon the transaction. */
  public void stage(Edit edit) {
    defer(edit);
    draft();
  }

  /** Stages an edit that is applied when first needed, so that its time is near the commit's. */
  public void defer(Edit edit) {
    edits.add(edit);
  }

  /** Frees something that an edit needs for as long as it may be applied again. */
  public void atEnd(Runnable ending) {
    endings.add(ending);
  }

  /** Does something that cannot be undone, and must not fail, once the commit is certain. */
  public void afterCommit(Runnable sequel) {
    sequels.add(sequel);
  }

  /** Says that the transaction has committed. */
  public void committed() {
    draft
        .table()
        .filter(table -> !draft.table().equals(draft.latest()))
        .ifPresent(warehouse::remember);
    draft
        .latest()
        .ifPresent(
            before ->
                draft.table().ifPresent(after -> OldMetadata.delete(before, after, warehouse)));
    sequels.forEach(Runnable::run);
  }

  /** Says that the transaction is over. */
  public void end() {
    endings.forEach(Runnable::run);
    endings.clear();
  }

  /** Whether no edit can refer to the files of another, so that these may be written anew. */
  boolean hasOnlyWrites() {
    return edits.stream().allMatch(StagedWrite.class::isInstance);
  }

  /**
   * Applies the edits to the table as it is now, and writes the metadata that results.
   *
   * @throws TarnException if what others have committed since conflicts with the edits
   */
  public Catalog.Swap prepare(Optional<StoredTable> latest) {
    if (!latest.map(StoredTable::entry).equals(draft.latest().map(StoredTable::entry))) {
      rebase(latest);
    }
    draft().files().startSync();
    Catalog.Swap swap = draft.seal();
    draft.files().sync();
    return swap;
  }

  /** The manifests and metadata files of the present draft. */
  public NewFiles metadataFiles() {
    return draft.files();
  }

  private void rebase(Optional<StoredTable> latest) {
    draft.files().discard();
    draft = new Draft(name, draft.began(), latest, warehouse, commitId);
    applied = 0;
    Function<StoredTable, String> identity = table -> String.valueOf(table.metadata().uuid());
    if (draft.began().isPresent() && !latest.map(identity).equals(draft.began().map(identity))) {
      throw draft.conflict("dropped it", "Run again to write it anew.");
    }
    Function<StoredTable, String> place = table -> table.io().location();
    if (draft.began().isPresent() && !latest.map(place).equals(draft.began().map(place))) {
      throw draft.conflict("relocated it", "Run again.");
    }
    try {
      draft();
    } catch (TarnException e) {
      throw e.kind() == TarnException.Kind.INVALID
          ? draft.conflict("changed it", e.getMessage())
          : e;
    }
  }

  private void apply(Edit edit) {
    try {
      edit.applyTo(draft);
    } catch (ValidationException | IllegalArgumentException e) {
      throw TarnException.invalid(
          "Iceberg refuses this change of %s. %s.".formatted(name, e.getMessage()));
    } catch (java.io.UncheckedIOException e) {
      throw TarnException.cannot("write the tables' metadata", requireNonNull(e.getCause()));
    }
  }
}
