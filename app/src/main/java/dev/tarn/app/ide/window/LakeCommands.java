package dev.tarn.app.ide.window;

import static dev.tarn.app.ide.window.MenuCommands.on;

import dev.tarn.app.ide.command.Commands;
import dev.tarn.app.ide.console.ConsoleView;
import dev.tarn.app.ide.console.OpenConsole;
import dev.tarn.app.ide.table.TableTab;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;

/** Says what the Lake menu holds. */
final class LakeCommands {
  private LakeCommands() {}

  static void add(Commands commands, Front front) {
    commands.add(
        "Lake",
        on(front.project(), "SQL console", OpenConsole::open).keys(KeyCode.L),
        on(front.console(), "SQL history", ConsoleView::showHistory)
            .keys(KeyCode.H, KeyCombination.SHIFT_DOWN),
        on(front.console(), "Export the result…", tab -> tab.console().export())
            .when(Front.follow(front.console(), tab -> tab.console().canExport(), false)));
    commands.add("Lake", on(front.table(), "Copy this snapshot's query", TableTab::copyQuery));
  }
}
