package dev.tarn.app.ide.details;

import dev.tarn.app.ide.prompt.Answers;
import dev.tarn.app.ide.prompt.Entry;
import dev.tarn.app.ide.prompt.PlanPrompt.Request;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.sql.TypeNames;
import dev.tarn.engine.table.TableDetails.Member;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The dialogs that change a table's columns. */
final class ColumnRequests {
  private static final String NO_REWRITE = "No file is rewritten.";
  private static final String TOP = "the table";
  private static final int MOST_DIGITS = 38;

  private ColumnRequests() {}

  static Request add(Subject subject) {
    List<Member> structs = members(subject, member -> member.type() instanceof DataType.Struct);
    List<String> parents =
        Stream.concat(Stream.of(TOP), structs.stream().map(ColumnRequests::spell)).toList();
    Entry name = Entry.text("Name", "");
    Entry type = Entry.text("Type", "varchar").suggesting(TypeNames.COMMON);
    Entry parent =
        Entry.choice("Within", parents, subject.picked()).onlyIf(_ -> !structs.isEmpty());
    Entry comment = Entry.text("Comment", "").optional("None");
    return new Request(
        "Add a column to " + subject.table(),
        "The rows that the table has already get NULL there. " + NO_REWRITE,
        List.of(name, type, parent, comment),
        "Add",
        false,
        (answers, cancellation) -> {
          int index = parents.indexOf(answers.text(parent));
          String prefix = index > 0 ? spell(structs.get(index - 1)) + "." : "";
          return subject.alter(
              "ADD COLUMN %s%s %s%s"
                  .formatted(
                      prefix,
                      SqlText.spell(answers.text(name)),
                      answers.text(type),
                      answers.find(comment).map(text -> " COMMENT " + Sql.text(text)).orElse("")),
              "",
              cancellation);
        });
  }

  static Request rename(Subject subject) {
    List<Member> members = members(subject, _ -> true);
    Entry column = choice(members, subject);
    Entry name = Entry.text("New name", "");
    return new Request(
        "Rename a column of " + subject.table(),
        NO_REWRITE + " Pipelines and queries that use the old name must be changed.",
        List.of(column, name),
        "Rename",
        false,
        (answers, cancellation) ->
            subject.alter(
                "RENAME COLUMN %s TO %s"
                    .formatted(
                        spell(chosen(members, column, answers)), SqlText.spell(answers.text(name))),
                "",
                cancellation));
  }

  static Request widen(Subject subject) {
    List<Member> members = members(subject, member -> wider(member.type()).isPresent());
    if (members.isEmpty()) {
      throw TarnException.invalid(
          "No column of %s can be widened. Only integer, float and decimal columns can."
              .formatted(subject.table()));
    }
    Entry column = choice(members, subject);
    Entry digits =
        Entry.text("Digits", Integer.toString(MOST_DIGITS))
            .onlyIf(given -> chosen(members, column, given).type() instanceof DataType.Decimal);
    return new Request(
        "Widen a column of " + subject.table(),
        NO_REWRITE + " A column cannot be narrowed again.",
        List.of(column, digits),
        "Widen",
        false,
        (answers, cancellation) -> {
          Member member = chosen(members, column, answers);
          DataType type =
              member.type() instanceof DataType.Decimal decimal
                  ? new DataType.Decimal(
                      Fields.count(answers, digits).orElseThrow(), decimal.scale())
                  : wider(member.type()).orElseThrow();
          return subject.alter(
              "ALTER COLUMN %s TYPE %s".formatted(spell(member), type.label()),
              "%s goes from %s to %s."
                  .formatted(member.name(), member.type().label(), type.label()),
              cancellation);
        });
  }

  static Request comment(Subject subject) {
    List<Member> members = members(subject, _ -> true);
    Entry column = choice(members, subject);
    String present = members.get(column.options().indexOf(column.proposal())).comment();
    Entry comment = Entry.text("Comment", present).optional("None");
    return new Request(
        "Describe a column of " + subject.table(),
        "The comment is kept in the table, where other engines see it too.",
        List.of(column, comment),
        "Save",
        false,
        (answers, cancellation) ->
            subject.alter(
                "ALTER COLUMN %s COMMENT %s"
                    .formatted(
                        spell(chosen(members, column, answers)), Sql.text(answers.text(comment))),
                "",
                cancellation));
  }

  static Request drop(Subject subject) {
    List<Member> members = members(subject, _ -> true);
    Entry column = choice(members, subject);
    return new Request(
        "Drop a column of " + subject.table(),
        "A column that is added later under the same name starts empty.",
        List.of(column),
        "Drop the column",
        true,
        (answers, cancellation) -> {
          Member member = chosen(members, column, answers);
          return subject
              .alter(
                  "DROP COLUMN " + spell(member),
                  "%s (%s) goes from every branch. Earlier snapshots keep its values until they expire."
                      .formatted(member.name(), member.type().label()),
                  cancellation)
              .warning();
        });
  }

  static Optional<DataType> wider(DataType type) {
    return switch (type) {
      case DataType.Simple.INTEGER -> Optional.of(DataType.Simple.BIGINT);
      case DataType.Simple.FLOAT -> Optional.of(DataType.Simple.DOUBLE);
      case DataType.Decimal(int precision, int scale) when precision < MOST_DIGITS ->
          Optional.of(new DataType.Decimal(MOST_DIGITS, scale));
      default -> Optional.empty();
    };
  }

  private static List<Member> members(Subject subject, Predicate<Member> wanted) {
    return subject.details().fields().stream().filter(wanted).toList();
  }

  /** The options are spelt as in SQL, which tells a column "a.b" from the field b of a. */
  private static Entry choice(List<Member> members, Subject subject) {
    return Entry.choice(
        "Column", members.stream().map(ColumnRequests::spell).toList(), subject.picked());
  }

  private static Member chosen(List<Member> members, Entry column, Answers answers) {
    return members.get(column.options().indexOf(answers.text(column)));
  }

  static String spell(Member member) {
    return member.path().stream().map(SqlText::spell).collect(Collectors.joining("."));
  }
}
