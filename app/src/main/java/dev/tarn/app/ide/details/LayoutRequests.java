package dev.tarn.app.ide.details;

import dev.tarn.app.ide.code.Suggestion;
import dev.tarn.app.ide.prompt.Entry;
import dev.tarn.app.ide.prompt.PlanPrompt.Request;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.table.Alteration;
import java.util.List;
import java.util.stream.Collectors;

/** The dialogs that change how a table's new files are partitioned and sorted. */
final class LayoutRequests {
  private static final String NEW_FILES =
      "This holds for new files. Those there now stay as they are until they are compacted.";

  private LayoutRequests() {}

  static Request addField(Subject subject) {
    Entry field = transform("Partition by", subject);
    return new Request(
        "Add a partition field to " + subject.table(),
        NEW_FILES,
        List.of(field),
        "Add",
        false,
        (answers, cancellation) ->
            subject.alter("ADD PARTITION FIELD " + answers.text(field), "", cancellation));
  }

  static Request replaceField(Subject subject) {
    Entry old = present(subject);
    Entry field = transform("Replace it with", subject);
    return new Request(
        "Replace a partition field of " + subject.table(),
        NEW_FILES,
        List.of(old, field),
        "Replace",
        false,
        (answers, cancellation) ->
            subject.alter(
                "REPLACE PARTITION FIELD %s WITH %s"
                    .formatted(answers.text(old), answers.text(field)),
                "",
                cancellation));
  }

  static Request dropField(Subject subject) {
    Entry old = present(subject);
    return new Request(
        "Drop a partition field of " + subject.table(),
        "No row and no column goes. " + NEW_FILES,
        List.of(old),
        "Drop the field",
        false,
        (answers, cancellation) ->
            subject.alter("DROP PARTITION FIELD " + answers.text(old), "", cancellation));
  }

  static Request order(Subject subject) {
    Entry keys =
        Entry.text("Sort by", spell(subject.details().order()))
            .optional("Unsorted. For example: country, ts DESC")
            .suggesting(
                Column.names(subject.info().columns()).stream().map(SqlText::spell).toList());
    return new Request(
        "Set the sort order of " + subject.table(),
        "Each file is sorted so, which lets queries skip more of them. " + NEW_FILES,
        List.of(keys),
        "Save",
        false,
        (answers, cancellation) ->
            subject.alter(
                answers
                    .find(keys)
                    .map(order -> "WRITE ORDERED BY " + order)
                    .orElse("WRITE UNORDERED"),
                "",
                cancellation));
  }

  /** As in SQL, without what is the default. */
  static String spell(List<Alteration.SortKey> order) {
    return order.stream()
        .map(
            key ->
                key.transform()
                    + (key.descending() ? " DESC" : "")
                    + (key.nullsFirst() != key.descending()
                        ? ""
                        : key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"))
        .collect(Collectors.joining(", "));
  }

  private static Entry transform(String label, Subject subject) {
    return Entry.text(label, "")
        .hinting("A column, or such as day(ts) or bucket(16, id)")
        .suggesting(
            subject.info().columns().stream()
                .flatMap(Suggestion::partitionFields)
                .map(Suggestion::insert)
                .filter(field -> !subject.info().partitioning().contains(field))
                .toList());
  }

  private static Entry present(Subject subject) {
    if (subject.info().partitioning().isEmpty()) {
      throw TarnException.invalid(subject.table() + " is not partitioned. Add a partition field.");
    }
    return Entry.choice("Field", subject.info().partitioning(), subject.picked());
  }
}
