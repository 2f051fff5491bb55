package dev.tarn.app.ide.graph;

import static dev.tarn.app.ide.graph.GraphAction.BRANCH;
import static dev.tarn.app.ide.graph.GraphAction.CHECK_OUT;
import static dev.tarn.app.ide.graph.GraphAction.CHERRY_PICK;
import static dev.tarn.app.ide.graph.GraphAction.COMPARE;
import static dev.tarn.app.ide.graph.GraphAction.COPY;
import static dev.tarn.app.ide.graph.GraphAction.DELETE;
import static dev.tarn.app.ide.graph.GraphAction.FAST_FORWARD;
import static dev.tarn.app.ide.graph.GraphAction.MERGE;
import static dev.tarn.app.ide.graph.GraphAction.PUBLISH;
import static dev.tarn.app.ide.graph.GraphAction.REPORT;
import static dev.tarn.app.ide.graph.GraphAction.ROLL_BACK;
import static dev.tarn.app.ide.graph.GraphAction.RUN;
import static dev.tarn.app.ide.graph.GraphAction.TAG;

import dev.tarn.app.ide.audit.AuditActions;
import dev.tarn.app.ide.graph.Proposer.Proposal;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.prompt.Notice;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides what can be done at a commit or with a label, given the branch that is checked out. */
record Offers(Subject subject, OpenProject project, Proposer proposer) {
  /** With more labels on one commit, the others are reached by a click on their own. */
  private static final int MOST_REFS = 6;

  record Offer(GraphAction kind, String title, Runnable action) {}

  /** In the order of the menus. Those on a branch are offered all along its line. */
  List<Offer> at(Commit commit) {
    List<Offer> offers = new ArrayList<>();
    offers.add(naming(BRANCH, commit));
    offers.add(naming(TAG, commit));
    offers.add(comparing(commit));
    if (history().head(branch()).filter(head -> head.id() == commit.id()).isEmpty()) {
      boolean isBehind = history().has(branch(), commit);
      String title = (isBehind ? "Roll %s back to here…" : "Move %s to here…").formatted(branch());
      offers.add(
          offer(
              ROLL_BACK,
              title,
              isBehind ? ROLL_BACK.verb() : "Move",
              deeds -> deeds.moveTo(commit)));
      if (!isBehind) {
        offers.add(
            offer(
                CHERRY_PICK,
                "Cherry-pick onto " + branch() + "…",
                deeds -> deeds.cherryPick(commit)));
      }
    }
    Stream<TableInfo.Ref> own =
        history().head(commit.branch()).stream()
            .flatMap(head -> head.refs().stream())
            .filter(ref -> ref.name().equals(commit.branch()));
    commit.refs().stream().limit(MOST_REFS).forEach(ref -> offers.addAll(on(ref)));
    // A branch is deleted only at its label, where the key cannot be taken to mean the commit.
    own.filter(ref -> !commit.refs().contains(ref))
        .flatMap(ref -> on(ref).stream())
        .filter(offer -> offer.kind() != DELETE)
        .forEach(offers::add);
    commit
        .audit()
        .ifPresent(
            staging ->
                offers.add(
                    new Offer(
                        REPORT,
                        "Open the audit's report",
                        () -> AuditActions.open(project, staging))));
    OpenRun.of(commit.snapshot())
        .ifPresent(
            run ->
                offers.add(
                    new Offer(RUN, "Open the run and its pipeline", () -> run.open(project))));
    if (commit.parts().size() == 1) {
      offers.add(new Offer(COPY, COPY.title(), () -> copy(Long.toString(commit.id()))));
    }
    offers.sort(Comparator.comparing(Offer::kind));
    return offers;
  }

  List<Offer> on(TableInfo.Ref ref) {
    String name = ref.name();
    Optional<Commit> head = history().head(name);
    if (name.equals(branch()) || head.isEmpty()) {
      return List.of();
    }
    List<Offer> offers = new ArrayList<>();
    if (ref.isBranch()) {
      offers.add(new Offer(CHECK_OUT, "Check out " + name, () -> checkOut(name)));
    }
    if (ref.isBranch() && AuditReport.isStagingBranch(name)) {
      offers.add(offer(PUBLISH, "Publish " + name + "…", _ -> staged(name, true)));
      offers.add(offer(DELETE, "Discard " + name + "…", "Discard", _ -> staged(name, false)));
      return offers;
    }
    boolean isBehind = history().has(branch(), head.get());
    boolean isAhead = history().head(branch()).stream().allMatch(ours -> history().has(name, ours));
    if (isAhead && !isBehind) {
      offers.add(fastForward(branch(), name));
    } else if (isBehind && !isAhead && ref.isBranch()) {
      offers.add(fastForward(name, branch()));
    }
    if (!isBehind) {
      offers.add(
          offer(MERGE, "Merge %s into %s…".formatted(name, branch()), deeds -> deeds.merge(name)));
    }
    if (!name.equals(TableVersion.MAIN)) {
      String title = "Delete the %s %s…".formatted(LakeRef.kind(ref.isBranch()), name);
      offers.add(offer(DELETE, title, deeds -> deeds.delete(ref)));
    }
    return offers;
  }

  /** It changes nothing in the lake, so it is done at once. */
  void checkOut(String name) {
    String before = project.lake().branch().get();
    project.lake().checkOut(name);
    subject.goToHead();
    if (!name.equals(before)) {
      proposer.tell(
          Notice.Tone.INFO,
          "Runs and SQL now read and write " + name + ".",
          List.of(Choice.plain("Back to " + before, () -> checkOut(before))));
    }
  }

  private Offer comparing(Commit commit) {
    if (subject.compared().getValue().orElse(0) == commit.id()) {
      return new Offer(COMPARE, "Stop comparing", subject::stopComparing);
    }
    if (subject.chosen().getValue().orElse(0) != commit.id()) {
      return new Offer(
          COMPARE, "Compare with the chosen commit", () -> subject.compare(commit.id()));
    }
    return new Offer(
        COMPARE,
        COMPARE.title(),
        () -> {
          subject.compare(commit.id());
          proposer.tell(
              Notice.Tone.INFO, "Choose the other commit. Escape ends the comparison.", List.of());
        });
  }

  private Offer naming(GraphAction kind, Commit commit) {
    return new Offer(
        kind,
        kind.title(),
        () -> {
          String free =
              IntStream.iterate(1, number -> number + 1)
                  .mapToObj(number -> LakeRef.kind(kind == BRANCH) + "_" + number)
                  .filter(name -> history().head(name).isEmpty())
                  .findFirst()
                  .orElseThrow();
          proposer.propose(
              new Proposal(
                  kind,
                  "Create",
                  Optional.of(free),
                  (deeds, name) -> deeds.create(commit, name, kind == BRANCH)));
        });
  }

  private Offer fastForward(String behind, String ahead) {
    String title = "Fast-forward %s to %s…".formatted(behind, ahead);
    return offer(FAST_FORWARD, title, deeds -> deeds.fastForward(behind, ahead));
  }

  private Deed staged(String staging, boolean publishes) {
    return new StagedDeed(project.workspace().audits(), staging, publishes);
  }

  private Offer offer(GraphAction kind, String title, Function<Deeds, Deed> deed) {
    return offer(kind, title, kind.verb(), deed);
  }

  private Offer offer(GraphAction kind, String title, String verb, Function<Deeds, Deed> deed) {
    Proposal proposal = new Proposal(kind, verb, Optional.empty(), (deeds, _) -> deed.apply(deeds));
    return new Offer(kind, title, () -> proposer.propose(proposal));
  }

  private void copy(String id) {
    Parts.copyToClipboard(id);
    project.services().prompts().tell("Copied " + id);
  }

  private History history() {
    return subject.history().getValue();
  }

  private String branch() {
    return subject.branch().getValue();
  }
}
