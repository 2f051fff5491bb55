package dev.tarn.engine.lake.branch;

import static dev.tarn.engine.table.TableVersion.MAIN;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableMerge;
import dev.tarn.engine.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;

/** Stages operations on branches and tags in a transaction, and says what comes of them. */
public final class RefOperations {

  private final Host host;
  private final List<MergeEdit> merges = new ArrayList<>();
  private Supplier<String> sentence = () -> "";

  /** The transaction. */
  public interface Host {
    /** The refs there are, before the operation. */
    List<LakeRef> refs();

    /** The tables that lie in the lake, and so can be given refs. */
    List<StoredTable> tables();

    /** The ref that holds a table's rows on a branch or tag; empty if the table is not on it. */
    Optional<String> refOf(TableName table, String ref);

    /** Where to stage edits of a table, which must exist unless an undo brings it back. */
    PendingTable pending(TableName table, boolean mustExist);

    void swap(Catalog.RefSwap ref);
  }

  public RefOperations(Host host) {
    this.host = host;
  }

  /** Stages one operation, which is all that this object is for. */
  public void stage(RefOperation operation) {
    sentence =
        switch (operation) {
          case RefOperation.Create create -> create(create)::toString;
          case RefOperation.CreateAt create -> create(create)::toString;
          case RefOperation.Together(List<RefOperation.OnTable> changes) ->
              changes.stream().map(this::change).collect(joining(" "))::toString;
          case RefOperation.Delete delete -> delete(delete)::toString;
          case RefOperation.Merge merge -> merge(merge);
          case RefOperation.OnTable change -> change(change)::toString;
          case RefOperation.Undo undo -> undo((Reversal) undo)::toString;
        };
  }

  /** The tables that a merge has something to bring to. */
  public List<TableMerge> merges() {
    return merges.stream()
        .map(MergeEdit::result)
        .filter(merge -> merge.way() != TableMerge.Way.NONE)
        .toList();
  }

  public String sentence() {
    return sentence.get();
  }

  /** What undoes a committed transaction's moves of refs; empty if it made none. */
  public static Optional<RefOperation> undo(
      String sentence, List<Draft> drafts, List<Catalog.RefSwap> refs) {
    List<Reversal.Step> steps =
        drafts.stream()
            .map(draft -> new Reversal.Step(draft.name(), draft.latest(), draft.table()))
            .toList();
    return steps.isEmpty() && refs.isEmpty()
        ? Optional.empty()
        : Optional.of(new Reversal(sentence, false, steps, List.copyOf(refs)));
  }

  /**
   * The undo of {@code done}. If that was an undo, this one speaks of the first operation again.
   */
  public static RefOperation following(RefOperation done, RefOperation undo) {
    return done instanceof Reversal first && undo instanceof Reversal next
        ? new Reversal(first.sentence(), !first.isRedo(), next.steps(), next.refs())
        : undo;
  }

  /** Notes a new ref of the whole lake, if its name is fit and free. */
  private void claim(String name, boolean isBranch) {
    LakeRef.requireName(name, isBranch);
    for (LakeRef taken : host.refs()) {
      if (taken.name().equals(name)) {
        throw TarnException.invalid(
            "%s a %s %s already. Choose another name, or delete that one."
                .formatted(
                    taken.isLakeWide() ? "There is" : taken.tables().getFirst() + " has",
                    LakeRef.kind(taken.isBranch()),
                    name));
      }
    }
    host.swap(new Catalog.RefSwap(name, isBranch, true));
  }

  private String create(RefOperation.CreateAt create) {
    claim(create.name(), create.isBranch());
    RefChange.Retention usual =
        new RefChange.Retention(Optional.empty(), Optional.empty(), Optional.empty());
    create
        .snapshots()
        .forEach(
            (table, id) ->
                change(
                    new RefOperation.OnTable(
                        table,
                        MAIN,
                        new RefChange.Put(
                            create.name(), create.isBranch(), OptionalLong.of(id), usual))));
    return "Creates the %s %s across %s."
        .formatted(
            LakeRef.kind(create.isBranch()),
            create.name(),
            Counts.of(create.snapshots().size(), "table"));
  }

  private String create(RefOperation.Create create) {
    String name = create.name();
    claim(name, create.isBranch());
    LakeRef.find(host.refs(), create.from());
    int count = 0;
    for (StoredTable table : host.tables()) {
      Optional<String> from = host.refOf(table.name(), create.from());
      from.ifPresent(
          ref -> host.pending(table.name(), true).stage(new Fork(name, create.isBranch(), ref)));
      count += from.isPresent() ? 1 : 0;
    }

    return "Creates the %s %s at %s, across %s."
        .formatted(LakeRef.kind(create.isBranch()), name, create.from(), Counts.of(count, "table"));
  }

  private String delete(RefOperation.Delete delete) {
    LakeRef ref = LakeRef.find(host.refs(), delete.name());
    if (ref.name().equals(MAIN)) {
      throw TarnException.invalid("The branch main cannot be deleted.");
    }
    List<StoredTable> tables =
        host.tables().stream().filter(table -> table.isOn(ref.name())).toList();
    String unmerged =
        tables.stream()
            .filter(table -> ref.isBranch() && hasOwnChanges(table.metadata(), ref.name()))
            .map(table -> table.name().toString())
            .collect(joining(", "));
    if (!unmerged.isEmpty() && !delete.isForced()) {
      throw TarnException.invalid(
          "%s has changes of %s that no other branch has. Merge it first, or pass --force to give them up."
              .formatted(ref.name(), unmerged));
    }
    tables.forEach(
        table ->
            change(new RefOperation.OnTable(table.name(), MAIN, new RefChange.Drop(ref.name()))));
    if (ref.isLakeWide()) {
      host.swap(new Catalog.RefSwap(ref.name(), ref.isBranch(), false));
    }
    return "Deletes the %s %s from %s%s."
        .formatted(
            LakeRef.kind(ref.isBranch()),
            ref.name(),
            Counts.of(tables.size(), "table"),
            unmerged.isEmpty() ? "" : ", with its unmerged changes of " + unmerged);
  }

  /** Refuses to drop a table that a tag of the lake holds, or that a branch of it has changed. */
  public static void requireDroppable(StoredTable table, Set<String> lakeWide) {
    new TreeMap<>(table.metadata().refs())
        .forEach(
            (name, ref) -> {
              if (lakeWide.contains(name)
                  && (ref.isTag() || hasOwnChanges(table.metadata(), name))) {
                throw TarnException.invalid(
                    "The %s %s would lose %s too. To give that up, first run ALTER TABLE %3$s DROP %s %s."
                        .formatted(
                            LakeRef.kind(ref.isBranch()),
                            name,
                            table.name(),
                            ref.isTag() ? "TAG" : "BRANCH",
                            Sql.name(name)));
              }
            });
  }

  private static boolean hasOwnChanges(TableMetadata table, String branch) {
    Ancestry ancestry = new Ancestry(table);
    Map<String, SnapshotRef> others = new HashMap<>(table.refs());
    others.remove(branch);
    Set<Long> own = ancestry.reach(List.of(table.ref(branch).snapshotId()));
    own.removeAll(ancestry.reach(others.values().stream().map(SnapshotRef::snapshotId).toList()));
    return own.stream()
        .map(table::snapshot)
        .anyMatch(
            snapshot ->
                snapshot != null
                    && !Replay.changesNoRow(snapshot)
                    && !Manifests.summary(snapshot).containsKey(SnapshotInfo.MERGED_FROM));
  }

  /** Its sentence can change up to the commit, if another writer gets in first. */
  private Supplier<String> merge(RefOperation.Merge merge) {
    List<LakeRef> refs = host.refs();
    LakeRef.find(refs, merge.source());
    LakeRef target = LakeRef.find(refs, merge.target());
    if (!target.isBranch()) {
      throw TarnException.invalid(
          target.name() + " is a tag, which never moves. Merge into a branch.");
    }
    if (AuditReport.isStagingBranch(merge.source())
        && !LakeRef.find(refs, merge.source()).isLakeWide()) {
      throw TarnException.invalid(
          "%1$s holds rows that wait for their audit. `tarn publish %1$s` audits them again, and publishes them if they pass."
              .formatted(merge.source()));
    }
    if (merge.source().equals(target.name())) {
      throw TarnException.invalid(
          "%s cannot be merged into itself. Name another branch.".formatted(target.name()));
    }
    merge
        .table()
        .map(table -> host.pending(table, true).draft())
        .filter(draft -> !draft.isOn(merge.source()))
        .ifPresent(draft -> draft.requireBranch(merge.source()));
    for (StoredTable table : host.tables()) {
      if (merge.table().map(table.name()::equals).orElse(true) && table.isOn(merge.source())) {
        merge(merge, table);
      }
    }
    return () -> RefSentences.of(merge, merges());
  }

  private void merge(RefOperation.Merge merge, StoredTable table) {
    Optional<Snapshot> head = Draft.head(Optional.of(table), merge.source());
    Optional<String> target = host.refOf(table.name(), merge.target());
    if (target.isPresent() && (head.isEmpty() || target.get().equals(merge.source()))) {
      return;
    }
    PendingTable pending = host.pending(table.name(), true);
    if (!table.isOn(merge.target()) && (head.isEmpty() || target.isPresent())) {
      pending.stage(new Fork(merge.target(), true, MAIN));
    }
    head.ifPresent(
        source -> {
          merges.add(
              new MergeEdit(
                  pending,
                  new MergeEdit.Request(
                      merge.source(),
                      source.snapshotId(),
                      merge.target(),
                      Optional.empty(),
                      List.of(),
                      merge.prefer())));
          pending.stage(merges.getLast());
        });
  }

  private String change(RefOperation.OnTable change) {
    PendingTable table = host.pending(change.table(), true);
    Optional<StoredTable> before = table.draft().table();
    table.stage(new RefEdit(change.change(), change.branch(), table.scanner()));
    return RefSentences.of(
        change, before.orElseThrow().metadata(), table.draft().table().map(StoredTable::metadata));
  }

  private String undo(Reversal reversal) {
    for (Catalog.RefSwap done : reversal.refs()) {
      host.swap(new Catalog.RefSwap(done.name(), done.isBranch(), !done.exists()));
      Set<TableName> known = reversal.steps().stream().map(Reversal.Step::table).collect(toSet());
      for (StoredTable table : host.tables()) {
        if (table.isOn(done.name()) && !known.contains(table.name())) {
          throw TarnException.failed(
              "Cannot undo this, since %s has been written on %s in the meantime. No table was changed."
                  .formatted(table.name(), done.name()));
        }
      }
    }
    reversal.steps().forEach(step -> host.pending(step.table(), false).stage(step));
    return reversal.isRedo() ? reversal.sentence() : "Undoes this: " + reversal.sentence();
  }
}
