package dev.tarn.app.ide.window;

import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.command.Commands;
import dev.tarn.app.ide.table.TableTab;
import dev.tarn.app.ide.travel.Pages;
import dev.tarn.visualizer.player.Player;
import dev.tarn.visualizer.player.SceneView;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;

/** Says what the History menu holds: all that acts on the slider of the table in front. */
final class HistoryCommands {
  private static final String MENU = "History";
  private static final double ZOOM_STEP = 1.25;

  private final Commands commands;
  private final Front front;

  private HistoryCommands(Commands commands, Front front) {
    this.commands = commands;
    this.front = front;
  }

  static void add(Commands commands, Front front) {
    HistoryCommands history = new HistoryCommands(commands, front);
    history.addPlayer();
    history.addPages();
    history.addPictures();
  }

  private void addPlayer() {
    commands.add(
        MENU,
        onTab("Go to the slider", TableTab::focusSlider).keys(KeyCode.DIGIT5),
        onPlayer("Play or pause", Player::toggle, KeyCode.SPACE),
        onPlayer("Previous snapshot", Player::previousStep, KeyCode.COMMA),
        onPlayer("Next snapshot", Player::nextStep, KeyCode.PERIOD),
        onPlayer("Replay this commit", Player::replay, KeyCode.R),
        onPlayer("Play slower", player -> player.changeSpeed(-1), KeyCode.OPEN_BRACKET),
        onPlayer("Play faster", player -> player.changeSpeed(1), KeyCode.CLOSE_BRACKET),
        onPlayer("Oldest snapshot", Player::toStart, KeyCode.HOME),
        onTab("Back to the branch's head", tab -> tab.table().goToHead()),
        onTab("Compare from this snapshot", tab -> tab.table().toggleComparing())
            .checkedWhen(
                Front.follow(
                    front.table(), tab -> tab.table().compared().map(Optional::isPresent), false)));
  }

  private void addPages() {
    List<Command> pages = new ArrayList<>();
    for (String title : Pages.titles()) {
      pages.add(
          onTab("Snapshot: " + title.toLowerCase(Locale.ROOT), tab -> tab.pages().show(title)));
    }
    pages.add(onTab("Blame the rows", tab -> tab.pages().toggleBlame()));
    pages.add(onTab("Show the selected row's history", tab -> tab.pages().showHistory()));
    commands.add(MENU, pages.toArray(Command[]::new));
  }

  private void addPictures() {
    commands.add(
        MENU,
        onTab("Next picture", TableTab::nextPicture),
        onTab("Show the file map", tab -> tab.fileMap().requestFocus()),
        onTab("Preview an expiry on the file map", tab -> tab.fileMap().toggleExpiry()),
        onTab("Plan a query's filter", tab -> tab.planning().focusFilter()),
        onPicture("Zoom the picture in", view -> view.zoomBy(ZOOM_STEP)),
        onPicture("Zoom the picture out", view -> view.zoomBy(1 / ZOOM_STEP)),
        onTab("Export the picture…", TableTab::export),
        maximiser("Maximise the graph", TableTab.Area.GRAPH),
        maximiser("Maximise the picture", TableTab.Area.PICTURE),
        maximiser("Maximise the rows", TableTab.Area.ROWS));
  }

  private Command maximiser(String title, TableTab.Area area) {
    return onTab(title, tab -> tab.toggle(area))
        .checkedWhen(Front.follow(front.table(), tab -> tab.fills(area), false));
  }

  private Command onPicture(String title, Consumer<SceneView> action) {
    return onTab(title, tab -> tab.player().leader().ifPresent(action));
  }

  private Command onPlayer(String title, Consumer<Player> action, KeyCode key) {
    return onTab(title, tab -> action.accept(tab.player()))
        .keys(Command.Reach.OWN_VIEW, new KeyCodeCombination(key));
  }

  private Command onTab(String title, Consumer<TableTab> action) {
    return MenuCommands.on(front.table(), title, action);
  }
}
