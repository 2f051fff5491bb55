package dev.tarn.app.ide.table;

import dev.tarn.app.ide.layout.Dock;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.preferences.Preferences;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.prompt.NoticeBar;
import dev.tarn.app.ide.table.TableParts.Part;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.app.ide.travel.Pages;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A table: its branch graph and pictures over one slider, and under that what the slider picks. */
public final class TableTab extends VBox {
  /** The parts that can fill the tab. The slider always stays. */
  public enum Pane {
    GRAPH,
    PICTURE,
    ROWS
  }

  private final OpenTable table;
  private final Services services;
  private final ObjectProperty<Optional<Pane>> maximised =
      new SimpleObjectProperty<>(Optional.empty());
  private final StackPane history = new StackPane();
  private final Node graph;
  private final Node pictures;
  private final Node player;
  private final Pages pages;

  public TableTab(OpenTable table, OpenProject project) {
    this.table = table;
    this.services = project.services();
    getStyleClass().add("table-tab");
    getStylesheets().add(Theme.resource(TableTab.class, "table.css"));
    graph = TableParts.graph(table, project);
    pictures =
        new Switch(
            TableParts.pictures(table, project), List.of(Parts.spacer(), maximiser(Pane.PICTURE)));
    player = new VBox();
    pages = new Pages(table, services, maximiser(Pane.ROWS));
    maximised.subscribe(this::arrange);

    List<Part> sections = new ArrayList<>(List.of(new Part("History", () -> history)));
    sections.addAll(TableParts.sections(table, project));
    getChildren()
        .addAll(new NoticeBar(table.notice()), Parts.growing(new Switch(sections, List.of())));
    table.onClose(project.lake().branch().subscribe(table::checkOut)::unsubscribe);
  }

  public OpenTable table() {
    return table;
  }

  public void copyQuery() {
    Parts.copyToClipboard(table.query());
    services.prompts().tell("Copied " + table.query());
  }

  /** Lets a part fill the tab, or if it does, gives the others their room back. */
  public void toggle(Pane pane) {
    maximised.set(Optional.of(pane).filter(_ -> !maximised.get().equals(Optional.of(pane))));
  }

  @Override
  public void requestFocus() {
    graph.requestFocus();
  }

  private Node maximiser(Pane pane) {
    Button button = Parts.iconButton("maximize-2", "Maximise or restore", () -> toggle(pane));
    maximised.subscribe(
        now ->
            button.setGraphic(
                Icons.of(now.equals(Optional.of(pane)) ? "minimize-2" : "maximize-2")));
    return button;
  }

  private void arrange(Optional<Pane> alone) {
    Preferences preferences = services.preferences();
    history
        .getChildren()
        .setAll(
            alone
                .<Node>map(
                    pane ->
                        switch (pane) {
                          case GRAPH -> overPlayer(graph);
                          case PICTURE -> overPlayer(pictures);
                          case ROWS -> new VBox(player, Parts.growing(pages));
                        })
                .orElseGet(
                    () ->
                        new Dock(
                            overPlayer(new Dock(pictures, graph, Side.LEFT, preferences.history())),
                            pages,
                            Side.BOTTOM,
                            preferences.snapshotPanel())));
  }

  private Node overPlayer(Node view) {
    return new VBox(Parts.growing(view), player);
  }
}
