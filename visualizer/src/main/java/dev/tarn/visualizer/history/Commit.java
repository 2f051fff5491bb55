package dev.tarn.visualizer.history;

import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One commit of a history: a snapshot of a table, or in the history of a lake, all the snapshots
 * that one transaction made.
 *
 * @param parts its snapshots, of which the first stands for it. A table's newest comes before its
 *     others
 * @param parent the commit before it, which may have expired
 * @param source the commit that it was merged or cherry-picked from
 * @param caption what it did, in a few words
 * @param refs the branches and tags that point at it
 * @param branch the branch whose line it is on, or empty
 */
public record Commit(
    List<Part> parts,
    OptionalLong parent,
    Optional<Source> source,
    String caption,
    List<TableInfo.Ref> refs,
    Standing standing,
    String branch) {

  /** What a commit did to one table. */
  public record Part(TableName table, SnapshotInfo snapshot, Standing standing) {}

  /** Where a commit's changes came from. That commit may have expired. */
  public record Source(long id, Link.Kind kind) {}

  public SnapshotInfo snapshot() {
    return parts.getFirst().snapshot();
  }

  public long id() {
    return snapshot().id();
  }

  public Commit withRefs(List<TableInfo.Ref> others) {
    return new Commit(parts, parent, source, caption, others, standing, branch);
  }

  /** The staging branch whose audit judged it, which also names the report. */
  public Optional<String> audit() {
    return Marks.stagedOn(snapshot())
        .or(() -> Optional.of(branch).filter(AuditReport::isStagingBranch));
  }

  /** The tables that it changed, each once. */
  public List<TableName> tables() {
    return parts.stream().map(Part::table).distinct().toList();
  }
}
