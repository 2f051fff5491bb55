package dev.tarn.app.ide.window;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.lake.BranchPicker;
import dev.tarn.app.ide.layout.Logo;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.trace.StreamState;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** The logo, the menus, the search box, the branch picker and the buttons that run and stop. */
final class TopBar extends HBox {
  private static final double ROOM_FOR_SEARCH = 400;
  private static final double LEAST_ROOM_FOR_SEARCH = 160;

  TopBar(MenuCommands commands, Front front) {
    getStyleClass().add("top-bar");
    Command run = commands.run();
    Command cancel = commands.cancel();
    Button runButton =
        Parts.shownWhen(
            cancel.enabled().map(running -> !running), button("Run", "play", run, Styles.SUCCESS));
    runButton.disableProperty().bind(run.enabled().map(enabled -> !enabled));
    Button cancelButton =
        Parts.shownWhen(cancel.enabled(), button("Cancel", "square", cancel, Styles.DANGER));
    StreamCommands streams = commands.streams();
    runButton.textProperty().bind(streams.streams().map(any -> any ? "Start" : "Run"));
    cancelButton
        .textProperty()
        .bind(
            streams
                .pace()
                .map(
                    pace ->
                        pace.filter(now -> now != StreamState.Pace.STOPPING).isPresent()
                            ? "Stop"
                            : "Cancel"));
    StackPane runControl = Parts.rigid(new StackPane(runButton, cancelButton));
    runControl.visibleProperty().bind(front.project().map(Optional::isPresent));

    StackPane picker = new StackPane();
    front
        .project()
        .subscribe(
            project ->
                picker.getChildren().setAll(project.map(BranchPicker::new).stream().toList()));
    front
        .branch()
        .subscribe(
            branch ->
                pseudoClassStateChanged(BranchPicker.OFF_MAIN, !branch.equals(TableVersion.MAIN)));
    HBox right =
        Parts.rigid(Parts.styled(new HBox(picker, streams.buttons(), runControl), "inline"));
    HBox left =
        Parts.rigid(Parts.styled(new HBox(Logo.of(24), commands.all().menuBar()), "inline"));
    Region balance = new Region();
    // As wide as the menus where there is room, so that the search box is in the middle.
    balance
        .prefWidthProperty()
        .bind(
            Bindings.min(
                    left.widthProperty(),
                    widthProperty().subtract(left.widthProperty()).subtract(ROOM_FOR_SEARCH))
                .subtract(right.widthProperty()));
    Node search =
        Parts.shownWhen(
            widthProperty()
                .subtract(left.widthProperty())
                .subtract(right.widthProperty())
                .greaterThan(LEAST_ROOM_FOR_SEARCH),
            searchBox(commands.search()));
    setMinWidth(0);
    getChildren().addAll(left, Parts.spacer(), search, Parts.spacer(), balance, right);
  }

  private static Button button(String text, String icon, Command command, String style) {
    Button button = Parts.button(text, command::run, style, "run-button", "strong");
    button.setGraphic(Icons.of(icon));
    button.setFocusTraversable(false);
    button.setTooltip(new Tooltip(command.title() + " (" + command.keysText() + ")"));
    return button;
  }

  private static Node searchBox(Command search) {
    HBox box =
        new HBox(
            Icons.of("search"),
            Parts.label("Search nodes, tables, commands", "muted"),
            Parts.spacer(),
            Parts.rigid(Parts.label(search.keysText(), "muted", "fine")));
    box.setAccessibleRole(AccessibleRole.BUTTON);
    box.setAccessibleText(search.title());
    box.setOnMouseClicked(_ -> search.run());
    return Parts.styled(box, "inline", "search-box");
  }
}
