package dev.tarn.app.ide.panel;

import dev.tarn.app.ide.code.ProblemLine;
import dev.tarn.app.ide.code.ReadOnlyCode;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.grid.RowsView;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.panel.PanelModel.Listed;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.trace.RunState;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The rows, columns and SQL of what is selected, and the pipeline's problems. */
public final class NodePanel extends BorderPane {
  private static final PseudoClass FAILING = PseudoClass.getPseudoClass("failing");

  private final PipelineEditor editor;
  private final PanelModel model;
  private final ToggleGroup tabs = new ToggleGroup();
  private final ToggleButton rowsTab = tab("Rows");
  private final ToggleButton liveTab = tab("Live");
  private final ToggleButton columnsTab = tab("Columns");
  private final ToggleButton sqlTab = tab("SQL");
  private final ToggleButton problemsTab = tab("Problems");
  private final RowsView rows;
  private final LiveView live;
  private final ColumnsView columns = new ColumnsView();
  private final ReadOnlyCode sql = ReadOnlyCode.sql();
  private final ListView<Listed> problems = new ListView<>();
  private final Label hint = new Label();
  private final Label standIn = new Label();
  private final Label title = new Label();
  private final Label status = new Label();
  private final Label count = new Label();
  private final ComboBox<PortRef> ports = new ComboBox<>();
  private final BorderPane body = new BorderPane();
  private final Map<PortRef, List<Column>> learnt = new HashMap<>();
  private final Latest explaining;
  private PanelModel.@Nullable Ready previewed;

  /** {@code goTo} shows the user the place of a problem that they chose. */
  public NodePanel(PipelineEditor editor, Consumer<Place> goTo) {
    this.editor = editor;
    model = new PanelModel(editor);
    rows = new RowsView(editor.background());
    rows.setRemedies(this::remedies);
    live = new LiveView(editor);
    explaining = new Latest(editor.background());
    getStyleClass().add("node-panel");
    getStylesheets().add(Theme.resource(NodePanel.class, "panel.css"));
    setMinSize(0, 0);
    body.setMinSize(0, 0);
    hint.getStyleClass().add("panel-hint");
    standIn.getStyleClass().add("stand-in");
    setTop(strip());
    setCenter(body);
    listProblems(goTo);
    rowsTab.setSelected(true);
    tabs.selectedToggleProperty()
        .subscribe(
            (before, now) -> {
              if (now == null) {
                tabs.selectToggle(before);
              } else {
                present();
              }
            });
    model.subject().subscribe(_ -> present());
    model.ports().subscribe(_ -> showPorts());
    model.port().subscribe(_ -> showPorts());
    followStreams();
    ports.setOnHidden(_ -> choosePort());
    ports.setOnKeyReleased(_ -> choosePort());
  }

  public void showRows() {
    rowsTab.setSelected(true);
  }

  public void showProblems() {
    problemsTab.setSelected(true);
  }

  /** A stream has a tab for its live rows, which takes the preview's place when it starts. */
  private void followStreams() {
    Parts.shownWhen(editor.plan().map(plan -> plan.filter(Plan::streams).isPresent()), liveTab);
    liveTab
        .visibleProperty()
        .subscribe(
            shown -> {
              if (!shown && liveTab.isSelected()) {
                showRows();
              }
            });
    editor
        .run()
        .map(run -> run.flatMap(RunState::stream).isPresent())
        .subscribe(
            (_, began) -> {
              if (began && rowsTab.isSelected() && liveTab.isVisible()) {
                liveTab.setSelected(true);
              }
            });
  }

  private Node strip() {
    Region gap = new Region();
    HBox.setHgrow(gap, Priority.ALWAYS);
    title.setId("panel-subject");
    title.getStyleClass().add("mono");
    status.setId("panel-status");
    status.getStyleClass().add("panel-status");
    status.setMinWidth(USE_PREF_SIZE);
    count.setId("problem-count");
    ports.setId("port-chooser");
    ports.setAccessibleText("Output");
    ports.managedProperty().bind(ports.visibleProperty());
    problemsTab.setContentDisplay(ContentDisplay.RIGHT);
    HBox strip =
        new HBox(
            rowsTab,
            liveTab,
            columnsTab,
            sqlTab,
            problemsTab,
            gap,
            live.tableSwitch(),
            title,
            ports,
            status);
    strip.getStyleClass().add("tab-strip");
    return strip;
  }

  private void listProblems(Consumer<Place> goTo) {
    problems.setId("problem-list");
    problems.setAccessibleText("Problems");
    problems.setPlaceholder(new Label("No problems."));
    problems.setCellFactory(
        _ -> {
          ListCell<Listed> cell = ListCells.showing(NodePanel::line);
          cell.setOnMouseClicked(
              _ ->
                  Optional.ofNullable(cell.getItem())
                      .ifPresent(one -> goTo.accept(one.problem().place())));
          return cell;
        });
    problems.setOnKeyPressed(
        key -> {
          Listed chosen = problems.getSelectionModel().getSelectedItem();
          if (key.getCode() == KeyCode.ENTER && chosen != null) {
            goTo.accept(chosen.problem().place());
          }
        });
    model
        .problems()
        .subscribe(
            all -> {
              problems.getItems().setAll(all);
              count.setText(Integer.toString(all.size()));
              count.pseudoClassStateChanged(
                  FAILING, all.stream().anyMatch(one -> one.problem().isError()));
              problemsTab.setGraphic(all.isEmpty() ? null : count);
            });
  }

  private void present() {
    PanelModel.Subject subject = model.subject().get();
    explaining.cancel();
    status.textProperty().unbind();
    status.setText("");
    body.setTop(null);
    if (previewed != null
        && !(subject.equals(previewed)
            || (rowsTab.isSelected() && subject instanceof PanelModel.Ready))) {
      previewed = null;
      rows.clear("");
    }
    live.watch(
        liveTab.isSelected() && subject instanceof PanelModel.Ready ready
            ? Optional.of(ready.plan().shown(ready.output()))
            : Optional.empty());
    if (problemsTab.isSelected()) {
      show("", problems);
      return;
    }
    switch (subject) {
      case PanelModel.Hint(String text) -> say("", text);
      case PanelModel.Pending(PortRef output) -> say(output.toString(), "Checking…");
      case PanelModel.Ready ready -> present(ready);
    }
  }

  private void present(PanelModel.Ready ready) {
    String name = ready.output().toString();
    standIn.setText(ready.standIn());
    body.setTop(ready.standIn().isEmpty() ? null : standIn);
    if (rowsTab.isSelected()) {
      preview(ready);
      status.textProperty().bind(rows.status());
      show(name, rows);
    } else if (liveTab.isSelected()) {
      status.textProperty().bind(live.status());
      show(name, live);
    } else if (columnsTab.isSelected()) {
      columns.show(ready.columns());
      status.setText(Counts.of(ready.columns().size(), "column"));
      show(name, columns);
    } else {
      if (!title.getText().equals(name)) {
        sql.show("");
      }
      show(name, sql);
      explaining.start(
          Duration.ZERO,
          _ -> ready.plan().sql(ready.output()).orElse(""),
          sql::show,
          failure -> say(name, failure.getMessage()));
    }
  }

  private void preview(PanelModel.Ready ready) {
    PanelModel.Ready before = previewed;
    previewed = ready;
    BiFunction<RowRequest, Cancellation, Rows> source =
        (request, cancellation) -> {
          Rows read =
              editor.workspace().preview(ready.plan(), ready.output(), request, cancellation);
          if (!read.columns().equals(ready.columns())) {
            editor.background().onUi(() -> learn(ready.output(), read.columns()));
          }
          return read;
        };
    if (before == null || !before.output().equals(ready.output())) {
      rows.clear("");
    } else if (before.plan().equals(ready.plan())) {
      return;
    }
    rows.refresh(source, ready.columns());
  }

  /** Reading showed a guessed type to be wrong. Each discovery is planned for once. */
  private void learn(PortRef output, List<Column> found) {
    if (!found.equals(learnt.put(output, found))) {
      editor.replan();
    }
  }

  /** A way to the output that a failure's message names as its remedy, such as the rejects. */
  private List<Button> remedies(String failure) {
    return model.ports().get().stream()
        .filter(output -> !model.port().get().equals(Optional.of(output)))
        .filter(output -> failure.contains("the " + output.port() + " port"))
        .map(output -> Parts.button("Show the " + output.port(), () -> model.choose(output)))
        .toList();
  }

  private void say(String name, String text) {
    hint.setText(text);
    show(name, hint);
  }

  private void show(String name, Node view) {
    title.setText(name);
    body.setCenter(view);
    showPorts();
  }

  private void showPorts() {
    if (!ports.getItems().equals(model.ports().get())) {
      ports.getItems().setAll(model.ports().get());
    }
    ports.setValue(model.port().get().orElse(null));
    ports.setVisible(
        ports.getItems().size() > 1 && !problemsTab.isSelected() && body.getTop() == null);
    title.setVisible(!ports.isVisible());
    title.setManaged(!ports.isVisible());
  }

  private void choosePort() {
    Optional.ofNullable(ports.getValue()).ifPresent(model::choose);
  }

  private ToggleButton tab(String name) {
    ToggleButton tab = new ToggleButton(name);
    tab.setId("tab-" + name.toLowerCase(Locale.ROOT));
    tab.setToggleGroup(tabs);
    tab.setMinWidth(USE_PREF_SIZE);
    return tab;
  }

  private static Node line(Listed listed) {
    ProblemLine line = new ProblemLine(listed.problem());
    Label where = new Label(listed.where());
    where.getStyleClass().add("problem-place");
    where.setMinWidth(USE_PREF_SIZE);
    line.getChildren().add(where);
    return line;
  }
}
