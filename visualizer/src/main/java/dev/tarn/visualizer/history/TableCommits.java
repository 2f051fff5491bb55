package dev.tarn.visualizer.history;

import static dev.tarn.engine.table.TableVersion.MAIN;
import static java.util.stream.Collectors.groupingBy;

import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out whose line each snapshot of a table is on, and words it. */
final class TableCommits {
  private record Line(Standing standing, String branch) {}

  private final TableInfo table;
  private final Marks marks;
  private final Map<Long, SnapshotInfo> snapshots = new HashMap<>();
  private final Map<Long, Line> lines = new HashMap<>();

  /** A merge may repeat many commits. One line, to the last of them, says where all came from. */
  private final Set<Long> continued = new HashSet<>();

  private TableCommits(TableInfo table, Marks marks) {
    this.marks = marks;
    this.table = table;
    table.snapshots().forEach(snapshot -> snapshots.put(snapshot.id(), snapshot));
    for (SnapshotInfo snapshot : table.snapshots()) {
      parent(snapshot)
          .filter(
              parent ->
                  Marks.sourceBranch(snapshot).isPresent()
                      && Marks.transaction(parent).equals(Marks.transaction(snapshot)))
          .ifPresent(parent -> continued.add(parent.id()));
    }
  }

  /** Newest first. */
  static List<Commit> of(TableInfo table, Marks marks) {
    TableCommits commits = new TableCommits(table, marks);
    commits.claimAll();
    Map<Long, List<TableInfo.Ref>> refs =
        table.refs().stream().sorted(Marks.BY_RANK).collect(groupingBy(TableInfo.Ref::snapshot));
    return table.snapshots().reversed().stream()
        .map(snapshot -> commits.commit(snapshot, refs.getOrDefault(snapshot.id(), List.of())))
        .toList();
  }

  /** A snapshot belongs to the first of these that leads to it. */
  private void claimAll() {
    table.refs().stream()
        .filter(ref -> ref.name().equals(MAIN))
        .forEach(ref -> claim(ref.snapshot(), new Line(Standing.MAIN, MAIN)));
    // Of two branches with commits in common, the one that ends first is likelier to be the stem.
    table.refs().stream()
        .filter(ref -> ref.isBranch() && snapshots.containsKey(ref.snapshot()))
        .sorted(
            Comparator.comparing((TableInfo.Ref ref) -> AuditReport.isStagingBranch(ref.name()))
                .thenComparing(ref -> snapshot(ref.snapshot()).orElseThrow().committedAt()))
        .forEach(ref -> claim(ref.snapshot(), new Line(marks.standing(ref.name()), ref.name())));
    table.refs().forEach(ref -> claim(ref.snapshot(), new Line(Standing.TAGGED, "")));
    table.log().forEach(move -> claim(move.snapshot(), new Line(Standing.ROLLED_BACK, "")));
    for (SnapshotInfo snapshot : table.snapshots().reversed()) {
      Line copied = new Line(Standing.COPIED, Marks.sourceBranch(snapshot).orElse(""));
      Marks.source(snapshot).ifPresent(source -> claim(source.id(), copied));
    }
  }

  private void claim(long head, Line line) {
    Optional<SnapshotInfo> next = snapshot(head);
    while (next.isPresent() && lines.putIfAbsent(next.get().id(), line) == null) {
      SnapshotInfo child = next.get();
      next = parent(child).filter(parent -> !Marks.startsStaging(child, parent, line.branch()));
    }
  }

  private Optional<SnapshotInfo> parent(SnapshotInfo child) {
    return child.parent().isPresent() ? snapshot(child.parent().getAsLong()) : Optional.empty();
  }

  private Optional<SnapshotInfo> snapshot(long id) {
    return Optional.ofNullable(snapshots.get(id));
  }

  private Commit commit(SnapshotInfo snapshot, List<TableInfo.Ref> refs) {
    Line line = lines.getOrDefault(snapshot.id(), new Line(Marks.standingAlone(snapshot), ""));
    return new Commit(
        List.of(new Commit.Part(table.name(), snapshot, line.standing())),
        snapshot.parent(),
        Marks.source(snapshot).filter(_ -> !continued.contains(snapshot.id())),
        Captions.after(Marks.deed(snapshot, line.standing()), Captions.of(snapshot)),
        refs,
        line.standing(),
        line.branch());
  }
}
