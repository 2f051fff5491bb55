package dev.tarn.app.ide.graph;

import static dev.tarn.app.ide.command.Command.Reach.UNLESS_USED;

import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.command.Commands;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCode;

/** Says what the menu of the graph in front holds. */
public final class GraphCommands {
  private static final String MENU = "Graph";

  private GraphCommands() {}

  public static void add(Commands commands, ObservableValue<Optional<GraphView>> front) {
    Stream.of(GraphAction.Group.values())
        .map(
            group ->
                Stream.of(GraphAction.values())
                    .filter(action -> action.group() == group)
                    .map(action -> command(action, front))
                    .toArray(Command[]::new))
        .forEach(group -> commands.add(MENU, group));
    commands.add(MENU, ofView(front).toArray(Command[]::new));
  }

  /** The commands that concern no commit in particular. */
  static List<Command> ofView(ObservableValue<Optional<GraphView>> front) {
    return List.of(
        on(front, "Undo the last action on the graph", GraphView::undo)
            .when(holds(front, GraphView::canUndo)),
        on(front, "Search commits", GraphView::startSearch)
            .keys(UNLESS_USED, Command.withShortcutKey(KeyCode.F)),
        on(
                front,
                "Fold long runs of commits",
                view -> view.model().folds().set(!view.model().folds().get()))
            .checkedWhen(holds(front, view -> view.model().folds())),
        on(front, "Export the graph…", view -> view.model().export()));
  }

  private static Command command(GraphAction action, ObservableValue<Optional<GraphView>> front) {
    return action
        .command(
            action.title(), () -> front.getValue().ifPresent(view -> view.model().perform(action)))
        .when(holds(front, view -> view.model().can(action)));
  }

  private static Command on(
      ObservableValue<Optional<GraphView>> front, String title, Consumer<GraphView> action) {
    return Command.of(title, () -> front.getValue().ifPresent(action))
        .when(front.map(Optional::isPresent));
  }

  private static ObservableValue<Boolean> holds(
      ObservableValue<Optional<GraphView>> front,
      Function<GraphView, ObservableValue<Boolean>> condition) {
    return front.flatMap(view -> view.map(condition).orElseGet(SimpleBooleanProperty::new));
  }
}
