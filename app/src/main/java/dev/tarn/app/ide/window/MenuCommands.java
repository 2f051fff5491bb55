package dev.tarn.app.ide.window;

import static dev.tarn.app.ide.command.Command.Reach.ALWAYS;
import static dev.tarn.app.ide.command.Command.Reach.OWN_VIEW;
import static dev.tarn.app.ide.command.Command.Reach.UNLESS_USED;
import static dev.tarn.app.ide.command.Command.withShortcutKey;
import static javafx.scene.input.KeyCombination.SHIFT_DOWN;

import dev.tarn.app.ide.canvas.CanvasView;
import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.command.Commands;
import dev.tarn.app.ide.console.ConsoleView;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.app.ide.graph.GraphCommands;
import dev.tarn.app.ide.graph.GraphView;
import dev.tarn.app.ide.preferences.Preferences;
import dev.tarn.app.ide.project.Launcher;
import dev.tarn.app.ide.project.OpenPipeline;
import dev.tarn.app.ide.project.PipelineActions;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.project.Tabs;
import dev.tarn.app.ide.theme.Theme;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;

/** Says what every menu holds. The shortcuts and the command palette follow from it. */
final class MenuCommands {
  /** The commands that are the window's own. */
  record OfWindow(Runnable search, Runnable focusSideBar, Runnable quit) {}

  private final Commands commands = new Commands();
  private final Front front;
  private final Launcher launcher;
  private final Services services;
  private final Preferences preferences;
  private final Command run;
  private final Command cancel;
  private final Command search;
  private final StreamCommands streams;

  MenuCommands(Front front, Launcher launcher, Services services, OfWindow window) {
    this.front = front;
    this.launcher = launcher;
    this.services = services;
    this.preferences = services.preferences();
    ObservableValue<Boolean> idle = front.ofPipeline(open -> open.runner().running().not(), false);
    run =
        onEither("Run", open -> open.runner().run(false), ConsoleView::run)
            .when(front.running().map(Optional.of(false)::equals))
            .keys(ALWAYS, withShortcutKey(KeyCode.ENTER), new KeyCodeCombination(KeyCode.F5));
    cancel =
        onEither(
                "Stop or cancel the run",
                open -> open.runner().stop(() -> {}),
                tab -> tab.console().cancel())
            .when(front.running().map(Optional.of(true)::equals))
            .keys(KeyCode.PERIOD);
    search =
        Command.of("Search everything…", window.search())
            .keys(ALWAYS, withShortcutKey(KeyCode.K), withShortcutKey(KeyCode.P, SHIFT_DOWN));
    file(window);
    edit();
    view(window);
    canvas();
    commands.add(
        "Run",
        run,
        onPipeline("Run again anyway", open -> open.runner().run(true)).when(idle),
        on(front.console(), "Run all statements", tab -> tab.console().runAll())
            .when(
                Front.follow(
                    front.console(), tab -> tab.console().running().map(busy -> !busy), false))
            .keys(KeyCode.ENTER, SHIFT_DOWN),
        cancel);
    streams = new StreamCommands(front);
    commands.add("Run", streams.all());
    LakeCommands.add(commands, front);
    GraphCommands.add(commands, front.graph());
    HistoryCommands.add(commands, front);
    commands.add("Help", Command.of("About Tarn", this::about));
  }

  Commands all() {
    return commands;
  }

  Command run() {
    return run;
  }

  Command cancel() {
    return cancel;
  }

  StreamCommands streams() {
    return streams;
  }

  Command search() {
    return search;
  }

  private void file(OfWindow window) {
    commands.add(
        "File",
        Command.of("New project…", launcher::create).keys(KeyCode.N, SHIFT_DOWN),
        Command.of("Open a project…", front::chooseProject).keys(KeyCode.O),
        Command.of("Read a data file…", front::chooseFiles).keys(KeyCode.O, SHIFT_DOWN));
    commands.add(
        "File",
        on(front.project(), "New pipeline…", project -> project.pipelines().create())
            .keys(KeyCode.N),
        onFile("Rename the pipeline…", PipelineActions::rename),
        onFile("Duplicate the pipeline…", PipelineActions::duplicate),
        onFile("Delete the pipeline…", PipelineActions::delete));
    commands.add(
        "File",
        onPipeline(
                "Save",
                open ->
                    open.file().save(() -> services.prompts().tell("Saved " + open.title() + ".")))
            .keys(KeyCode.S),
        on(front.project(), "Save all", project -> project.tabs().saveAll())
            .keys(KeyCode.S, SHIFT_DOWN));
    commands.add(
        "File",
        onTabs("Close the tab", tabs -> tabs.active().get().ifPresent(tabs::close)).keys(KeyCode.W),
        on(front.project(), "Close the project", _ -> launcher.close(() -> {})),
        Command.of("Quit", window.quit()).keys(KeyCode.Q));
  }

  private void edit() {
    commands.add(
        "Edit",
        undo().keys(UNLESS_USED, withShortcutKey(KeyCode.Z)),
        onEither("Redo", open -> open.editor().redo(), ConsoleView::redo)
            .when(orInConsole(open -> open.editor().history().canRedo()))
            .keys(UNLESS_USED, withShortcutKey(KeyCode.Z, SHIFT_DOWN), withShortcutKey(KeyCode.Y)));
    commands.add(
        "Edit",
        on(front.console(), "Comment or uncomment the lines", ConsoleView::toggleComment)
            .keys(KeyCode.SLASH));
    ObservableValue<Boolean> nodes = selection(selected -> !selected.nodes().isEmpty());
    ObservableValue<Boolean> oneNode = selection(selected -> selected.node().isPresent());
    commands.add(
        "Edit",
        onCanvas("Cut nodes", CanvasView::cut, withShortcutKey(KeyCode.X)).when(nodes),
        onCanvas("Copy nodes", CanvasView::copy, withShortcutKey(KeyCode.C)).when(nodes),
        onCanvas("Paste nodes", CanvasView::paste, withShortcutKey(KeyCode.V)),
        onCanvas("Duplicate nodes", CanvasView::duplicate, withShortcutKey(KeyCode.D)).when(nodes),
        onCanvas(
                "Delete the selection",
                CanvasView::deleteSelection,
                new KeyCodeCombination(KeyCode.DELETE))
            .when(selection(selected -> !selected.equals(Selection.none()))),
        onCanvas("Select all nodes", CanvasView::selectAll, withShortcutKey(KeyCode.A)));
    commands.add(
        "Edit",
        onCanvas("Add a node…", CanvasView::quickAdd),
        onCanvas(
                "Connect the node to…",
                CanvasView::connectSelection,
                new KeyCodeCombination(KeyCode.C))
            .when(oneNode),
        onCanvas("Rename the node", CanvasView::renameSelection, new KeyCodeCombination(KeyCode.F2))
            .when(oneNode),
        on(front.pipeline(), "Edit the node's settings", PipelineTab::editSettings)
            .when(oneNode)
            .keys(OWN_VIEW, new KeyCodeCombination(KeyCode.ENTER)));
  }

  /** Takes back an edit of the text or pipeline in front, or an action on the graph in front. */
  private Command undo() {
    Command edit =
        onEither("Undo", open -> open.editor().undo(), ConsoleView::undo)
            .when(orInConsole(open -> open.editor().history().canUndo()));
    ObservableValue<Boolean> action = Front.follow(front.graph(), GraphView::canUndo, false);
    return Command.of(
            "Undo", () -> front.graph().getValue().ifPresentOrElse(GraphView::undo, edit::run))
        .when(
            Bindings.createBooleanBinding(
                () -> edit.enabled().getValue() || action.getValue(), edit.enabled(), action));
  }

  private void view(OfWindow window) {
    commands.add(
        "View",
        search,
        onTabs("Next tab", tabs -> tabs.step(1)).keys(KeyCode.PAGE_DOWN),
        onTabs("Previous tab", tabs -> tabs.step(-1)).keys(KeyCode.PAGE_UP),
        on(front.project(), "Go to the side bar", _ -> window.focusSideBar().run())
            .keys(KeyCode.DIGIT1),
        on(front.view(), "Go to the editor", Node::requestFocus).keys(KeyCode.DIGIT2),
        Command.of("Show rows", this::showRows)
            .when(front.running().map(Optional::isPresent))
            .keys(KeyCode.DIGIT3),
        on(front.pipeline(), "Show problems", PipelineTab::showProblems).keys(KeyCode.DIGIT4));
    ObservableValue<Boolean> pipeline = front.pipeline().map(Optional::isPresent);
    commands.add(
        "View",
        on(front.pipeline(), "YAML text", PipelineTab::toggleYaml)
            .checkedWhen(Front.follow(front.pipeline(), PipelineTab::showsYaml, false))
            .keys(KeyCode.E),
        Command.toggle("Side bar", preferences.sideBar().shown())
            .when(front.project().map(Optional::isPresent))
            .keys(KeyCode.B),
        Command.toggle("Inspector", preferences.inspector().shown()).when(pipeline).keys(KeyCode.I),
        Command.toggle("Bottom panel", preferences.bottomPanel().shown())
            .when(pipeline)
            .keys(KeyCode.J));
    commands.add(
        "View",
        theme("Light theme", Theme.Mode.LIGHT),
        theme("Dark theme", Theme.Mode.DARK),
        theme("System theme", Theme.Mode.SYSTEM),
        Command.toggle("Motion", preferences.motion()));
    commands.add(
        "View",
        Command.of("Larger interface", () -> preferences.stepZoom(1))
            .keys(KeyCode.PERIOD, SHIFT_DOWN),
        Command.of("Smaller interface", () -> preferences.stepZoom(-1))
            .keys(KeyCode.COMMA, SHIFT_DOWN));
  }

  private void canvas() {
    commands.add(
        "Canvas",
        onCanvas("Zoom in", CanvasView::zoomIn)
            .keys(
                ALWAYS,
                withShortcutKey(KeyCode.EQUALS),
                withShortcutKey(KeyCode.EQUALS, SHIFT_DOWN),
                withShortcutKey(KeyCode.PLUS),
                withShortcutKey(KeyCode.ADD)),
        onCanvas("Zoom out", CanvasView::zoomOut)
            .keys(ALWAYS, withShortcutKey(KeyCode.MINUS), withShortcutKey(KeyCode.SUBTRACT)),
        onCanvas("Actual size", CanvasView::resetZoom).keys(KeyCode.DIGIT0));
    commands.add(
        "Canvas",
        onCanvas("Fit to the window", CanvasView::fit, new KeyCodeCombination(KeyCode.F)),
        onCanvas("Arrange the nodes", CanvasView::autoLayout, new KeyCodeCombination(KeyCode.L)));
  }

  private void about() {
    String version =
        Objects.requireNonNullElse(MenuCommands.class.getPackage().getImplementationVersion(), "");
    services
        .prompts()
        .ask(
            ("Tarn " + version).strip(),
            "A desktop IDE for data pipelines. DuckDB computes, and the tables are Apache Iceberg."
                + " Tarn is free software under the Apache License 2.0.\n\n"
                + "Your preferences are in "
                + services.folders().configuration()
                + ".");
  }

  private Command theme(String title, Theme.Mode mode) {
    return Command.of(title, () -> preferences.theme().setValue(mode))
        .checkedWhen(preferences.theme().map(mode::equals));
  }

  private ObservableValue<Boolean> selection(Predicate<Selection> test) {
    return front.ofPipeline(open -> open.editor().selection().map(test::test), false);
  }

  private Command onCanvas(String title, Consumer<CanvasView> action, KeyCombination keys) {
    return onCanvas(title, action).keys(OWN_VIEW, keys);
  }

  private Command onCanvas(String title, Consumer<CanvasView> action) {
    return on(front.pipeline(), title, tab -> action.accept(tab.canvas()));
  }

  private Command onPipeline(String title, Consumer<OpenPipeline> action) {
    return on(front.pipeline(), title, tab -> action.accept(tab.pipeline()));
  }

  private void showRows() {
    front.pipeline().getValue().ifPresent(PipelineTab::showRows);
    front.console().getValue().ifPresent(ConsoleView::showRows);
  }

  private ObservableValue<Boolean> orInConsole(
      Function<OpenPipeline, ObservableValue<Boolean>> condition) {
    return front
        .ofPipeline(condition, false)
        .flatMap(holds -> front.console().map(console -> holds || console.isPresent()));
  }

  private Command onEither(
      String title, Consumer<OpenPipeline> onPipeline, Consumer<ConsoleView> onConsole) {
    return Command.of(
        title,
        () -> {
          front.pipeline().getValue().map(PipelineTab::pipeline).ifPresent(onPipeline);
          front.console().getValue().ifPresent(onConsole);
        });
  }

  private Command onFile(String title, BiConsumer<PipelineActions, Path> action) {
    return onPipeline(
        title,
        open ->
            front
                .project()
                .getValue()
                .ifPresent(project -> action.accept(project.pipelines(), open.file().path())));
  }

  private Command onTabs(String title, Consumer<Tabs> action) {
    return on(front.project(), title, project -> action.accept(project.tabs()))
        .when(front.view().map(Optional::isPresent));
  }

  /** A command that is enabled while there is something for it to act on. */
  static <T> Command on(ObservableValue<Optional<T>> subject, String title, Consumer<T> action) {
    return Command.of(title, () -> subject.getValue().ifPresent(action))
        .when(subject.map(Optional::isPresent));
  }
}
