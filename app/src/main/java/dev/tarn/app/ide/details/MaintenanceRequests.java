package dev.tarn.app.ide.details;

import dev.tarn.app.ide.prompt.Answers;
import dev.tarn.app.ide.prompt.Entry;
import dev.tarn.app.ide.prompt.PlanPrompt.Request;
import dev.tarn.engine.data.Durations;
import dev.tarn.engine.sql.CompactionText;
import dev.tarn.engine.table.FileFilter;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.Maintenance.Cutoff;
import dev.tarn.engine.table.TableHealth;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.workspace.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;

/** The dialogs that plan a table's maintenance, and then do it. */
final class MaintenanceRequests {
  private static final String BIN_PACK = "Bin-pack: merge small files";
  private static final String SORT = "Sort";
  private static final String Z_ORDER = "Z-order: cluster by several columns";
  private static final String UNTIDY = "Small files, and all that have deletes";
  private static final String WORST = "Only the files where most is gained";
  private static final String ALL = "All files";
  private static final String KEEPS_ROWS =
      "No row changes, and earlier snapshots keep their files.";

  private MaintenanceRequests() {}

  static Request compact(Subject subject) {
    String tableOrder = LayoutRequests.spell(subject.details().order());
    Entry strategy =
        Entry.choice(
            "Strategy", List.of(BIN_PACK, SORT, Z_ORDER), tableOrder.isEmpty() ? BIN_PACK : SORT);
    Entry order =
        Entry.text("Sort by", tableOrder)
            .hinting("Such as country, ts DESC")
            .onlyIf(given -> given.text(strategy).equals(SORT));
    Entry columns =
        Entry.text("Cluster by", "")
            .hinting("Two or more columns, such as customer, ts")
            .onlyIf(given -> given.text(strategy).equals(Z_ORDER));
    Entry merged =
        Entry.choice("Merge", List.of(UNTIDY, WORST, ALL), UNTIDY)
            .onlyIf(given -> given.text(strategy).equals(BIN_PACK));
    Entry sorted =
        Entry.choice("Rewrite", List.of(UNTIDY, WORST, ALL), ALL).onlyIf(merged.wanted().negate());
    Entry where = where();
    Entry size =
        Entry.text("Target file size", "").optional("Such as 128 MB; by default as the table says");
    Entry branch = branch(subject);
    return request(
        subject,
        "Compact",
        KEEPS_ROWS,
        List.of(strategy, order, columns, merged, sorted, where, size, branch),
        "Compact",
        false,
        answers -> {
          Map<String, String> options =
              new HashMap<>(
                  switch (answers.find(merged).orElse(answers.text(sorted))) {
                    case ALL -> Map.of("rewrite-all", "true");
                    case UNTIDY -> Map.of("min-input-files", "2", "delete-file-threshold", "1");
                    default -> Map.<String, String>of();
                  });
          Fields.size(answers, size)
              .ifPresent(bytes -> options.put("target-file-size-bytes", bytes.toString()));
          Optional<String> keys =
              answers
                  .find(order)
                  .or(() -> answers.find(columns).map(names -> "zorder(" + names + ")"));
          return new Maintenance.Compact(
              subject.table(),
              answers.find(branch),
              CompactionText.layout(Optional.empty(), keys),
              filter(answers, where),
              options);
        });
  }

  static Request rewriteDeletes(Subject subject) {
    Entry where = where();
    Entry branch = branch(subject);
    Entry all = Entry.flag("Rewrite them all, also where little is gained", false);
    return request(
        subject,
        "Rewrite the delete files of",
        KEEPS_ROWS,
        List.of(where, branch, all),
        "Rewrite",
        false,
        answers ->
            new Maintenance.RewriteDeletes(
                subject.table(),
                answers.find(branch),
                filter(answers, where),
                Map.of("rewrite-all", answers.text(all))));
  }

  static Request rewriteManifests(Subject subject) {
    Entry branch = branch(subject);
    return request(
        subject,
        "Rewrite the manifests of",
        KEEPS_ROWS,
        List.of(branch),
        "Rewrite",
        false,
        answers ->
            new Maintenance.RewriteManifests(
                subject.table(), answers.find(branch), OptionalInt.empty()));
  }

  static Request compactTopic(Subject subject) {
    Entry age =
        Entry.text("Keep tombstones for", Durations.spell(Maintenance.CleanTopic.USUAL_TOMBSTONES));
    return request(
        subject,
        "Compact the topic",
        "Keeps only the latest row of each key, and applies retention. No offset changes.",
        List.of(age),
        "Compact",
        true,
        answers ->
            new Maintenance.CleanTopic(
                subject.table(),
                true,
                Fields.age(answers, age).orElse(Maintenance.CleanTopic.USUAL_TOMBSTONES)));
  }

  static Request trimTopic(Subject subject) {
    return request(
        subject,
        "Trim the topic",
        "Removes the rows that are past its retention. No offset changes.",
        List.of(),
        "Trim",
        true,
        _ -> Maintenance.CleanTopic.trim(subject.table()));
  }

  static Request expire(Subject subject) {
    Entry age = Entry.text("Older than", "").optional("Such as 7d; by default as the table says");
    Entry count =
        Entry.text("Keep at least", "")
            .optional("So many on each branch; by default as the table says");
    return request(
        subject,
        "Expire snapshots of",
        "An expired snapshot cannot be read or rolled back to again. Tags, the heads of branches"
            + " and what their retention asks for stay.",
        List.of(age, count),
        "Expire",
        true,
        answers ->
            new Maintenance.Expire(
                subject.table(),
                Fields.age(answers, age).map(Cutoff.Ago::new),
                Fields.count(answers, count).map(OptionalInt::of).orElse(OptionalInt.empty()),
                List.of()));
  }

  static Request removeOrphans(Subject subject) {
    Entry age = Entry.text("Older than", "3d");
    return request(
        subject,
        "Remove orphan files of",
        "Deletes the files in its folder that no table refers to. This cannot be undone.",
        List.of(age),
        "Delete the files",
        true,
        answers ->
            new Maintenance.RemoveOrphans(
                subject.table(), Fields.age(answers, age).map(Cutoff.Ago::new), Optional.empty()));
  }

  /** The very action that a table's health recommends. */
  static Request advised(Workspace workspace, TableHealth.Advice advice) {
    return new Request(
        advice.title() + ": " + advice.request().table(),
        advice.reason(),
        List.of(),
        advice.title(),
        MaintenancePlan.destroys(advice.request()),
        (_, cancellation) -> MaintenancePlan.of(workspace, advice.request(), cancellation));
  }

  private static Request request(
      Subject subject,
      String title,
      String message,
      List<Entry> entries,
      String verb,
      boolean destroys,
      Function<Answers, Maintenance> maintenance) {
    return new Request(
        title + " " + subject.table(),
        message,
        entries,
        verb,
        destroys,
        (answers, cancellation) ->
            MaintenancePlan.of(subject.workspace(), maintenance.apply(answers), cancellation));
  }

  private static Entry where() {
    return Entry.text("Only where", "")
        .optional("Such as ts >= '2026-01-01'; by default everywhere");
  }

  private static FileFilter filter(Answers answers, Entry where) {
    return answers.find(where).map(CompactionText::filter).orElse(FileFilter.ALL);
  }

  /** Shown only if there is a choice. Without it, the branch that is checked out is meant. */
  private static Entry branch(Subject subject) {
    String current = subject.workspace().lake().branch();
    List<String> branches =
        Stream.concat(
                Stream.of(current),
                subject.info().refs().stream()
                    .filter(TableInfo.Ref::isBranch)
                    .map(TableInfo.Ref::name))
            .distinct()
            .toList();
    return Entry.choice("Branch", branches, current).onlyIf(_ -> branches.size() > 1);
  }
}
