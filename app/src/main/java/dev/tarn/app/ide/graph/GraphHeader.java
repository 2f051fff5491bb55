package dev.tarn.app.ide.graph;

import atlantafx.base.controls.CustomTextField;
import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.theme.Icons;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;

/** The strip over a graph: its search, and the commonest actions at the chosen commit. */
final class GraphHeader extends HBox {
  private static final double WIDTH_FOR_WORDS = 640;
  private static final double WIDEST_SEARCH = 360;

  private final GraphModel model;
  private final CustomTextField search = Parts.growing(new CustomTextField());
  private final Button more;

  /**
   * @param graph where the focus goes after an action
   * @param menu shows every action under a button
   */
  GraphHeader(GraphModel model, Node graph, Consumer<Node> menu) {
    this.model = model;
    getStyleClass().add("graph-header");
    setMinHeight(USE_PREF_SIZE);
    Label tally = Parts.rigid(Parts.label("", "muted", "fine"));
    tally.textProperty().bind(model.finder().tally());
    search.getStyleClass().addAll(Styles.SMALL, "graph-search");
    search.setLeft(Icons.of("search"));
    search.setRight(tally);
    search.setPromptText("Search commits");
    search.setAccessibleText("Search commits");
    search.setMinWidth(0);
    search.setPrefWidth(WIDEST_SEARCH);
    search.setMaxWidth(WIDEST_SEARCH);
    search.textProperty().bindBidirectional(model.finder().query());
    search.addEventFilter(KeyEvent.KEY_PRESSED, this::step);
    more = Parts.iconButton("more-horizontal", "All actions", () -> menu.accept(more()));
    getChildren().addAll(search, Parts.spacer());
    for (GraphAction action :
        List.of(GraphAction.BRANCH, GraphAction.TAG, GraphAction.ROLL_BACK, GraphAction.MERGE)) {
      getChildren().add(button(action, graph));
    }
    getChildren().add(more);
  }

  /** The button under which all actions open. */
  Node more() {
    return more;
  }

  void startSearch() {
    search.requestFocus();
    search.selectAll();
  }

  private Button button(GraphAction action, Node graph) {
    Button button =
        Parts.iconButton(
            action.icon(),
            action.title(),
            () -> {
              graph.requestFocus();
              model.perform(action);
            });
    button.getStyleClass().add("action-" + action.icon());
    button.disableProperty().bind(model.can(action).map(can -> !can));
    button
        .textProperty()
        .bind(
            widthProperty()
                .map(width -> width.doubleValue() < WIDTH_FOR_WORDS ? "" : " " + action.verb()));
    return button;
  }

  private void step(KeyEvent event) {
    KeyCode key = event.getCode();
    if (key == KeyCode.ENTER || key == KeyCode.DOWN || key == KeyCode.UP) {
      model.finder().step(key != KeyCode.UP && !event.isShiftDown());
      event.consume();
    }
  }
}
