package dev.tarn.app.ide.graph;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.graph.Proposer.Proposal;
import dev.tarn.app.ide.graph.Proposer.Stage;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.theme.Icons;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The strip under a ghost, which says what would happen and asks for a yes. */
final class ConfirmBar extends HBox {
  private static final double MOST_TEXT_HEIGHT = 68;

  private final Proposer proposer;
  private final Label sentence = Parts.label("", "notice-text");
  private final TextField name = new TextField();
  private final FlowPane ways = Parts.styled(new FlowPane(), "confirm-ways");
  private final Button yes;

  ConfirmBar(Proposer proposer) {
    this.proposer = proposer;
    setMinHeight(USE_PREF_SIZE);
    Parts.shownWhen(proposer.proposal().map(Optional::isPresent), this);
    yes = Parts.button("", proposer::confirm);
    Parts.shownWhen(Bindings.isNotEmpty(ways.getChildren()), ways);
    Parts.shownWhen(ways.visibleProperty().not(), yes);
    sentence.setWrapText(true);
    sentence.setMaxHeight(MOST_TEXT_HEIGHT);
    Tooltip whole = new Tooltip();
    whole.textProperty().bind(sentence.textProperty());
    sentence.setTooltip(whole);
    name.getStyleClass().addAll(Styles.SMALL, "ref-name");
    name.setAccessibleText("Name");
    name.setPromptText("Name");
    name.textProperty().bindBidirectional(proposer.name());
    name.setOnAction(_ -> proposer.confirm());
    Parts.shownWhen(proposer.proposal().map(now -> now.flatMap(Proposal::name).isPresent()), name);
    proposer.proposal().subscribe(now -> now.ifPresent(this::show));
    proposer.stage().subscribe(this::show);
  }

  private void show(Proposal proposal) {
    VBox words = Parts.growing(Parts.styled(new VBox(name, sentence, ways), "confirm-words"));
    words.setMinWidth(0);
    getChildren()
        .setAll(
            Parts.styled(Icons.of(proposal.kind().icon()), "notice-icon"),
            words,
            yes,
            Parts.iconButton("x", "Cancel", proposer::cancel));
    yes.setText(proposal.verb());
    yes.getStyleClass()
        .setAll(
            "button",
            Styles.SMALL,
            proposal.kind() == GraphAction.DELETE ? Styles.DANGER : Styles.ACCENT);
    sentence.setText("Working out what would happen…");
    if (proposal.name().isPresent()) {
      name.requestFocus();
      name.selectAll();
    }
  }

  private void show(Stage stage) {
    boolean isRefused = stage instanceof Stage.Refused;
    getStyleClass().setAll("notice", "confirm-bar", isRefused ? "notice-warning" : "notice-info");
    yes.setDisable(isRefused || stage instanceof Stage.Applying);
    ways.getChildren().clear();
    switch (stage) {
      case Stage.Ready ready -> sentence.setText(ready.sentence());
      case Stage.Refused(String reason, List<Choice> choices) -> {
        sentence.setText(reason);
        choices.forEach(
            choice ->
                ways.getChildren()
                    .add(Parts.button(choice.label(), choice.action(), Styles.SMALL)));
      }
      case Stage.Applying _ -> sentence.setText("Working…");
      // The last words stay while the next are found, so that typing does not make them flicker.
      case Stage.Thinking _ -> {}
    }
  }
}
