package dev.tarn.app.ide.lake;

import static dev.tarn.engine.table.TableVersion.MAIN;

import dev.tarn.app.ide.project.OpenLake;
import dev.tarn.app.ide.project.OpenLake.LastAction;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.prompt.Entry;
import dev.tarn.app.ide.prompt.PlanPrompt.Request;
import dev.tarn.app.ide.prompt.Proposal;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.RefOperation.Side;
import dev.tarn.engine.table.RefOutcome;
import dev.tarn.engine.table.TableMerge;
import dev.tarn.engine.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The dialogs of the {@link BranchAction}s. */
final class BranchDialogs {
  private static final String STOP = "Stop, and change nothing";
  private static final String KEEP_SOURCE = "Keep the rows of the merged branch";
  private static final String KEEP_TARGET = "Keep the rows of the branch merged into";

  private final OpenProject project;
  private final OpenLake lake;
  private final Workspace workspace;
  private final String current;

  BranchDialogs(OpenProject project) {
    this.project = project;
    this.lake = project.lake();
    this.workspace = project.workspace();
    this.current = lake.branch().get();
  }

  void checkOut() {
    Entry name = Entry.choice("Branch or tag", names(_ -> true), current);
    project.propose(
        new Request(
            "Check out a branch or tag",
            "Runs, previews, tables and SQL then use it. A tag can only be read.",
            List.of(name),
            "Check out",
            false,
            (answers, _) -> Proposal.of("", (_, _) -> "On " + answers.text(name) + ".")),
        answers -> lake.checkOut(answers.text(name)));
  }

  void create(boolean isBranch) {
    Entry name = Entry.text("Name", "");
    Entry from = Entry.choice("Starting at", names(_ -> true), current);
    Entry switches = Entry.flag("Check it out", true).onlyIf(_ -> isBranch);
    project.propose(
        new Request(
            "New " + LakeRef.kind(isBranch) + " of the lake",
            isBranch
                ? "A place to try changes to any table, out of main's sight. No file is copied."
                : "A name for all tables as they are now. Its snapshots do not expire.",
            List.of(name, from, switches),
            "Create",
            false,
            (answers, cancellation) ->
                plan(
                    new RefOperation.Create(answers.text(name), isBranch, answers.text(from)),
                    false,
                    cancellation)),
        answers -> {
          if (answers.isOn(switches)) {
            lake.checkOut(answers.text(name));
          }
        });
  }

  void merge() {
    if (lacksOthers("merge")) {
      return;
    }
    List<String> others = names(ref -> ref.isBranch() && !ref.name().equals(MAIN));
    Entry source =
        Entry.choice(
            "Merge",
            names(_ -> true),
            current.equals(MAIN) && !others.isEmpty() ? others.getFirst() : current);
    Entry target = Entry.choice("Into", names(LakeRef::isBranch), MAIN);
    Entry conflict = Entry.choice("On a conflict", List.of(STOP, KEEP_SOURCE, KEEP_TARGET), STOP);
    Entry switches =
        Entry.flag("Then check out the branch merged into", true)
            .onlyIf(given -> !given.text(target).equals(current));
    project.propose(
        new Request(
            "Merge a branch of the lake",
            "All its tables change together, or none does. The merged branch stays.",
            List.of(source, target, conflict, switches),
            "Merge",
            false,
            (answers, cancellation) -> {
              Optional<Side> prefer =
                  switch (answers.text(conflict)) {
                    case KEEP_SOURCE -> Optional.of(Side.SOURCE);
                    case KEEP_TARGET -> Optional.of(Side.TARGET);
                    default -> Optional.empty();
                  };
              return plan(
                  new RefOperation.Merge(
                      answers.text(source), answers.text(target), Optional.empty(), prefer),
                  prefer.isPresent(),
                  cancellation);
            }),
        answers -> {
          if (answers.isOn(switches)) {
            lake.checkOut(answers.text(target));
          }
        });
  }

  void delete() {
    if (lacksOthers("delete")) {
      return;
    }
    Entry name = Entry.choice("Branch or tag", names(ref -> !ref.name().equals(MAIN)), current);
    project.propose(
        new Request(
            "Delete a branch or tag of the lake",
            "Its snapshots stay until they expire. A table that is on no other branch goes with"
                + " it.",
            List.of(name),
            "Delete",
            true,
            (answers, cancellation) ->
                plan(new RefOperation.Delete(answers.text(name), true), true, cancellation)),
        answers -> {
          if (answers.text(name).equals(lake.branch().get())) {
            lake.checkOut(MAIN);
          }
        });
  }

  /** The lake refuses an undo once any of the branches and tags that it would move has moved. */
  void undo() {
    Optional<LastAction> last = lake.lastAction().get();
    if (last.isEmpty()) {
      project.services().prompts().tell("There is no branch action to undo.");
      return;
    }
    LastAction action = last.get();
    project.propose(
        new Request(
            "Undo the last branch action",
            action.done(),
            List.of(),
            "Undo",
            false,
            (_, cancellation) ->
                Proposal.of(
                    workspace.preview(action.undo(), cancellation).sentence(),
                    (stop, _) -> {
                      var _ = workspace.apply(action.undo(), stop);
                      lake.lastAction().set(Optional.empty());
                      return "Undone: " + action.done();
                    })),
        _ -> lake.checkOut(action.branch()));
  }

  /** An operation that {@code loses} rows is carried out only if its plan still holds. */
  private Proposal plan(RefOperation operation, boolean loses, Cancellation cancellation) {
    RefOutcome planned = workspace.preview(operation, cancellation);
    if (operation instanceof RefOperation.Merge
        && planned.tables().isEmpty()
        && !planned.hasConflicts()) {
      return Proposal.nothing(planned.sentence());
    }
    Proposal proposal =
        planned.hasConflicts()
            ? Proposal.refused(
                "Both branches have changed some rows, in different ways. Mend them on either"
                    + " branch, or choose whose rows to keep.")
            : Proposal.of(
                planned.sentence(),
                (stop, _) -> {
                  if (loses) {
                    requireSame(planned, workspace.preview(operation, stop));
                  }
                  RefOutcome outcome = workspace.apply(operation, stop);
                  String done = done(operation, outcome);
                  lake.lastAction()
                      .set(outcome.undo().map(undo -> new LastAction(done, undo, current)));
                  return done;
                });
    return (loses && !planned.hasConflicts() ? proposal.warning() : proposal)
        .withFacts(
            planned.merges().stream()
                .map(merge -> Map.entry(merge.table().toString(), merge.detail()))
                .toList())
        .withListings(planned.merges().stream().flatMap(BranchDialogs::conflicts).toList());
  }

  private static String done(RefOperation operation, RefOutcome outcome) {
    return switch (operation) {
      case RefOperation.Create create ->
          "Created the " + LakeRef.kind(create.isBranch()) + " " + create.name() + ".";
      case RefOperation.Delete delete -> "Deleted " + delete.name() + ".";
      case RefOperation.Merge merge ->
          "Merged %s into %s, in %s."
              .formatted(
                  merge.source(), merge.target(), Counts.of(outcome.tables().size(), "table"));
      default -> outcome.sentence();
    };
  }

  private static Stream<Proposal.Listing> conflicts(TableMerge merge) {
    return merge.conflicts().stream()
        .map(
            rows ->
                new Proposal.Listing(
                    (rows.more() ? "The first conflicting changes of " : "Conflicting changes of ")
                        + merge.table(),
                    rows));
  }

  private static void requireSame(RefOutcome shown, RefOutcome now) {
    if (!shown.sentence().equals(now.sentence()) || !shown.merges().equals(now.merges())) {
      throw TarnException.failed(
          "The lake has changed since the plan was made, so nothing was done. Look at it again.");
    }
  }

  private boolean lacksOthers(String verb) {
    boolean lacks = names(_ -> true).size() < 2;
    if (lacks) {
      project
          .services()
          .prompts()
          .ask(
              "There is nothing to " + verb,
              "The lake has only main.",
              Choice.suggested("New branch…", () -> create(true)));
    }
    return lacks;
  }

  private List<String> names(Predicate<LakeRef> wanted) {
    List<LakeRef> refs = lake.refs().get();
    // Before the lake has been read, main is all that is known.
    return refs.isEmpty()
        ? List.of(MAIN)
        : refs.stream().filter(wanted).map(LakeRef::name).toList();
  }
}
