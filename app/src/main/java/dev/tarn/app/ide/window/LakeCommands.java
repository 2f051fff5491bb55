package dev.tarn.app.ide.window;

import static dev.tarn.app.ide.window.MenuCommands.on;

import dev.tarn.app.ide.command.Commands;
import dev.tarn.app.ide.table.TableTab;

/** Says what the Lake menu holds. */
final class LakeCommands {
  private LakeCommands() {}

  static void add(Commands commands, Front front) {
    commands.add("Lake", on(front.table(), "Copy this snapshot's query", TableTab::copyQuery));
  }
}
