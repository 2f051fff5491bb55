package dev.tarn.app.ide.table;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.Origins;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import org.jspecify.annotations.Nullable;

/** One snapshot in the history: its piece of the graph, its caption and its refs. */
final class CommitCell extends ListCell<Commit> {
  static final double HEIGHT = 54;

  private static final double LANE_WIDTH = 20;
  private static final int MOST_LANES = 6;
  private static final int LANE_COLOURS = 4;
  private static final int MOST_REFS = 2;

  private final OpenTable table;

  CommitCell(OpenTable table) {
    this.table = table;
    setPrefWidth(0);
  }

  @Override
  protected void updateItem(@Nullable Commit commit, boolean empty) {
    super.updateItem(commit, empty);
    if (empty || commit == null) {
      setGraphic(null);
      return;
    }
    String origin = Origins.time(commit.snapshot().committedAt(), table.zone());
    HBox title = Parts.styled(new HBox(Parts.label(commit.caption()), Parts.spacer()), "inline");
    commit.refs().stream()
        .limit(MOST_REFS)
        .forEach(
            ref -> title.getChildren().add(badge(ref, table.history().get().lane(getIndex()))));
    if (commit.refs().size() > MOST_REFS) {
      title
          .getChildren()
          .add(
              Parts.rigid(Parts.label("+" + (commit.refs().size() - MOST_REFS), "ref", "ref-tag")));
    }
    VBox words =
        Parts.growing(
            Parts.styled(new VBox(title, Parts.label(origin, "muted", "fine")), "commit-words"));
    words.setMinWidth(0);
    setAccessibleText(commit.caption() + ", " + origin);
    setGraphic(new HBox(graph(), words));
  }

  private static Node badge(TableInfo.Ref ref, int lane) {
    Label badge = Parts.label(ref.name(), "ref", ref.isBranch() ? colour(lane) : "ref-tag");
    badge.setGraphic(Icons.of(ref.isBranch() ? "git-branch" : "tag"));
    return Parts.rigid(badge);
  }

  private Node graph() {
    Pane graph = Parts.rigid(new Pane());
    graph.setPrefSize(x(table.history().get().lanes() - 1) + LANE_WIDTH, HEIGHT);
    double dot = x(table.history().get().lane(getIndex()));
    double middle = HEIGHT / 2;
    List<Node> shapes = graph.getChildren();
    shapes.add(
        Parts.styled(
            new Circle(dot, middle, 5.5),
            "commit-dot",
            colour(table.history().get().lane(getIndex()))));
    return graph;
  }

  private static double x(int lane) {
    return LANE_WIDTH * (Math.min(lane, MOST_LANES - 1) + 0.5);
  }

  private static String colour(int lane) {
    return "lane-" + (lane == 0 ? 0 : 1 + (lane - 1) % (LANE_COLOURS - 1));
  }
}
