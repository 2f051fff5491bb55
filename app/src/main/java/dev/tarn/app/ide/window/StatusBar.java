package dev.tarn.app.ide.window;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.EditorTab;
import dev.tarn.app.ide.project.OpenPipeline;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.prompt.Prompts;
import dev.tarn.app.ide.task.Activities;
import dev.tarn.app.ide.task.Activity;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.trace.RunState;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.util.Duration;

/** The latest message, or else a summary of the tab; a run's progress; the count of problems. */
final class StatusBar extends HBox {
  private static final Duration MESSAGE_TIME = Duration.seconds(10);
  private static final PseudoClass FRESH = PseudoClass.getPseudoClass("fresh");

  StatusBar(Front front, Services services) {
    getStyleClass().addAll("inline", "status-bar");
    getChildren()
        .addAll(
            branch(front),
            message(front, services.prompts()),
            Parts.spacer(),
            activities(services.activities()),
            progress(front),
            problems(front));
  }

  private static Node branch(Front front) {
    Label label = Parts.rigid(Parts.label("", "status-branch"));
    label.setGraphic(Icons.of("git-branch"));
    label.textProperty().bind(front.branch().map(branch -> "On " + branch + ", not main"));
    return Parts.shownWhen(front.branch().map(branch -> !branch.equals(TableVersion.MAIN)), label);
  }

  private static Node message(Front front, Prompts prompts) {
    Label label = Parts.label("", "status-message");
    StringProperty message = prompts.message();
    ObservableValue<String> summary = Front.follow(front.tab(), EditorTab::summary, "");
    label
        .textProperty()
        .bind(
            message.flatMap(
                text ->
                    text.isEmpty() ? summary : new SimpleStringProperty(text.replace('\n', ' '))));
    PauseTransition expiry = new PauseTransition(MESSAGE_TIME);
    expiry.setOnFinished(_ -> message.set(""));
    message.subscribe(
        text -> {
          label.pseudoClassStateChanged(FRESH, !text.isEmpty());
          label.setGraphic(text.isEmpty() ? null : Icons.of("info"));
          if (!text.isEmpty()) {
            expiry.playFromStart();
          }
        });
    return label;
  }

  private static Node progress(Front front) {
    ObservableValue<Optional<RunState>> run =
        front.ofPipeline(open -> open.editor().run(), Optional.empty());
    ProgressBar bar = Parts.styled(new ProgressBar(), Styles.SMALL);
    bar.setAccessibleText("Progress of the run");
    bar.progressProperty().bind(run.map(state -> state.map(RunState::fraction).orElse(0.0)));
    Parts.shownWhen(run.map(state -> state.flatMap(RunState::stream).isEmpty()), bar);
    Label words = new Label();
    words.textProperty().bind(run.map(state -> state.map(RunState::describe).orElse("Starting…")));
    return Parts.shownWhen(
        front.ofPipeline(open -> open.runner().running(), false),
        Parts.rigid(Parts.styled(new HBox(words, bar), "inline")));
  }

  private static Node activities(Activities activities) {
    HBox row = Parts.rigid(Parts.styled(new HBox(), "inline"));
    activities
        .running()
        .subscribe(
            () -> {
              row.getChildren().clear();
              for (Activity activity : activities.running()) {
                ProgressBar bar = Parts.styled(new ProgressBar(), Styles.SMALL);
                bar.setAccessibleText("Progress of " + activity.title());
                // Or a bar of unknown progress would go on animating after it has been taken away.
                bar.progressProperty()
                    .bind(bar.sceneProperty().flatMap(_ -> activity.progress()).orElse(0));
                row.getChildren()
                    .addAll(
                        new Label(activity.title()),
                        bar,
                        Parts.iconButton("x", "Cancel", activity::cancel));
              }
            });
    return row;
  }

  private static Node problems(Front front) {
    Button button =
        Parts.button("", () -> front.pipeline().getValue().ifPresent(PipelineTab::showProblems));
    button.setFocusTraversable(false);
    front
        .ofPipeline(OpenPipeline::problems, List.of())
        .subscribe(
            problems -> {
              boolean errors = problems.stream().anyMatch(Problem::isError);
              button.setText(
                  problems.isEmpty() ? "No problems" : Counts.of(problems.size(), "problem"));
              button.setGraphic(
                  Icons.of(errors ? "x-circle" : problems.isEmpty() ? "check" : "alert-triangle"));
              button
                  .getStyleClass()
                  .setAll(
                      "quiet-button",
                      "problem-count",
                      errors ? "has-errors" : problems.isEmpty() ? "has-none" : "has-warnings");
            });
    return Parts.shownWhen(
        front.ofPipeline(open -> open.editor().plan().map(Optional::isPresent), false), button);
  }
}
