package dev.tarn.app.ide.details;

import dev.tarn.app.ide.prompt.Answers;
import dev.tarn.app.ide.prompt.Entry;
import dev.tarn.app.ide.prompt.PlanPrompt.Request;
import dev.tarn.app.ide.prompt.Proposal;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Durations;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.table.Alteration;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableVersion;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The dialogs that create, keep and delete the branches and tags of one table. */
final class RefRequests {
  private RefRequests() {}

  /** The fields that say how long a ref and its snapshots are kept. */
  private record Keeping(Entry refAge, Entry count, Entry snapshotAge) {
    static Keeping of(RefChange.Retention now, boolean isBranch) {
      return new Keeping(
          Entry.text("Keep it for", now.refAge().map(Durations::spell).orElse(""))
              .optional("As the table says; by default for ever"),
          Entry.text("Keep at least", now.snapshots().map(String::valueOf).orElse(""))
              .optional("So many snapshots; by default as the table says")
              .onlyIf(_ -> isBranch),
          Entry.text("Keep snapshots for", now.snapshotAge().map(Durations::spell).orElse(""))
              .optional("Such as 7d; by default as the table says")
              .onlyIf(_ -> isBranch));
    }

    List<Entry> after(Entry... others) {
      return Stream.concat(Stream.of(others), Stream.of(refAge, count, snapshotAge)).toList();
    }

    String sql(Answers answers) {
      String snapshots =
          Fields.count(answers, count).map(number -> " " + number + " SNAPSHOTS").orElse("")
              + Fields.age(answers, snapshotAge).map(Keeping::sql).orElse("");
      return Fields.age(answers, refAge).map(age -> " RETAIN" + sql(age)).orElse("")
          + (snapshots.isEmpty() ? "" : " WITH SNAPSHOT RETENTION" + snapshots);
    }

    private static String sql(Duration age) {
      for (ChronoUnit unit : List.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES)) {
        long count = age.dividedBy(unit.getDuration());
        if (unit.getDuration().multipliedBy(count).equals(age)) {
          return " " + count + " " + unit.name();
        }
      }
      throw TarnException.invalid("Retention is in whole minutes, hours or days.");
    }
  }

  static Request create(Subject subject, boolean isBranch) {
    List<String> refs = names(subject, _ -> true);
    Entry name = Entry.text("Name", "");
    Entry start =
        Entry.choice(
                "At the head of",
                refs,
                subject.picked().isEmpty() ? subject.workspace().lake().branch() : subject.picked())
            .onlyIf(_ -> !refs.isEmpty());
    Keeping keeping =
        Keeping.of(
            new RefChange.Retention(Optional.empty(), Optional.empty(), Optional.empty()),
            isBranch);
    return new Request(
        "New " + LakeRef.kind(isBranch) + " of " + subject.table(),
        "It is for this table alone. The picker in the top bar makes one for the whole lake.",
        keeping.after(name, start),
        "Create",
        false,
        (answers, cancellation) ->
            subject
                .onMain()
                .alter(
                    "CREATE "
                        + spell(isBranch, answers.text(name))
                        + answers
                            .find(start)
                            .map(ref -> " AS OF VERSION " + find(subject.info(), ref).snapshot())
                            .orElse("")
                        + keeping.sql(answers),
                    "",
                    cancellation));
  }

  static Request retention(Subject subject) {
    String name =
        subject.picked().isEmpty() ? subject.workspace().lake().branch() : subject.picked();
    boolean isBranch = find(subject.info(), name).isBranch();
    Keeping keeping =
        Keeping.of(Objects.requireNonNull(subject.details().retention().get(name)), isBranch);
    return new Request(
        "Retention of the " + LakeRef.kind(isBranch) + " " + name,
        "Nothing goes until snapshots are next expired.",
        keeping.after(),
        "Save",
        false,
        (answers, _) -> {
          RefChange.Retention wanted =
              new RefChange.Retention(
                  Fields.age(answers, keeping.refAge()),
                  Fields.count(answers, keeping.count()),
                  Fields.age(answers, keeping.snapshotAge()));
          return Proposal.of(
              "",
              (cancellation, _) -> {
                subject
                    .onMain()
                    .workspace()
                    .alter(subject.table(), new Alteration.Retain(name, wanted), cancellation);
                return "Saved the retention of " + name + ".";
              });
        });
  }

  static Request delete(Subject subject) {
    List<String> refs = names(subject, ref -> !ref.name().equals(TableVersion.MAIN));
    if (refs.isEmpty()) {
      throw TarnException.invalid(subject.table() + " has no tag, and no branch but main.");
    }
    Entry name = Entry.choice("Branch or tag", refs, subject.picked());
    return new Request(
        "Delete a branch or tag of " + subject.table(),
        "Other tables keep theirs of that name.",
        List.of(name),
        "Delete",
        true,
        (answers, cancellation) -> {
          TableInfo table =
              subject.workspace().lake().view().describe(subject.table()).orElse(subject.info());
          TableInfo.Ref ref = find(table, answers.text(name));
          int lost = onlyOn(table, ref);
          Proposal proposal =
              subject
                  .onMain()
                  .alter(
                      "DROP " + spell(ref.isBranch(), ref.name()),
                      lost == 0
                          ? "Each of its snapshots is on another branch or tag too."
                          : "No other branch or tag leads to %s of it. Those can be read by their ids until they expire."
                              .formatted(Counts.of(lost, "snapshot")),
                      cancellation);
          return lost == 0 ? proposal : proposal.warning();
        });
  }

  /** How many snapshots only that ref leads to. */
  private static int onlyOn(TableInfo table, TableInfo.Ref ref) {
    Set<SnapshotInfo> own = new HashSet<>(table.line(OptionalLong.of(ref.snapshot())));
    table.refs().stream()
        .filter(other -> !other.equals(ref))
        .forEach(other -> table.line(OptionalLong.of(other.snapshot())).forEach(own::remove));
    return own.size();
  }

  private static TableInfo.Ref find(TableInfo table, String name) {
    return table.refs().stream()
        .filter(ref -> ref.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> TarnException.invalid(table.name() + " has no snapshot on " + name + "."));
  }

  private static List<String> names(Subject subject, Predicate<TableInfo.Ref> wanted) {
    return subject.info().refs().stream().filter(wanted).map(TableInfo.Ref::name).toList();
  }

  private static String spell(boolean isBranch, String name) {
    return (isBranch ? "BRANCH " : "TAG ") + SqlText.spell(name);
  }
}
