package dev.tarn.engine.lake.compact;

import static java.util.stream.Collectors.groupingBy;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.write.CopiedImports;
import dev.tarn.engine.lake.write.DeleteWriter;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Edit;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.table.FileFilter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.util.DeleteFileSet;

/**
 * Puts new files in the place of old ones, on whatever the branch has become since these were read.
 * Rows that were deleted meanwhile are deleted from the new files in the same snapshot. Where that
 * will not do, as when an old file has gone, its group is given up, and files are chosen again.
 */
final class Swap implements Edit {
  private static final int MOST_ROUNDS = 10;

  /** Sorting more rows than this keeps all threads busy, and may need all the memory. */
  private static final long ROWS_SORTED_ALONE = 500_000;

  private final GroupWriter.Setup setup;
  private final PendingTable table;
  private final FileFilter where;
  private final Map<String, String> summary;
  private final long startingSequence;
  private final String batch = UUID.randomUUID().toString();
  private final List<Rewritten> written = new ArrayList<>();
  private final List<DeleteFile> carried = new ArrayList<>();
  private BranchFiles head;
  private int named;
  private int rounds;

  Swap(GroupWriter.Setup setup, BranchFiles start, FileFilter where, Map<String, String> summary) {
    this.setup = setup;
    this.table = setup.table();
    this.where = where;
    this.summary = Map.copyOf(summary);
    this.head = start;
    this.startingSequence = start.state().snapshot().map(Snapshot::sequenceNumber).orElse(0L);
  }

  /** Writes groups of the head's files, to be part of the swap. */
  List<Rewritten> write(List<Group> groups, DoubleConsumer progress) {
    Rewritten[] results = new Rewritten[groups.size()];
    double rows = Math.max(1, groups.stream().mapToLong(Group::rows).sum());
    long[] done = {0};
    List<Consumer<Session>> alone = new ArrayList<>();
    List<Consumer<Session>> together = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      int index = i;
      Group group = groups.get(i);
      String name = String.format(Locale.ROOT, "%s-%06d", batch, named++);
      boolean sorts = setup.order().sorts() || group.repartitions();
      (sorts && group.rows() > ROWS_SORTED_ALONE ? alone : together)
          .add(
              session -> {
                results[index] = new GroupWriter(setup, head.state(), group, name, session).write();
                synchronized (done) {
                  done[0] += group.rows();
                  progress.accept(done[0] / rows);
                }
              });
    }
    try {
      Workers.run(alone, 1, table.session());
      Workers.run(together, setup.options().concurrency, table.session());
    } catch (QueryException e) {
      throw table.scanner().findDamage(e, List.of(head.state()), table.session()).orElse(e);
    }
    written.addAll(List.of(results));
    return List.of(results);
  }

  @Override
  public void applyTo(Draft draft) {
    head = BranchFiles.of(table, draft, head.branch());
    retire(carried);
    carried.clear();
    Map<String, List<PlannedFile>> byPath =
        head.files().stream().collect(groupingBy(file -> file.data().location()));
    Map<DataFile, BitSet> deleted = new LinkedHashMap<>();
    List<Rewritten> stale = new ArrayList<>();
    for (Rewritten group : written) {
      group
          .deletedSince(head.state(), remaining(group, byPath), table.session())
          .ifPresentOrElse(deleted::putAll, () -> stale.add(group));
    }
    writeAgain(stale, byPath, deleted, draft);
    if (!deleted.isEmpty() && head.deadWithout(inputs(byPath)).isEmpty()) {
      // Iceberg lets a rewrite add delete files only if it removes some.
      writeAgain(
          written.stream()
              .filter(group -> group.outputs().stream().anyMatch(deleted::containsKey))
              .toList(),
          byPath,
          deleted,
          draft);
    }
    commit(draft, inputs(byPath), deleted);
  }

  /** A group's files as they now are. One that the table has got twice has to stay. */
  private static List<PlannedFile> remaining(
      Rewritten group, Map<String, List<PlannedFile>> byPath) {
    return group.input().files().stream()
        .map(file -> byPath.getOrDefault(file.data().location(), List.of()))
        .filter(copies -> copies.size() == 1)
        .map(List::getFirst)
        .toList();
  }

  private List<PlannedFile> inputs(Map<String, List<PlannedFile>> byPath) {
    return written.stream().flatMap(group -> remaining(group, byPath).stream()).toList();
  }

  private void writeAgain(
      List<Rewritten> stale,
      Map<String, List<PlannedFile>> byPath,
      Map<DataFile, BitSet> deleted,
      Draft draft) {
    if (stale.isEmpty()) {
      return;
    }
    if (++rounds > MOST_ROUNDS) {
      throw draft.conflict(
          "kept replacing the files being compacted",
          "Compact fewer files at a time, with where or max-files-to-rewrite.");
    }
    draft.requireSameColumns(head.branch());
    Set<Rewritten> outdated = Collections.newSetFromMap(new IdentityHashMap<>());
    outdated.addAll(stale);
    written.removeIf(outdated::contains);
    for (Rewritten group : stale) {
      retire(group.outputs());
      group.outputs().forEach(deleted::remove);
    }
    Set<String> done = BranchFiles.paths(inputs(byPath));
    List<PlannedFile> rest =
        head.chosenBy(where, table.session()).stream()
            .filter(file -> !done.contains(file.data().location()))
            .toList();
    write(setup.selection().groups(rest, done.size()), _ -> {});
  }

  private void commit(Draft draft, List<PlannedFile> inputs, Map<DataFile, BitSet> deleted) {
    DeleteFileSet dead = head.deadWithout(inputs);
    if (inputs.isEmpty() && dead.isEmpty()) {
      return;
    }
    TableState state = head.state();
    carried.addAll(
        new DeleteWriter(table.session(), state.metadata(), state.io(), table.dataFiles())
            .of(deleted));
    // With the number of their time, the new files are read before those appended meanwhile. But
    // equality deletes that are newer may also be this transaction's own, whose rows must stay.
    boolean keepsPlace =
        table.scanner().deleteFiles(state).stream()
            .noneMatch(
                delete ->
                    delete.content() == FileContent.EQUALITY_DELETES
                        && delete.dataSequenceNumber() > startingSequence);
    List<DataFile> old = inputs.stream().map(PlannedFile::data).toList();
    draft.commit(
        head.branch(),
        CopiedImports.noting(state.metadata(), state.io(), old),
        iceberg -> {
          RewriteFiles rewrite = head.rewrite(iceberg, summary);
          if (keepsPlace) {
            rewrite.dataSequenceNumber(startingSequence);
          }
          old.forEach(rewrite::deleteFile);
          dead.forEach(rewrite::deleteFile);
          written.forEach(group -> group.outputs().forEach(rewrite::addFile));
          carried.forEach(rewrite::addFile);
          return rewrite;
        });
  }

  private void retire(List<? extends ContentFile<?>> files) {
    files.forEach(file -> table.dataFiles().retire(head.state().io().real(file.location())));
  }
}
