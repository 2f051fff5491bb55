package dev.tarn.app.ide.table;

import dev.tarn.app.ide.contents.ContentsPanel;
import dev.tarn.app.ide.files.FileMapView;
import dev.tarn.app.ide.files.PlanningView;
import dev.tarn.app.ide.graph.GraphView;
import dev.tarn.app.ide.layout.Dock;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.picture.ExportPrompt;
import dev.tarn.app.ide.preferences.Preferences;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.prompt.NoticeBar;
import dev.tarn.app.ide.table.TableParts.Part;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.app.ide.travel.GrowthView;
import dev.tarn.app.ide.travel.Pages;
import dev.tarn.app.ide.travel.SnapshotBar;
import dev.tarn.visualizer.player.Player;
import dev.tarn.visualizer.player.PlayerBar;
import dev.tarn.visualizer.scene.Playhead;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A table: its branch graph and pictures over one slider, and under that what the slider picks. */
public final class TableTab extends VBox {
  private static final double CHART_HEIGHT = 42;

  /** The parts that can fill the tab. The slider always stays. */
  public enum Area {
    GRAPH,
    PICTURE,
    ROWS
  }

  private final OpenTable table;
  private final OpenProject project;
  private final Player player;
  private final ObjectProperty<Optional<Area>> maximised =
      new SimpleObjectProperty<>(Optional.empty());
  private final StackPane history = new StackPane();
  private final Switch sections;
  private final GraphView graph;
  private final Switch pictures;
  private final PlayerBar bar;
  private final GrowthView chart;
  private final Pages pages;
  private final ContentsPanel contents;

  public TableTab(OpenTable table, OpenProject project) {
    this.table = table;
    this.project = project;
    Background background = project.services().background();
    getStyleClass().add("table-tab");
    getStylesheets().add(Theme.resource(TableTab.class, "table.css"));
    table.onClose(project.lake().branch().subscribe(table::checkOut)::unsubscribe);

    // First, so that the rows are asked for before the pictures start to move.
    pages = new Pages(table, project.services(), maximiser(Area.ROWS));
    player = Playback.of(table);
    chart = Parts.styled(new GrowthView(table, player), "growth-strip");
    chart.setMinHeight(CHART_HEIGHT);
    chart.setPrefSize(0, CHART_HEIGHT);
    chart.view().setFocusTraversable(false);
    chart.addEventFilter(MouseEvent.MOUSE_DRAGGED, this::scrub);
    bar = new PlayerBar(player);
    bar.setChart(chart);
    bar.onExport(this::export);
    graph = TableParts.graph(table, project);
    graph.addTool(maximiser(Area.GRAPH));
    contents = new ContentsPanel(project.services());
    table.onClose(contents::close);
    setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            contents.close();
          }
        });
    table.chosen().addListener((_, _, _) -> contents.close());
    pictures =
        new Switch(
            TableParts.pictures(table, project, player, contents),
            Parts.spacer(),
            maximiser(Area.PICTURE));
    pictures.getStyleClass().add("pictures");
    bar.answerKeys(pictures);
    bar.answerKeys(graph.picture());

    pages.visibleProperty().bind(contents.visibleProperty().not());
    maximised.subscribe(this::arrange);
    contents
        .visibleProperty()
        .addListener(
            (_, _, _) ->
                maximised.get().filter(Area.PICTURE::equals).ifPresent(_ -> arrangePicture()));

    List<Part> all = new ArrayList<>(List.of(new Part("History", () -> history)));
    all.addAll(TableParts.sections(table, project));
    Node snapshot = new SnapshotBar(table, background, this::copyQuery);
    // The other sections are about the table as it is now, whichever snapshot is chosen.
    snapshot
        .visibleProperty()
        .bind(
            history
                .parentProperty()
                .isNotNull()
                .and(
                    Bindings.createBooleanBinding(
                        () -> table.chosen().getValue().isPresent(), table.viewpoint())));
    history.sceneProperty().subscribe(player::pause);

    sections = new Switch(all, snapshot);
    getChildren().addAll(new NoticeBar(table.notice()), Parts.growing(sections));
  }

  public GraphView graph() {
    return graph;
  }

  public OpenTable table() {
    return table;
  }

  public Player player() {
    return player;
  }

  /** The tabs under the slider, which are brought into sight. */
  public Pages pages() {
    contents.close();
    reveal(Area.ROWS);
    return pages;
  }

  /** Brings the picture or the section with that title into sight. */
  public void show(String title) {
    if (pictures.show(title)) {
      reveal(Area.PICTURE);
    } else {
      sections.show(title);
    }
  }

  /** Brings the file map into sight. */
  public FileMapView fileMap() {
    show(TableParts.FILES);
    return (FileMapView) pictures.front();
  }

  /** Brings query planning into sight. */
  public PlanningView planning() {
    show(TableParts.PLANNING);
    return (PlanningView) pictures.front();
  }

  /** The titles of the pictures. */
  public List<String> pictures() {
    return pictures.titles();
  }

  /** Goes on to the next picture, or from the last to the first. */
  public void nextPicture() {
    reveal(Area.PICTURE);
    pictures.next();
  }

  public void copyQuery() {
    Parts.copyToClipboard(table.query());
    project.services().prompts().tell("Copied " + table.query());
  }

  /** Offers to write the picture in front to a file. */
  public void export() {
    ExportPrompt.open(project, player.leader().orElse(chart.view()), table.title());
  }

  /** Lets a part fill the tab, or if it does, gives the others their room back. */
  public void toggle(Area area) {
    reveal(area);
    maximised.set(Optional.of(area).filter(_ -> !maximised.get().equals(Optional.of(area))));
  }

  public ObservableValue<Boolean> fills(Area area) {
    return maximised.isEqualTo(Optional.of(area));
  }

  public void focusSlider() {
    sections.show("History");
    bar.requestFocus();
  }

  @Override
  public void requestFocus() {
    (graph.getScene() == null ? bar : graph).requestFocus();
  }

  private void reveal(Area area) {
    sections.show("History");
    maximised.set(maximised.get().filter(area::equals));
  }

  private void scrub(MouseEvent drag) {
    double way = Math.clamp(drag.getX() / chart.getWidth(), 0, 1);
    player.seek(Playhead.at((int) Math.round(way * (player.steps().get() - 1))));
  }

  private Node maximiser(Area area) {
    Button button = Parts.iconButton("maximize-2", "Maximise or restore", () -> toggle(area));
    button.getStyleClass().add("maximiser");
    maximised.subscribe(
        now ->
            button.setGraphic(
                Icons.of(now.equals(Optional.of(area)) ? "minimize-2" : "maximize-2")));
    return button;
  }

  private void arrange(Optional<Area> alone) {
    history.getChildren().setAll(alone.map(this::only).orElseGet(this::everything));
    if (alone.filter(area -> area != Area.PICTURE).isPresent()) {
      contents.close();
      // A picture that is out of sight gives no captions.
      player.lead(chart.view());
    }
  }

  /** A picture that fills the tab makes room for what was clicked in it, and keeps the focus. */
  private void arrangePicture() {
    arrange(maximised.get());
    player.leader().ifPresent(Node::requestFocus);
  }

  private Node everything() {
    Preferences preferences = project.services().preferences();
    Node upper = overPlayer(new Dock(pictures, graph, Side.LEFT, preferences.history()));
    return new Dock(
        upper, new StackPane(pages, contents), Side.BOTTOM, preferences.snapshotPanel());
  }

  private Node only(Area area) {
    return switch (area) {
      case GRAPH -> overPlayer(graph);
      case PICTURE ->
          contents.isVisible()
              ? new Dock(
                  overPlayer(pictures),
                  new StackPane(contents),
                  Side.BOTTOM,
                  project.services().preferences().snapshotPanel())
              : overPlayer(pictures);
      case ROWS -> new VBox(bar, Parts.growing(pages));
    };
  }

  private Node overPlayer(Node view) {
    StackPane room = Parts.growing(new StackPane(view));
    room.setMinSize(0, 0);
    room.setPrefHeight(0);
    return new VBox(room, bar);
  }
}
