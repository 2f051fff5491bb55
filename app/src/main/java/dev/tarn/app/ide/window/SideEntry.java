package dev.tarn.app.ide.window;

import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.project.Contents;
import dev.tarn.engine.table.TableName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A line of the side bar's list. */
sealed interface SideEntry {
  /** The title of a section, and the icon and command of its button. */
  record Heading(String title, String icon, Command command) implements SideEntry {}

  /** What to do about a section that is empty or cut short. */
  record Hint(String text) implements SideEntry {}

  /** A pipeline's file. */
  record PipelineEntry(Path file) implements SideEntry {}

  /** A table of the lake. */
  record TableEntry(TableName table) implements SideEntry {}

  /** A file of the data folder. */
  record FileEntry(Path file) implements SideEntry {}

  static List<SideEntry> of(
      Contents contents, Command newPipeline, Command console, Command addFile) {
    List<SideEntry> entries = new ArrayList<>();
    entries.add(new Heading("PIPELINES", "plus", newPipeline));
    entries.addAll(orHint(contents.pipelines(), PipelineEntry::new, "Press + to start one"));
    entries.add(new Heading("LAKE", "terminal", console));
    entries.addAll(orHint(contents.tables(), TableEntry::new, "Tables appear here after a run"));
    entries.add(new Heading("FILES", "plus", addFile));
    entries.addAll(orHint(contents.dataFiles(), FileEntry::new, "Files in data/ appear here"));
    if (contents.hasMoreDataFiles()) {
      entries.add(new Hint("Further files are not listed"));
    }
    return entries;
  }

  private static <T> List<SideEntry> orHint(
      List<T> things, Function<T, SideEntry> entry, String hint) {
    return things.isEmpty() ? List.of(new Hint(hint)) : things.stream().map(entry).toList();
  }
}
