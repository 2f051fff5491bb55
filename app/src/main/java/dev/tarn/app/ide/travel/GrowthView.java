package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.visualizer.chart.GrowthChart;
import dev.tarn.visualizer.player.Appearance;
import dev.tarn.visualizer.player.Player;
import dev.tarn.visualizer.player.SceneView;
import java.util.List;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.layout.StackPane;

/** The chart of a table's rows, bytes and files, in which a click goes to a snapshot. */
public final class GrowthView extends StackPane {
  private final SceneView view;

  private record Drawn(List<SnapshotInfo> line, int compared) {}

  /** One for under a slider, whose mark keeps up with the thumb instead of gliding after it. */
  public GrowthView(OpenTable table, Player player) {
    this(
        table, player, new Appearance(Theme.appearance().dark(), new SimpleBooleanProperty(false)));
  }

  private GrowthView(OpenTable table, Player player, Appearance appearance) {
    view = new SceneView("Rows, bytes and files over time", appearance);
    setMinSize(0, 0);
    getChildren().add(view);
    view.setZoomable(false);
    view.follow(player);
    view.onClick(
        click -> {
          if (click.target() instanceof GrowthChart.Stop(long snapshot)) {
            table.choose(snapshot);
          }
        });
    table
        .viewpoint()
        .map(at -> at.map(GrowthView::drawn).orElse(new Drawn(List.of(), -1)))
        .subscribe(
            drawn ->
                view.showAtOnce(new GrowthChart(drawn.line(), drawn.compared(), table.zone())));
  }

  /** One that gives the player its captions whenever it is in the window. */
  public static GrowthView leading(OpenTable table, Player player) {
    GrowthView chart = new GrowthView(table, player, Theme.appearance());
    chart
        .sceneProperty()
        .subscribe(
            scene -> {
              if (scene != null) {
                player.lead(chart.view);
              }
            });
    return chart;
  }

  public SceneView view() {
    return view;
  }

  private static Drawn drawn(Viewpoint at) {
    return new Drawn(at.line(), at.compared().map(other -> at.indexOf(other.id())).orElse(-1));
  }
}
