package dev.tarn.visualizer.audit;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.AuditRound;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.StagedTable;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.visualizer.audit.Moment.Phase;
import dev.tarn.visualizer.history.Captions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Tells a report as steps, each of one or more beats, with the help of its tables' metadata. */
final class Story {
  /** More rules than this are checked several to a beat. */
  private static final int MOST_BEATS = 16;

  private final AuditReport report;
  private final Map<TableName, TableInfo> tables;
  private final Map<TableName, Map<Long, SnapshotInfo>> snapshots = new HashMap<>();
  private final List<AuditRound> rounds = new ArrayList<>();
  private final List<List<Moment>> steps = new ArrayList<>();
  private final Map<TableName, List<Long>> staged = new HashMap<>();
  private final Map<TableName, List<Long>> moved = new HashMap<>();
  private Optional<AuditRound> round;
  private int checked;

  /** {@code tables} lacks those that are gone. */
  Story(AuditReport report, Map<TableName, TableInfo> tables) {
    this.report = report;
    this.tables = tables;
    tables.forEach(
        (name, info) ->
            snapshots.put(
                name,
                info.snapshots().stream()
                    .collect(Collectors.toMap(SnapshotInfo::id, snapshot -> snapshot))));
    for (AuditRound next : report.rounds()) {
      if (!rounds.isEmpty() && next.repeats(rounds.getLast())) {
        rounds.removeLast();
      }
      rounds.add(next);
    }
    round = rounds.stream().findFirst();
    step(Phase.WAITING, before());
    report.tables().forEach(table -> staged.put(table.table(), List.of(table.snapshot())));
    step(Phase.WAITING, written());
    for (AuditRound next : rounds) {
      catchUp(
          table ->
              next.seen(table)
                  .map(seen -> OptionalLong.of(seen.snapshot()))
                  .orElse(OptionalLong.empty()),
          table -> next.seen(table).map(AuditRound.Seen::target).orElse(OptionalLong.empty()));
      audit(next);
    }
    switch (report.state()) {
      case PUBLISHED -> step(Phase.PUBLISHED, published());
      case DISCARDED -> step(Phase.DISCARDED, report.describe());
      case STAGED, FAILED, PASSED ->
          catchUp(table -> head(table, report.branch()), table -> head(table, report.target()));
    }
  }

  AuditReport report() {
    return report;
  }

  List<List<Moment>> steps() {
    return steps;
  }

  /** Whether another round was told before this one. */
  boolean isLater(AuditRound told) {
    return rounds.indexOf(told) > 0;
  }

  /** Empty once it has expired. */
  Optional<SnapshotInfo> snapshot(TableName table, long id) {
    return Optional.ofNullable(snapshots.getOrDefault(table, Map.of()).get(id));
  }

  /** Such as "12 rows", where the snapshot's summary says so exactly. */
  Optional<String> rows(TableName table, long id) {
    return snapshot(table, id)
        .filter(found -> found.summary().containsKey("total-records"))
        .filter(found -> found.count("total-delete-files") == 0)
        .map(found -> Counts.of(found.count("total-records"), "row"));
  }

  /** Whether publishing moved the target to the very snapshot that was on the branch. */
  boolean isForwarded(StagedTable table) {
    return table.published().equals(OptionalLong.of(heads(staged, table).getLast()));
  }

  private String before() {
    StagedTable first = report.tables().getFirst();
    if (report.tables().size() > 1) {
      return "Before the run, readers see " + subject() + " on " + report.target() + ".";
    }
    return first.base().isEmpty()
        ? "Before the run, %s has no rows on %s.".formatted(first.table(), report.target())
        : "Before the run, readers of %s see %s%s."
            .formatted(
                first.table(),
                rows(first.table(), first.base().getAsLong()).map(rows -> rows + " on ").orElse(""),
                report.target());
  }

  private String written() {
    return "%s writes %s to the branch %s, where no reader of %s sees %s."
        .formatted(
            report.pipeline(),
            Counts.of(writtenRows(), "row")
                + (report.tables().size() > 1 ? " of " + subject() : ""),
            report.branch(),
            report.target(),
            writtenRows() == 1 ? "it" : "them");
  }

  private long writtenRows() {
    return report.tables().stream().mapToLong(StagedTable::rows).sum();
  }

  /** A step for each branch that stands elsewhere than it last did. */
  private void catchUp(
      Function<TableName, OptionalLong> branch, Function<TableName, OptionalLong> target) {
    for (StagedTable table : report.tables()) {
      TableName name = table.table();
      if (advance(staged, table, branch.apply(name), OptionalLong.empty())) {
        step(Phase.WAITING, "The branch of " + name + " is mended" + deed(name, staged));
      }
      if (advance(moved, table, target.apply(name), table.base())) {
        step(
            Phase.WAITING,
            "Meanwhile %s of %s moves on%s".formatted(report.target(), name, deed(name, moved)));
      }
    }
  }

  private static boolean advance(
      Map<TableName, List<Long>> lanes, StagedTable table, OptionalLong head, OptionalLong start) {
    List<Long> heads = new ArrayList<>(heads(lanes, table));
    if (head.isEmpty() || head.equals(heads.isEmpty() ? start : OptionalLong.of(heads.getLast()))) {
      return false;
    }
    heads.add(head.getAsLong());
    lanes.put(table.table(), List.copyOf(heads));
    return true;
  }

  private static List<Long> heads(Map<TableName, List<Long>> lanes, StagedTable table) {
    return lanes.getOrDefault(table.table(), List.of());
  }

  private String deed(TableName table, Map<TableName, List<Long>> lanes) {
    return snapshot(table, lanes.getOrDefault(table, List.of()).getLast())
        .map(snapshot -> ": " + Captions.following(Captions.of(snapshot)) + ".")
        .orElse(".");
  }

  private void audit(AuditRound next) {
    round = Optional.of(next);
    List<RuleResult> results = next.results();
    List<Moment> beats = new ArrayList<>();
    int together = Math.ceilDiv(results.size(), MOST_BEATS);
    for (checked = 0; checked < results.size(); ) {
      List<RuleResult> some =
          results.subList(checked, Math.min(results.size(), checked + together));
      checked += some.size();
      beats.add(
          moment(
              Phase.CHECKING,
              caption(Collections.max(some, Comparator.comparing(RuleResult::verdict)))));
    }
    beats.add(
        next.passed()
            ? moment(Phase.PASSED, RuleResult.tally(results) + ", so the branch may be published.")
            : moment(
                Phase.FAILED,
                "%s, so %s stays where it is, and the rows wait on the branch."
                    .formatted(RuleResult.tally(results), report.target())));
    steps.add(beats);
  }

  private static String caption(RuleResult rule) {
    String verdict =
        switch (rule.verdict()) {
          case PASSED -> "holds";
          case WARNED -> "is broken, but only warns";
          case FAILED -> "is broken";
        };
    return "“%s” %s: %s.".formatted(rule.title(), verdict, rule.finding().replaceFirst("\\.$", ""));
  }

  private String published() {
    if (report.tables().size() > 1) {
      return "%s are published in one commit, so readers of %s see all the new rows at once."
          .formatted(subject(), report.target());
    }
    return isForwarded(report.tables().getFirst())
        ? report.target() + " moves to the audited snapshot, and no file is written again."
        : "The audited changes go on top of what " + report.target() + " got meanwhile.";
  }

  private String subject() {
    return Counts.of(report.tables().size(), "table");
  }

  private OptionalLong head(TableName table, String branch) {
    return Optional.ofNullable(tables.get(table))
        .map(info -> info.head(branch))
        .orElse(OptionalLong.empty());
  }

  private void step(Phase phase, String caption) {
    steps.add(List.of(moment(phase, caption)));
  }

  private Moment moment(Phase phase, String caption) {
    return new Moment(caption, phase, Map.copyOf(staged), Map.copyOf(moved), round, checked);
  }
}
