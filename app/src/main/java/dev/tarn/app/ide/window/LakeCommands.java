package dev.tarn.app.ide.window;

import static dev.tarn.app.ide.window.MenuCommands.on;

import dev.tarn.app.ide.audit.AuditActions;
import dev.tarn.app.ide.audit.AuditsView;
import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.command.Commands;
import dev.tarn.app.ide.console.ConsoleView;
import dev.tarn.app.ide.console.OpenConsole;
import dev.tarn.app.ide.details.ImportRequests;
import dev.tarn.app.ide.details.TableAction;
import dev.tarn.app.ide.graph.OpenLakeGraph;
import dev.tarn.app.ide.lake.BranchAction;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.table.TableTab;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.TableName;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;

/** Says what the Lake menu holds. */
final class LakeCommands {
  private LakeCommands() {}

  static void add(Commands commands, Front front) {
    commands.add(
        "Lake",
        on(front.project(), "Lake history", OpenLakeGraph::open).keys(KeyCode.G),
        on(front.project(), "SQL console", OpenConsole::open).keys(KeyCode.L),
        onTable(
            front, "Query this table", (project, table) -> OpenConsole.open(project).query(table)),
        on(front.console(), "SQL history", ConsoleView::showHistory)
            .keys(KeyCode.H, KeyCombination.SHIFT_DOWN),
        on(front.console(), "Export the result…", tab -> tab.console().export())
            .when(Front.follow(front.console(), tab -> tab.console().canExport(), false)));
    commands.add(
        "Lake",
        Stream.of(BranchAction.values())
            .map(action -> on(front.project(), action.title(), action::start))
            .toArray(Command[]::new));
    addAudits(commands, front);
    commands.add(
        "Lake",
        on(front.project(), "Register table…", ImportRequests::registerTable),
        on(front.project(), "Add Parquet files…", ImportRequests::addFiles));
    addTableActions(commands, front);
    commands.add("Lake", on(front.table(), "Copy this snapshot's query", TableTab::copyQuery));
  }

  private static void addAudits(Commands commands, Front front) {
    ObservableValue<Optional<AuditsView>> waiting =
        Front.follow(
            front.audits(),
            view ->
                view.report()
                    .map(report -> report.filter(found -> found.state().isOpen()).map(_ -> view)),
            Optional.empty());
    commands.add(
        "Lake",
        on(front.project(), "Audits", AuditActions::open),
        on(waiting, "Mend the staged run with SQL", AuditsView::mend),
        on(waiting, "Audit the staged run again…", view -> view.act(AuditActions::audit)),
        on(waiting, "Publish the staged run…", view -> view.act(AuditActions::publish)),
        on(waiting, "Discard the staged run…", view -> view.act(AuditActions::discard)));
  }

  private static void addTableActions(Commands commands, Front front) {
    commands.addSubmenu(
        "Lake",
        "Show",
        Stream.of("History", "Health", "Schema", "Partitions", "Properties", "Refs", "Topic")
            .map(page -> on(front.table(), "The table's " + Sql.fold(page), tab -> tab.show(page)))
            .toList());
    for (TableAction.Topic topic : TableAction.Topic.values()) {
      commands.addSubmenu(
          "Lake",
          topic.title(),
          topic.actions().stream()
              .map(action -> onTable(front, action.title(), action::start))
              .toList());
    }
  }

  private static Command onTable(
      Front front, String title, BiConsumer<OpenProject, TableName> action) {
    return on(
        front.table(),
        title,
        tab ->
            front
                .project()
                .getValue()
                .ifPresent(project -> action.accept(project, tab.table().name())));
  }
}
