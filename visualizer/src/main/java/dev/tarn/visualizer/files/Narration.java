package dev.tarn.visualizer.files;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.engine.table.MaintenanceReport.Kind;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.visualizer.files.Piece.Fate;
import dev.tarn.visualizer.history.Captions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The captions of a commit's beats, and of an expiry's. */
record Narration(SnapshotInfo snapshot, Turnover turnover, List<Piece> live) {
  String at(int beat) {
    Deed deed = Deed.of(snapshot);
    String did = Captions.of(snapshot);
    if (deed == Deed.ADD || (deed != Deed.HIDE && turnover.removed().isEmpty())) {
      return did + (turnover.added().isEmpty() ? ": no file is added." : addition());
    }
    String gone = files(turnover.removed());
    String come = files(turnover.added());
    String leave = turnover.removed().size() == 1 ? " leaves" : " leave";
    return switch (deed) {
      case COMPACT ->
          beat == 0
              ? "Compaction picks " + gone + " to rewrite."
              : turnover.added().isEmpty()
                  ? did + ", of which no live row needs any."
                  : did + ": the same rows now lie in " + come + ".";
      case COPY ->
          List.of(
                  "Copy-on-write: rows change in " + gone + ", but a file is never edited.",
                  "So the rows that stay are written again with the changes, as " + come + ".",
                  did
                      + " by copy-on-write, which wrote "
                      + Counts.of(rows(), "row")
                      + " and replaced "
                      + gone
                      + ".")
              .get(beat);
      case OVERWRITE ->
          List.of(
                  "The commit overwrites " + gone + ".",
                  "It writes " + come + " beside what is there.",
                  did + ": " + gone + leave + " the table.")
              .get(beat);
      case DROP ->
          beat == 0
              ? "No row is to stay in " + gone + "."
              : did + " without writing any data: " + gone + leave + " the table.";
      case HIDE, ADD ->
          beat == 0
              ? "Merge-on-read: no data file is rewritten. The commit writes " + come + "."
              : did + " by merge-on-read: the old files stay, and readers skip the rows in red.";
    };
  }

  static String held(List<Piece> retired) {
    return retired.isEmpty()
        ? "Every data file of the older snapshots is still in use."
        : "Only older snapshots still hold " + files(retired) + ".";
  }

  static String freed(List<Piece> retired, MaintenanceReport plan) {
    if (plan.snapshots().isEmpty()) {
      return "No older snapshot can expire, so nothing would be freed.";
    }
    Amount rows =
        plan.removed(Kind.DATA)
            .plus(plan.removed(Kind.POSITION_DELETES))
            .plus(plan.removed(Kind.EQUALITY_DELETES));
    Amount all = Amount.total(plan.removed().values());
    List<Piece> staying = retired.stream().filter(piece -> piece.fate() == Fate.HELD).toList();
    return "Expiring %s would free %s and %s of metadata%s."
        .formatted(
            Counts.of(plan.snapshots().size(), "older snapshot"),
            rows.files() == 0 ? "no data" : rows.describe("file"),
            Counts.bytes(all.bytes() - rows.bytes()),
            staying.isEmpty()
                ? ""
                : "; "
                    + Counts.of(staying.size(), "file")
                    + (staying.size() == 1 ? " is" : " are")
                    + " still needed");
  }

  private String addition() {
    Set<Integer> specs = new HashSet<>();
    turnover.added().forEach(piece -> specs.add(piece.file().partition().spec()));
    long others =
        live.stream()
            .filter(piece -> piece.file().isData() && !specs.contains(piece.manifest().spec()))
            .count();
    long partitions =
        turnover.added().stream().map(piece -> piece.file().partition()).distinct().count();
    return ": "
        + files(turnover.added())
        + (partitions > 1 ? " in " + Counts.of(partitions, "partition") : "")
        + (others == 0
            ? "."
            : ", beside " + Counts.of(others, "file") + " of another partitioning.");
  }

  private long rows() {
    return Piece.data(turnover.added()).stream().mapToLong(piece -> piece.file().rows()).sum();
  }

  /** Such as "2 data files (3.1 kB) and 1 deletion vector (42 B)". */
  private static String files(List<Piece> pieces) {
    List<Piece> data = Piece.data(pieces);
    List<Piece> deletes = Piece.deletes(pieces);
    List<String> parts = new ArrayList<>();
    if (!data.isEmpty() || deletes.isEmpty()) {
      parts.add(Piece.amount(data).describe("data file"));
    }
    if (!deletes.isEmpty()) {
      parts.add(Piece.amount(deletes).describe(noun(deletes)));
    }
    return String.join(" and ", parts);
  }

  static String noun(List<Piece> deletes) {
    return deletes.stream().allMatch(it -> it.file().kind() == FileEntry.Kind.DELETION_VECTOR)
        ? "deletion vector"
        : "delete file";
  }
}
