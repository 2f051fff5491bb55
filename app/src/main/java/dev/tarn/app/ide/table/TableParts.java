package dev.tarn.app.ide.table;

import dev.tarn.app.ide.audit.AuditsView;
import dev.tarn.app.ide.contents.ContentsPanel;
import dev.tarn.app.ide.details.HealthPage;
import dev.tarn.app.ide.details.PartitionsPage;
import dev.tarn.app.ide.details.PropertiesPage;
import dev.tarn.app.ide.details.RefsPage;
import dev.tarn.app.ide.details.SchemaPage;
import dev.tarn.app.ide.details.TopicPage;
import dev.tarn.app.ide.files.FileMapView;
import dev.tarn.app.ide.files.PlanningView;
import dev.tarn.app.ide.graph.GraphView;
import dev.tarn.app.ide.metadata.MetadataView;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.travel.GrowthView;
import dev.tarn.engine.table.TopicMarks;
import dev.tarn.visualizer.player.Player;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** Says which views a table's tab is made of. */
final class TableParts {
  static final String FILES = "Files";
  static final String PLANNING = "Planning";

  /** A view that is made when it is first shown. */
  record Part(String title, Supplier<Node> view, ObservableValue<Boolean> isOffered) {
    Part(String title, Supplier<Node> view) {
      this(title, view, new SimpleBooleanProperty(true));
    }
  }

  private TableParts() {}

  /** The branch graph, at the left. */
  static GraphView graph(OpenTable table, OpenProject project) {
    return GraphView.of(table, project);
  }

  /**
   * The pictures at the right, of which one is shown at a time. They show what is clicked in {@code
   * contents}.
   */
  static List<Part> pictures(
      OpenTable table, OpenProject project, Player player, ContentsPanel contents) {
    return List.of(
        new Part("Metadata", () -> new MetadataView(table, player, contents)),
        new Part(FILES, () -> new FileMapView(table, player, contents)),
        new Part(PLANNING, () -> new PlanningView(table, project.services(), player, contents)),
        new Part("Growth", () -> GrowthView.leading(table, player)));
  }

  /** The views that take the whole tab in place of the history. */
  static List<Part> sections(OpenTable table, OpenProject project) {
    return List.of(
        new Part(
            "Topic",
            () -> new TopicPage(table, project),
            table.info().map(info -> info.flatMap(TopicMarks::of).isPresent())),
        new Part("Health", () -> new HealthPage(table, project)),
        new Part("Schema", () -> new SchemaPage(table, project)),
        new Part("Partitions", () -> new PartitionsPage(table, project)),
        new Part("Properties", () -> new PropertiesPage(table, project)),
        new Part("Refs", () -> new RefsPage(table, project)),
        new Part("Audits", () -> AuditsView.of(table, project)));
  }
}
