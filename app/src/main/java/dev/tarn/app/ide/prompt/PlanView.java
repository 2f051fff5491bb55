package dev.tarn.app.ide.prompt;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.grid.RowsView;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.task.Activity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The body of a {@link PlanPrompt}'s dialog: its fields, its plan and its progress. */
final class PlanView extends VBox {
  private static final double MOST_FACTS_HEIGHT = 170;

  private final PlanPrompt prompt;
  private final PlanForm form;
  private final VBox plan = Parts.styled(new VBox(), "plan");
  private final Button cancel;
  private final Button confirm;

  PlanView(PlanPrompt prompt, HBox buttons, Runnable hide) {
    this.prompt = prompt;
    this.form = new PlanForm(prompt);
    getStyleClass().add("plan-view");
    Label error = Parts.shownWhen(prompt.error().isNotEmpty(), Parts.paragraph("", Styles.DANGER));
    error.textProperty().bind(prompt.error());
    getChildren().addAll(form, plan, error);
    plan.opacityProperty().bind(prompt.outdated().map(outdated -> outdated ? 0.5 : 1));
    prompt.proposal().subscribe(this::show);
    prompt.outdated().subscribe(() -> showWaiting());

    PlanPrompt.Request request = prompt.request();
    ObservableValue<Boolean> running = prompt.activity().map(Optional::isPresent);
    cancel = Parts.button("Cancel", prompt::cancel);
    confirm =
        ChoiceButton.of(
            request.dangerous()
                ? Choice.dangerous(request.verb(), prompt::confirm)
                : Choice.suggested(request.verb(), prompt::confirm),
            prompt::confirm);
    confirm
        .disableProperty()
        .bind(
            Bindings.createBooleanBinding(
                () ->
                    prompt.outdated().get()
                        ? request.dangerous()
                        : prompt.proposal().get().flatMap(Proposal::work).isEmpty(),
                prompt.outdated(),
                prompt.proposal()));
    Button background = Parts.button("Continue in the background", hide);
    buttons
        .getChildren()
        .addAll(
            Parts.shownWhen(running, progress()),
            Parts.shownWhen(running, background),
            cancel,
            Parts.shownWhen(running.map(busy -> !busy), confirm));
    // Not to Cancel, or pressing Enter twice would stop the work.
    prompt
        .activity()
        .addListener(
            (_, _, now) ->
                Platform.runLater((now.isPresent() ? background : firstFocus())::requestFocus));
  }

  Node firstFocus() {
    return form.firstField().orElse(prompt.request().dangerous() ? cancel : confirm);
  }

  private Node progress() {
    ProgressBar bar = Parts.growing(Parts.styled(new ProgressBar(0), Styles.SMALL));
    bar.setMaxWidth(Double.MAX_VALUE);
    bar.setAccessibleText("Progress");
    bar.progressProperty()
        .bind(prompt.activity().flatMap(now -> now.map(Activity::progress).orElse(null)).orElse(0));
    return bar;
  }

  private void show(Optional<Proposal> next) {
    plan.getChildren().clear();
    next.ifPresent(
        proposal -> {
          if (!proposal.summary().isEmpty()) {
            Notice notice =
                new Notice(proposal.tone(), proposal.summary(), List.of(), Optional.empty());
            plan.getChildren().add(new NoticeBar(new SimpleObjectProperty<>(Optional.of(notice))));
          }
          if (!proposal.facts().isEmpty()) {
            plan.getChildren().add(facts(proposal.facts()));
          }
          if (!proposal.listings().isEmpty()) {
            addListings(proposal.listings());
          }
        });
    showWaiting();
  }

  private void showWaiting() {
    if (prompt.proposal().get().isEmpty()) {
      plan.getChildren().clear();
      if (prompt.outdated().get()) {
        plan.getChildren().add(Parts.label("Working out the plan…", "muted"));
      }
    }
  }

  private static Node facts(List<Map.Entry<String, String>> facts) {
    GridPane grid = Parts.styled(new GridPane(), "plan-facts");
    for (Map.Entry<String, String> fact : facts) {
      grid.addRow(
          grid.getRowCount(),
          Parts.rigid(Parts.label(fact.getKey(), "muted")),
          Parts.paragraph(fact.getValue()));
    }
    ScrollPane pane = new ScrollPane(grid);
    pane.setFitToWidth(true);
    pane.minHeightProperty().bind(Bindings.min(grid.heightProperty(), MOST_FACTS_HEIGHT / 2));
    pane.setMaxHeight(MOST_FACTS_HEIGHT);
    pane.prefViewportHeightProperty().bind(grid.heightProperty());
    return pane;
  }

  private void addListings(List<Proposal.Listing> listings) {
    RowsView rows = Parts.styled(new RowsView(prompt.background()), "plan-rows");
    List<String> titles = listings.stream().map(Proposal.Listing::title).toList();
    ComboBox<String> choice = new ComboBox<>(FXCollections.observableList(titles));
    choice.setAccessibleText("Rows to show");
    choice.getSelectionModel().selectFirst();
    choice
        .getSelectionModel()
        .selectedIndexProperty()
        .subscribe(index -> rows.show(listings.get(index.intValue()).rows()));
    plan.getChildren()
        .addAll(titles.size() == 1 ? Parts.label(titles.getFirst(), "strong") : choice, rows);
  }
}
