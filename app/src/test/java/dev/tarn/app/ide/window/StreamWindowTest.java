package dev.tarn.app.ide.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.input.KeyCode;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.Test;

final class StreamWindowTest extends IdeFixture {
  private static final String SCORES =
      """
      {"_at": "2026-03-01 10:05:00", "ts": "2026-03-01 10:00:30", "team": "red", "score": 5}
      {"_at": "2026-03-01 10:05:00", "_watermark": "2026-03-01 10:02:00"}
      {"_at": "2026-03-01 10:06:00", "ts": "2026-03-01 10:03:30", "team": "red", "score": 7}
      {"_at": "2026-03-01 10:07:00", "ts": "2026-03-01 10:04:30", "team": "red", "score": 30}
      """;

  @Test
  void aScriptIsSteppedThroughWithItsRowsAndFiguresInSight() throws IOException {
    open(
        """
        scores: {type: replay, path: data/scores.jsonl, event-time: ts}
        totals: {type: aggregate, from: scores, by: team, compute: {total: sum(score)}}
        save: {type: write-table, from: totals, table: game.totals, mode: overwrite}
        """);
    seeIn("#edge-legend", "append-only", "changing");
    clickOn("#checkpoint-every").push(KeyCode.SHORTCUT, KeyCode.A).write("step");
    push(KeyCode.ENTER).clickOn("#node-totals").clickOn("#stream-step");
    seeIn("#node-scores .watermark", "10:02:00");
    seeIn("#live-rows", "red", "5");

    push(KeyCode.F7);
    seeIn("#live-rows .row-number:removed", "-");
    clickOn("#live-as-table");
    see("1 row now");
    seeIn("#live-rows", "12");

    clickOn("#stream-pause");
    see("Open game.totals", "Start");
    assertThat(query("SELECT total FROM game.totals")).containsExactly("42");
    assertThat(home.resolve("game/pipelines/game.yaml")).content().contains("checkpoint: step\n");
  }

  @Test
  void aResetDoublesNothingAndClosingStopsWithACheckpoint() throws IOException {
    open(
        """
        orders: {type: generate, rows: 20, rate: 1000000}
        save: {type: write-table, from: orders, table: shop.orders}
        """);
    search("catch the stream up");
    see("Open shop.orders");
    clickOn("#stream-reset");
    see("Start “game” over?");
    clickOn("Empty and start over");
    await(
        "the rows to be deleted and written again",
        () -> query("FROM shop.orders.snapshots").size() == 3);
    see("Open shop.orders");
    assertThat(query("SELECT count(*) FROM shop.orders")).containsExactly("20");

    Path file = home.resolve("game/pipelines/game.yaml");
    Files.writeString(
        file,
        Files.readString(file)
                .replace("rows: 20, rate: 1000000", "rate: 50")
                .replace("shop.orders", "shop.more")
            + "checkpoint: 1h\n");
    see("append shop.more");
    clickOn("#stream-reset").clickOn("Empty and start over").clickOn("#node-orders");
    await("rows", () -> texts("#live-rows .row-number").contains("2"));
    onUi(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
    clickOn("Stop and close");
    await("the window to close", () -> !stage.isShowing());
    assertThat(query("SELECT count(*) >= 2 FROM shop.more")).containsExactly("true");
  }

  private void open(String nodes) throws IOException {
    Path folder = Project.create(home.resolve("game")).folder();
    Files.writeString(folder.resolve("data/scores.jsonl"), SCORES);
    Files.writeString(folder.resolve("pipelines/game.yaml"), "tarn: 1\nnodes:\n" + nodes.indent(2));
    onUi(() -> window.open(folder));
    see("No problems", "Start");
  }

  private List<String> query(String sql) {
    List<String> values = new ArrayList<>();
    try (Workspace workspace =
        Workspace.open(Project.open(home.resolve("game")), NodeTypes.installed())) {
      workspace.sql(
          sql,
          (result, _) ->
              result
                  .first(RowRequest.first(100))
                  .values()
                  .forEach(row -> values.add(String.valueOf(row.getFirst()))),
          new Cancellation());
    }
    return values;
  }
}
