package dev.tarn.app.ide.graph;

import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.prompt.Notice;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.graph.Ghost;
import dev.tarn.visualizer.history.History;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** Takes an action from its ghost, through the user's yes, to its outcome and its undoing. */
final class Proposer {
  private static final Duration TYPING = Duration.ofMillis(150);

  /**
   * An action that waits for a yes.
   *
   * @param verb the button's word
   * @param name a first proposal, if it needs a name
   * @param deed is given that name
   */
  record Proposal(
      GraphAction kind, String verb, Optional<String> name, BiFunction<Deeds, String, Deed> deed) {}

  /** How the proposal stands. */
  sealed interface Stage {
    record Thinking() implements Stage {}

    record Ready(String sentence, Deed deed) implements Stage {}

    record Refused(String reason, List<Choice> ways) implements Stage {}

    record Applying() implements Stage {}
  }

  private record Seen(Stage stage, Optional<Ghost> ghost) {}

  private final Subject subject;
  private final OpenProject project;
  private final Latest previewing;
  private final Deque<RefOperation> undoings = new ArrayDeque<>();
  private final ObjectProperty<Optional<Proposal>> proposal =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Stage> stage = new SimpleObjectProperty<>(new Stage.Thinking());
  private final ObjectProperty<Optional<Ghost>> ghost =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<Notice>> notice =
      new SimpleObjectProperty<>(Optional.empty());
  private final StringProperty name = new SimpleStringProperty("");
  private final BooleanProperty canUndo = new SimpleBooleanProperty();
  private boolean confirmsWhenReady;
  private boolean wasShown;
  private boolean busy;

  Proposer(Subject subject, OpenProject project) {
    this.subject = subject;
    this.project = project;
    this.previewing = new Latest(project.services().background());
    subject.onClose(previewing::cancel);
    name.addListener((_, _, _) -> preview(TYPING));
    subject
        .history()
        .addListener(
            (_, _, _) -> {
              if (busy || proposal.get().isEmpty()) {
                ghost.set(Optional.empty());
              }
              preview(Duration.ZERO);
            });
    // What was proposed was meant for the branch that was checked out.
    subject.branch().addListener((_, _, _) -> cancel());
  }

  ObservableValue<Optional<Proposal>> proposal() {
    return proposal;
  }

  ObservableValue<Stage> stage() {
    return stage;
  }

  ObservableValue<Optional<Ghost>> ghost() {
    return ghost;
  }

  /** What was done last, or why it could not be. */
  ObservableValue<Optional<Notice>> notice() {
    return notice;
  }

  StringProperty name() {
    return name;
  }

  ObservableValue<Boolean> canUndo() {
    return canUndo;
  }

  void propose(Proposal next) {
    if (!busy) {
      cancel();
      notice.set(Optional.empty());
      name.set(next.name().orElse(""));
      proposal.set(Optional.of(next));
      preview(Duration.ZERO);
    }
  }

  /** Drops the proposal. One that is being applied goes on, and the status bar can stop it. */
  void cancel() {
    previewing.cancel();
    confirmsWhenReady = false;
    wasShown = false;
    proposal.set(Optional.empty());
    ghost.set(Optional.empty());
  }

  /** Says yes. While a new name or a new commit is being taken into account, it waits for that. */
  void confirm() {
    if (proposal.get().isPresent() && stage.get() instanceof Stage.Ready(String _, Deed deed)) {
      stage.set(new Stage.Applying());
      apply(proposal.get().get().verb(), deed, false);
    } else {
      confirmsWhenReady =
          stage.get() instanceof Stage.Thinking
              && (wasShown || proposal.get().flatMap(Proposal::name).isPresent());
    }
  }

  /** Takes back the latest action that has not been taken back. */
  void undo() {
    if (!busy && !undoings.isEmpty()) {
      cancel();
      apply("Undo", new RefDeed(project.workspace(), undoings.pop(), "", "Undone."), true);
    }
  }

  /** Says something under the graph. */
  void tell(Notice.Tone tone, String text, List<Choice> choices) {
    notice.set(Optional.of(new Notice(tone, text, choices, Optional.of(this::dismiss))));
  }

  void dismiss() {
    notice.set(Optional.empty());
  }

  private void preview(Duration delay) {
    if (proposal.get().isEmpty() || busy) {
      return;
    }
    Proposal proposed = proposal.get().get();
    Workspace workspace = project.workspace();
    Deeds deeds = new Deeds(workspace, subject.history().getValue(), subject.branch().getValue());
    String typed = name.get().strip();
    stage.set(new Stage.Thinking());
    previewing.start(
        delay,
        cancellation -> {
          Deed deed = proposed.deed().apply(deeds, typed);
          return switch (deed.preview(deeds.history(), cancellation)) {
            case Deed.Possible(String sentence, History then) ->
                new Seen(
                    new Stage.Ready(sentence, deed), Optional.of(Ghost.of(deeds.history(), then)));
            case Deed.Impossible(String reason) -> refusal(reason, List.of());
            case Deed.Disputed dispute -> refusal(dispute.reason(), choices(proposed, dispute));
          };
        },
        this::show,
        failure -> show(refusal(failure.getMessage(), List.of())));
  }

  private static Seen refusal(String reason, List<Choice> ways) {
    return new Seen(new Stage.Refused(reason, ways), Optional.empty());
  }

  private List<Choice> choices(Proposal first, Deed.Disputed dispute) {
    List<Choice> choices = new ArrayList<>();
    choices.add(
        Choice.plain(
            "Show the rows",
            () -> project.services().prompts().ask(dispute.reason(), dispute.rows())));
    for (Deed.Way way : dispute.ways()) {
      Proposal other = new Proposal(first.kind(), first.verb(), first.name(), (_, _) -> way.deed());
      choices.add(Choice.plain(way.label(), () -> propose(other)));
    }
    return choices;
  }

  private void show(Seen seen) {
    boolean confirms = confirmsWhenReady && seen.ghost().isPresent();
    confirmsWhenReady = false;
    wasShown = seen.ghost().isPresent();
    ghost.set(seen.ghost());
    stage.set(seen.stage());
    if (confirms) {
      confirm();
    }
  }

  private void apply(String title, Deed deed, boolean isUndoing) {
    busy = true;
    project
        .services()
        .activities()
        .start(
            title,
            (cancellation, _) -> deed.apply(cancellation),
            _ -> {},
            done -> finish(done, isUndoing),
            this::fail);
  }

  private void finish(Deed.Done done, boolean wasUndoing) {
    Optional<RefOperation> undo = done.undo().filter(_ -> !wasUndoing);
    boolean bringsCommits = proposal.get().filter(now -> now.kind().bringsCommits()).isPresent();
    undo.ifPresent(undoings::push);
    end();
    tell(
        Notice.Tone.SUCCESS,
        done.sentence(),
        undo.map(_ -> List.of(Choice.plain("Undo", this::undo))).orElse(List.of()));
    if (bringsCommits) {
      subject.goToHead();
    }
  }

  private void fail(TarnException failure) {
    cancel();
    end();
    tell(Notice.Tone.ERROR, failure.getMessage(), List.of());
  }

  private void end() {
    busy = false;
    canUndo.set(!undoings.isEmpty());
    // The ghost stays until the new history comes, so that it turns real where it stands.
    proposal.set(Optional.empty());
    project.lake().refresh();
  }
}
