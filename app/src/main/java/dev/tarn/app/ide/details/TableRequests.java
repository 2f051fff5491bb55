package dev.tarn.app.ide.details;

import dev.tarn.app.ide.prompt.Entry;
import dev.tarn.app.ide.prompt.PlanPrompt.Request;
import dev.tarn.app.ide.prompt.Proposal;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The dialogs that change a table's properties, rename it and drop it. */
final class TableRequests {
  static final String NEW_NAME = "New name";

  private TableRequests() {}

  static Request setProperty(Subject subject) {
    List<TableProperty> all = TableProperty.all(subject.info());
    Function<String, Optional<TableProperty>> find =
        name -> all.stream().filter(property -> property.key().equals(name)).findFirst();
    Entry key =
        Entry.text("Property", subject.picked())
            .suggesting(all.stream().map(TableProperty::key).toList());
    Entry value =
        Entry.text("Value", find.apply(subject.picked()).map(TableProperty::value).orElse(""));
    return new Request(
        "Set a property of " + subject.table(),
        "It holds for later writes. No file is rewritten.",
        List.of(key, value),
        "Set",
        false,
        (answers, cancellation) -> {
          Proposal proposal =
              subject.alter(
                  "SET TBLPROPERTIES (%s = %s)"
                      .formatted(Sql.text(answers.text(key)), Sql.text(answers.text(value))),
                  find.apply(answers.text(key)).map(known -> describe(known)).orElse(""),
                  cancellation);
          return answers.text(key).equals(TableProperty.FORMAT) ? proposal.warning() : proposal;
        });
  }

  static Request removeProperty(Subject subject) {
    Map<String, String> set = subject.info().properties();
    if (set.isEmpty()) {
      throw TarnException.invalid(subject.table() + " sets no property that can be removed.");
    }
    Entry key = Entry.choice("Property", List.copyOf(set.keySet()), subject.picked());
    return new Request(
        "Remove a property of " + subject.table(),
        "The table then has the default, if there is one.",
        List.of(key),
        "Remove",
        false,
        (answers, cancellation) ->
            subject.alter(
                "UNSET TBLPROPERTIES (" + Sql.text(answers.text(key)) + ")",
                "It is " + set.get(answers.text(key)) + " now.",
                cancellation));
  }

  static Request rename(Subject subject) {
    Entry name = Entry.text(NEW_NAME, subject.table().toString());
    return new Request(
        "Rename " + subject.table(),
        "Its history, branches and tags go with it, and its files stay where they are. Pipelines"
            + " that use the old name must be changed.",
        List.of(name),
        "Rename",
        false,
        (answers, cancellation) -> {
          TableName to = TableName.parse(answers.text(name));
          return to.equals(subject.table())
              ? Proposal.nothing("")
              : subject.alter("RENAME TO " + SqlText.spell(to), "", cancellation);
        });
  }

  static Request drop(Subject subject) {
    return new Request(
        "Drop " + subject.table() + "?",
        "Its files stay in its folder. Register table… can bring it back from there.",
        List.of(),
        "Drop the table",
        true,
        (_, cancellation) -> {
          TableInfo table =
              subject.workspace().lake().view().describe(subject.table()).orElse(subject.info());
          long branches = table.refs().stream().filter(TableInfo.Ref::isBranch).count();
          String loss =
              "%s leaves the lake, with its %s, %s %s and %s."
                  .formatted(
                      table.name(),
                      Counts.of(table.snapshots().size(), "snapshot"),
                      branches,
                      branches == 1 ? "branch" : "branches",
                      Counts.of(table.refs().size() - branches, "tag"));
          return SqlProposal.of(
                  subject.workspace(),
                  "DROP TABLE " + SqlText.spell(table.name()),
                  loss,
                  cancellation)
              .warning();
        });
  }

  private static String describe(TableProperty property) {
    String now = "It is " + (property.value().isEmpty() ? "not set" : property.value()) + " now.";
    return property.meaning().isEmpty() ? now : now + " (" + property.meaning() + ")";
  }
}
