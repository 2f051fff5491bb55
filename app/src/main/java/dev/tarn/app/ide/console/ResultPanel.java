package dev.tarn.app.ide.console;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.grid.RowsView;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenLake;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.query.KeptResult;
import dev.tarn.visualizer.history.Origins;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.transformation.FilteredList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Under the console's text: a result's rows, the last run's statements, and the history. */
final class ResultPanel extends VBox {
  private final OpenConsole console;
  private final RowsView rows;
  private final RowsView streamRows;
  private final ObservableValue<Boolean> showsStream;
  private final StatementList<StatementOutcome> statements;
  private final TextField search = new TextField();
  private final ComboBox<String> results = new ComboBox<>();

  private final ToggleGroup pages = new ToggleGroup();
  private final ToggleButton rowsPage = Parts.option("Rows", pages);
  private final ToggleButton statementsPage = Parts.option("Statements", pages);
  private final ToggleButton historyPage = Parts.option("History", pages);
  private List<StatementOutcome> withRows = List.of();

  ResultPanel(OpenConsole console, OpenProject project) {
    this.console = console;
    this.rows = new RowsView(project.services().background());
    this.streamRows = new RowsView(project.services().background());
    streamRows.keepOrder();
    this.showsStream =
        console
            .shown()
            .flatMap(shown -> console.stream().map(it -> shown.isEmpty() && it.isPresent()));
    this.statements =
        new StatementList<>("Statements", ResultPanel::line, "Show its rows", this::showRowsOf);
    statements.setPlaceholder(Parts.label("Each statement that you run is listed here.", "muted"));
    StackPane body =
        Parts.growing(
            new StackPane(
                Parts.shownWhen(
                    rowsPage.selectedProperty(),
                    new StackPane(
                        Parts.shownWhen(showsStream.map(shows -> !shows), rows),
                        Parts.shownWhen(showsStream, streamRows))),
                Parts.shownWhen(statementsPage.selectedProperty(), statements),
                Parts.shownWhen(
                    historyPage.selectedProperty(),
                    history(project.workspace().project().zone()))));
    body.setMinSize(0, 0);
    body.setPrefHeight(0);
    getChildren().addAll(strip(project.lake()), body);
    rowsPage.setSelected(true);
    console.shown().subscribe(this::show);
    console.outcomes().subscribe(this::list);
    // What the last run said must not be taken for the outcome of the next.
    console
        .running()
        .flatMap(running -> showsStream.map(live -> running && !live))
        .subscribe(stale -> body.setOpacity(stale ? 0.5 : 1));
    console.stream()
        .subscribe((before, now) -> now.ifPresent(seen -> grow(seen, before.isEmpty())));
  }

  void showRows() {
    rowsPage.setSelected(true);
    (showsStream.getValue() ? streamRows : rows).requestFocus();
  }

  void showHistory() {
    historyPage.setSelected(true);
    search.requestFocus();
  }

  private Node strip(OpenLake lake) {
    Label status = Parts.label("", "muted", "fine");
    status
        .textProperty()
        .bind(
            console
                .shown()
                .flatMap(
                    shown ->
                        console.stream()
                            .map(
                                stream ->
                                    shown
                                        .map(ResultPanel::status)
                                        .or(() -> stream.map(StreamTail.Seen::describe))
                                        .orElse(""))));
    Button stop = Parts.button("Stop", console::cancel, Styles.SMALL);
    stop.setGraphic(Icons.of("square"));
    Label stale = Parts.label("", "fine", Styles.WARNING);
    stale
        .textProperty()
        .bind(
            console
                .ranOn()
                .flatMap(
                    ran ->
                        lake.branch()
                            .map(now -> ran.isEmpty() || ran.equals(now) ? "" : "Ran on " + ran)));
    results.setAccessibleText("Result to show");
    results.getStyleClass().addAll(Styles.SMALL, "result-choice");
    results
        .getSelectionModel()
        .selectedIndexProperty()
        .subscribe(
            index -> {
              if (index.intValue() >= 0) {
                console.shown().set(Optional.of(withRows.get(index.intValue())));
              }
            });
    Button export = Parts.button("Export…", console::export, Styles.SMALL);
    export.setGraphic(Icons.of("download"));
    export.disableProperty().bind(console.canExport().map(can -> !can));
    HBox ofRows =
        new HBox(
            stale,
            Parts.rigid(status),
            Parts.shownWhen(Bindings.size(results.getItems()).greaterThan(1), results),
            Parts.shownWhen(
                console.running().flatMap(running -> showsStream.map(live -> running && live)),
                stop),
            Parts.shownWhen(showsStream.map(shows -> !shows), export));
    search.setPromptText("Find in the history");
    search.setAccessibleText("Find in the history");
    search.getStyleClass().add(Styles.SMALL);
    HBox ofHistory = new HBox(search, Parts.button("Clear…", console::clearHistory, Styles.SMALL));
    return Parts.styled(
        new HBox(
            rowsPage,
            statementsPage,
            historyPage,
            Parts.spacer(),
            Parts.shownWhen(rowsPage.selectedProperty(), Parts.styled(ofRows, "inline")),
            Parts.shownWhen(historyPage.selectedProperty(), Parts.styled(ofHistory, "inline"))),
        "tab-strip");
  }

  private Node history(ZoneId zone) {

    StatementList<QueryHistory.Entry> list =
        new StatementList<>(
            "History",
            entry ->
                new StatementList.Line(
                    entry.succeeded() ? StatementOutcome.State.DONE : StatementOutcome.State.FAILED,
                    entry.sql(),
                    entry.message(),
                    entry.branch() + " · " + Origins.time(entry.time(), zone)),
            "Put it in the editor",
            entry -> console.append(entry.sql()));
    FilteredList<QueryHistory.Entry> found = new FilteredList<>(console.history().entries());
    search
        .textProperty()
        .subscribe(
            words -> found.setPredicate(entry -> Sql.fold(entry.sql()).contains(Sql.fold(words))));
    search.setOnAction(
        _ -> {
          list.getSelectionModel().selectFirst();
          list.requestFocus();
        });
    list.setItems(found);
    list.setPlaceholder(
        Parts.label("What you run is kept here. Double-click an entry to use it again.", "muted"));
    return list;
  }

  private void list(List<StatementOutcome> outcomes) {
    statements.getItems().setAll(outcomes);
    statementsPage.setText(
        outcomes.size() > 1 ? "Statements (" + outcomes.size() + ")" : "Statements");
    results.getSelectionModel().clearSelection();
    withRows = outcomes.stream().filter(outcome -> outcome.rows().isPresent()).toList();
    results
        .getItems()
        .setAll(
            IntStream.range(0, withRows.size())
                .mapToObj(i -> (i + 1) + "  " + StatementList.oneLine(withRows.get(i).sql()))
                .toList());
    boolean endsInStream =
        console.stream().getValue().isPresent()
            && !outcomes.isEmpty()
            && outcomes.getLast().rows().isEmpty()
            && outcomes.getLast().state() == StatementOutcome.State.DONE;
    if (endsInStream) {
      console.shown().set(Optional.empty());
      return;
    }
    results.getSelectionModel().selectLast();
    if (outcomes.isEmpty()) {
      return;
    }
    StatementOutcome last = outcomes.getLast();
    (last.rows().isPresent() ? rowsPage : statementsPage).setSelected(true);
    statements.scrollTo(outcomes.size() - 1);
  }

  private void show(Optional<StatementOutcome> outcome) {
    outcome
        .flatMap(StatementOutcome::rows)
        .ifPresentOrElse(
            result -> rows.show(result::first),
            () -> rows.clear("Run a query to see its rows here."));
  }

  private void grow(StreamTail.Seen seen, boolean isFirst) {
    if (isFirst) {
      rowsPage.setSelected(true);
    }
    streamRows.follow((_, _) -> seen.rows(), _ -> Optional.of(seen.rows()), "No row has come.");
  }

  private void showRowsOf(StatementOutcome outcome) {
    if (outcome.rows().isPresent()) {
      results.getSelectionModel().select(withRows.indexOf(outcome));
      showRows();
    }
  }

  private static String status(StatementOutcome outcome) {
    return outcome.rows().map(KeptResult::size).orElse("") + " · " + Counts.time(outcome.took());
  }

  private static StatementList.Line line(StatementOutcome outcome) {
    return new StatementList.Line(
        outcome.state(), outcome.sql(), outcome.message(), Counts.time(outcome.took()));
  }
}
