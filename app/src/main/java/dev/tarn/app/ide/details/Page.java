package dev.tarn.app.ide.details;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenLake;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.prompt.Notice;
import dev.tarn.app.ide.prompt.NoticeBar;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A page about a table, which shows what it has read, or why it could not. */
abstract class Page<T> extends StackPane {
  final OpenProject project;
  final TableName table;
  final VBox content = Parts.styled(new VBox(), "details-content");

  private final Reading<T> reading;

  Page(OpenTable open, OpenProject project, BiFunction<Workspace, Cancellation, T> read) {
    this.project = project;
    this.table = open.name();
    this.reading = new Reading<>(project, read);
    getStyleClass().add("details-page");
    getStylesheets().add(Theme.resource(Page.class, "details.css"));
    setMinSize(0, 0);
    Label absence = Parts.paragraph("", "muted", "details-absence");
    absence.textProperty().bind(reading.absence());
    getChildren()
        .addAll(
            Parts.shownWhen(reading.value().map(Optional::isPresent), content),
            Parts.shownWhen(reading.value().map(Optional::isEmpty), absence));
    open.onClose(reading::close);
  }

  /** Starts reading whenever the page is in sight, and hands each new value to {@code show}. */
  final void follow(Consumer<T> show) {
    reading.value().subscribe(value -> value.ifPresent(show));
    BooleanBinding inSight = sceneProperty().isNotNull().and(visibleProperty());
    getProperties().put(Reading.class, inSight);
    inSight.subscribe(reading::setWanted);
  }

  /** A bar that says, off main, that {@code what} cannot be changed from there. */
  final Node mainOnly(String what) {
    OpenLake lake = project.lake();
    Choice goToMain = Choice.plain("Check out main", () -> lake.checkOut(TableVersion.MAIN));
    Notice notice =
        new Notice(
            Notice.Tone.INFO,
            "A table's " + what + " can be changed only on main.",
            List.of(goToMain),
            Optional.empty());
    return new NoticeBar(
        lake.branch()
            .when(sceneProperty().isNotNull())
            .map(branch -> Optional.of(notice).filter(_ -> !branch.equals(TableVersion.MAIN))));
  }

  /** A row with words at its start and buttons at its end. */
  static HBox bar(Node words, Node... buttons) {
    HBox bar = Parts.styled(new HBox(words, Parts.spacer()), "inline", "details-bar");
    bar.getChildren().addAll(buttons);
    return bar;
  }

  final Button button(String text, TableAction action) {
    return Parts.button(text, () -> action.start(project, table), Styles.SMALL);
  }

  /** A button for the entry that is picked in a list, if the action fits that. */
  final <E> Button button(String text, TableAction action, EntryTable<E> list, Predicate<E> fits) {
    Command command =
        Command.of(text, () -> action.start(project, table, list.pickedName()))
            .when(list.picked().map(fits::test).orElse(false));
    Button button = Parts.button(text, command::run, Styles.SMALL);
    button.disableProperty().bind(command.enabled().map(enabled -> !enabled));
    list.offer(command);
    return button;
  }
}
