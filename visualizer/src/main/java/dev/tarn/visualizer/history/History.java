package dev.tarn.visualizer.history;

import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The commits of a table or of a whole lake, a row each, in lanes as a git client shows them. */
public final class History {
  /** That of nothing. */
  public static final History NONE = new History(List.of(), new Marks(List.of()), false, List.of());

  private final List<TableInfo> tables;
  private final Marks marks;
  private final boolean isLake;
  private final List<Commit> commits;
  private final Map<Long, Integer> rows = new HashMap<>();
  private final Map<String, Commit> heads = new HashMap<>();
  private final Lanes lanes;

  private History(List<TableInfo> tables, Marks marks, boolean isLake, List<Commit> commits) {
    this.marks = marks;
    this.tables = List.copyOf(tables);
    this.isLake = isLake;
    this.commits = List.copyOf(commits);
    for (int row = 0; row < commits.size(); row++) {
      Commit commit = commits.get(row);
      for (Commit.Part part : commit.parts()) {
        rows.putIfAbsent(part.snapshot().id(), row);
      }
      commit.refs().forEach(ref -> heads.put(ref.name(), commit));
    }
    this.lanes = new Lanes(this.commits, rows);
  }

  /** A table's history, in which the reports say what became of staged commits. */
  public static History of(TableInfo table, List<AuditReport> reports) {
    return of(List.of(table), new Marks(reports), false);
  }

  /** One history for many tables, in which a transaction is one commit. */
  public static History ofLake(List<TableInfo> tables, List<AuditReport> reports) {
    return of(tables, new Marks(reports), true);
  }

  private static History of(List<TableInfo> tables, Marks marks, boolean isLake) {
    return new History(
        tables,
        marks,
        isLake,
        isLake || tables.isEmpty()
            ? LakeCommits.of(tables, marks)
            : TableCommits.of(tables.getFirst(), marks));
  }

  /** The history once some tables have changed, and others gone. */
  public History after(List<TableInfo> changed, Collection<TableName> gone) {
    Map<TableName, TableInfo> next = new TreeMap<>();
    tables.forEach(table -> next.put(table.name(), table));
    changed.stream()
        .filter(table -> isLake || next.containsKey(table.name()))
        .forEach(table -> next.put(table.name(), table));
    gone.forEach(next::remove);
    return of(List.copyOf(next.values()), marks, isLake);
  }

  /** The same, with more commits on top, newest first. */
  public History with(List<Commit> newer) {
    return new History(
        tables, marks, isLake, Stream.concat(newer.stream(), commits.stream()).toList());
  }

  /** The tables that it is the history of. */
  public List<TableInfo> tables() {
    return tables;
  }

  public boolean isLake() {
    return isLake;
  }

  /** Newest first. A commit's place here is its row. */
  public List<Commit> commits() {
    return commits;
  }

  /** The row of the commit that made a snapshot. */
  public OptionalInt row(long snapshot) {
    Integer row = rows.get(snapshot);
    return row == null ? OptionalInt.empty() : OptionalInt.of(row);
  }

  /** The commit that made a snapshot. */
  public Optional<Commit> commit(long snapshot) {
    return Optional.ofNullable(rows.get(snapshot)).map(commits::get);
  }

  public Optional<Commit> commit(OptionalLong snapshot) {
    return snapshot.isPresent() ? commit(snapshot.getAsLong()) : Optional.empty();
  }

  /** The commit that a branch or tag points at. */
  public Optional<Commit> head(String ref) {
    return Optional.ofNullable(heads.get(ref));
  }

  /** The branches and tags, newest first. */
  public List<TableInfo.Ref> refs() {
    return commits.stream().flatMap(commit -> commit.refs().stream()).toList();
  }

  /** A commit and its retained ancestors, newest first. */
  public Stream<Commit> ancestry(Commit commit) {
    return Stream.iterate(Optional.of(commit), Optional::isPresent, next -> parent(next.get()))
        .map(Optional::get);
  }

  /** Whether a commit is the head of a branch or tag, or an ancestor of that. */
  public boolean has(String ref, Commit commit) {
    return head(ref).filter(head -> descends(head, commit)).isPresent();
  }

  /** Whether a commit is another, or comes from it. */
  private boolean descends(Commit commit, Commit ancestor) {
    int row = row(ancestor.id()).orElse(-1);
    // From main's line on, only rows need comparing.
    return ancestry(commit)
        .takeWhile(next -> row(next.id()).orElseThrow() <= row)
        .filter(next -> next.id() == ancestor.id() || next.standing() == Standing.MAIN)
        .findFirst()
        .filter(next -> next.id() == ancestor.id() || ancestor.standing() == Standing.MAIN)
        .isPresent();
  }

  /** The snapshot that each table had at a commit, on that commit's line. */
  public Map<TableName, Long> tablesAt(Commit commit) {
    Map<TableName, Long> snapshots = new TreeMap<>();
    ancestry(commit)
        .takeWhile(_ -> snapshots.size() < tables.size())
        .forEach(
            next ->
                next.parts().stream()
                    .filter(part -> part.standing() == next.standing() || next.id() == commit.id())
                    .forEach(part -> snapshots.putIfAbsent(part.table(), part.snapshot().id())));
    return snapshots;
  }

  /** Whether what came before a commit is no longer kept. */
  public boolean followsExpired(Commit commit) {
    return commit.parent().isPresent() && parent(commit).isEmpty();
  }

  /** What is unusual about a commit, such as that it was rolled back. */
  public List<String> notes(Commit commit) {
    boolean isSplit =
        commit.standing() == Standing.MAIN
            && commit.parts().stream().anyMatch(part -> part.standing() == Standing.ROLLED_BACK);
    boolean lostSource = commit.source().filter(source -> row(source.id()).isEmpty()).isPresent();
    return Stream.of(
            commit.standing().note(),
            isSplit ? "rolled back in part" : "",
            followsExpired(commit) ? "parent expired" : "",
            lostSource ? "source expired" : "")
        .filter(note -> !note.isEmpty())
        .toList();
  }

  /** The lane of a row's dot, counted from 0, which is main's. */
  public int lane(int row) {
    return lanes.of(row);
  }

  /** How many lanes there are. */
  public int lanes() {
    return lanes.count();
  }

  /** In the order of the rows that they start from. */
  public List<Link> links() {
    return lanes.links();
  }

  private Optional<Commit> parent(Commit commit) {
    int row = row(commit.id()).orElse(-1);
    return commit(commit.parent()).filter(parent -> row(parent.id()).orElseThrow() > row);
  }
}
