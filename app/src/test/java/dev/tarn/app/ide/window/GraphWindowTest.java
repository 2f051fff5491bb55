package dev.tarn.app.ide.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.player.SceneView;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class GraphWindowTest extends IdeFixture {
  private static final String GRAPH = ".graph-view";

  /** Another program's, of which the IDE knows only through the lake. */
  private Workspace other;

  private OpenProject project;

  @BeforeEach
  void open() {
    other = Workspace.open(Project.create(home.resolve("shop")), NodeTypes.installed());
    sql("CREATE TABLE shop.t AS SELECT 1 AS id; INSERT INTO shop.t VALUES (2), (3)");
    onUi(() -> window.open(other.project().folder()));
    await("the project", () -> window.launcher().current().get().isPresent());
    project = ask(() -> window.launcher().current().get().orElseThrow());
    await("its tabs", () -> !project.tabs().restoring().get());
  }

  @AfterEach
  void closeOther() {
    other.close();
  }

  @Test
  void branchesAndRollsBackFromTheGraphAndUndoesThat() {
    onUi(() -> project.tabs().openTable(TableName.parse("shop.t")));
    rightClickOn(place("Appended 1 row")).clickOn("Branch here…");
    seeIn(GRAPH, "Creates the branch branch_1 of shop.t.");
    write("before").push(KeyCode.ENTER);
    seeIn(GRAPH, "Created the branch before.");
    assertThat(sql("FROM shop.t.branch_before")).containsExactly("1");

    place("before");
    clickOn(place("Appended 1 row")).push(KeyCode.U);
    seeIn(GRAPH, "Takes main back by 1 commit.");
    place("would leave main");
    assertThat(sql("SELECT count(*) FROM shop.t")).containsExactly("3");
    clickOn(".confirm-bar .accent");
    place("rolled back");
    assertThat(sql("FROM shop.t")).containsExactly("1");

    seeIn(GRAPH, "Rolled main back.");
    push(KeyCode.SHORTCUT, KeyCode.Z);
    seeIn(GRAPH, "Undone.");
    assertThat(sql("SELECT count(*) FROM shop.t")).containsExactly("3");
  }

  @Test
  void theLakesGraphFollowsAnotherProgramAndLeadsToItsTables() {
    push(KeyCode.SHORTCUT, KeyCode.G);
    place("Appended 2 rows");
    sql("BEGIN; INSERT INTO shop.t VALUES (4); CREATE TABLE shop.u AS FROM range(4); COMMIT");
    place("Appended 5 rows to 2 tables");

    push(KeyCode.SHORTCUT, KeyCode.F).write("shop.t");
    seeIn(GRAPH, "1 of 3");
    push(KeyCode.ESCAPE).push(KeyCode.DOWN);
    search("roll back to here");
    place("would leave main in part");
    push(KeyCode.ESCAPE);
    await("the bar to go", () -> texts(".confirm-bar").isEmpty());

    push(KeyCode.SHIFT, KeyCode.DOWN);
    seeIn(GRAPH, "Open it to see the rows that differ");
    clickOn(".lake-details .hyperlink");
    await("the table's graph", () -> lookup(".table-tab").tryQuery().isPresent());
    place("compared");
  }

  private List<String> sql(String script) {
    List<String> values = new ArrayList<>();
    other.sql(script, (result, _) -> result.forEachText(values::addAll), new Cancellation());
    return values;
  }

  private Optional<SceneView> picture() {
    return lookup(".table-tab " + GRAPH + " .scene-view")
        .<SceneView>tryQuery()
        .or(() -> lookup(GRAPH + " .scene-view").tryQuery())
        .filter(SceneView::isAtRest);
  }

  /** Waits for words in the graph, and returns where on the screen they are. */
  private Point2D place(String words) {
    List<Point2D> found = new ArrayList<>();
    await(
        words,
        () -> {
          for (SceneView view : picture().stream().toList()) {
            for (Shape shape : view.frame().getValue().shapes()) {
              if (shape.words().equals(words)) {
                Point centre = view.toView(shape.bounds().centre());
                found.add(view.localToScreen(centre.x(), centre.y()));
              }
            }
          }
          return !found.isEmpty();
        });
    return found.getFirst();
  }
}
