package dev.tarn.app.ide.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.prompt.Notice;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.history.Commit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class PipelineRunnerTest extends ProjectFixture {
  private static final TableName ORDERS = TableName.parse("shop.orders");

  @Test
  void aRunSavesFirstAndOffersItsTable() {
    type(LOAD + "# edited\n");

    runner().run(false);

    assertThat(file).hasContent(LOAD + "# edited\n");
    assertThat(project().contents().get().tables()).containsExactly(ORDERS);
    press(runner().notice(), "Open shop.orders");
    assertThat(ids(table())).containsExactly("1", "2");
  }

  @Test
  void aRunThatEndsBehindAnotherTabIsAnnounced() {
    runner().run(false);
    assertThat(services.prompts().message().get()).doesNotContain("Wrote");
    project().tabs().openTable(ORDERS);

    runner().run(true);

    assertThat(services.prompts().message().get()).startsWith("load: Wrote 2 rows to shop.orders");
  }

  @Test
  void theSameRowsAreAppendedTwiceOnlyOnRequest() {
    runner().run(false);
    project().tabs().openTable(ORDERS);
    runner().run(false);
    assertThat(table().history().get().commits()).hasSize(1);
    assertThat(textOf(runner().notice())).containsIgnoringCase("already");

    press(runner().notice(), "Run again anyway");

    assertThat(table().history().get().commits()).hasSize(2);
    assertThat(ids(table())).hasSize(4);
  }

  @Test
  void anInvalidPipelineShowsItsProblems() {
    List<String> shown = new ArrayList<>();
    runner().setGuides(() -> shown.add("problems"), place -> shown.add(place.toString()));
    type(LOAD.replace("from: orders", "from: nowhere"));

    runner().run(false);

    assertThat(shown).containsExactly("problems");
    assertThat(runner().notice().get().orElseThrow().tone()).isEqualTo(Notice.Tone.ERROR);
    type(LOAD);
    assertThat(runner().notice().get()).isEmpty();
  }

  @Test
  void aFailureLeadsToItsNode() {
    List<Place> shown = new ArrayList<>();
    runner().setGuides(() -> {}, shown::add);
    type(
        LOAD.replace("from: orders", "from: checked")
            + """
              checked:
                type: filter
                from: orders
                where: CAST('x' || id AS INTEGER) > 0
            """);

    runner().run(false);

    assertThat(shown).containsExactly(Place.of("checked"));
    assertThat(textOf(runner().notice())).contains("checked", "x1");
    assertThat(project().contents().get().tables()).isEmpty();
  }

  @Test
  void closingDuringARunAsksAndThenCancelsIt() {
    PipelineRunner runner = runner();
    List<String> asked = new ArrayList<>();
    runner
        .running()
        .addListener(
            (_, _, running) -> {
              if (running) {
                project().tabs().close(pipeline());
                asked.add(prompt().title());
                answer("Stop and close");
                assertThat(titles()).containsExactly("load");
              }
            });

    runner.run(false);

    assertThat(asked).containsExactly("“load” is still running");
    assertThat(titles()).isEmpty();
    assertThat(project().workspace().lake().tables()).isEmpty();
  }

  @Test
  void theLastRunsCountsComeBackWhileTheFileIsNoNewer() throws IOException {
    runner().run(false);
    start();
    launcher.open(folder);
    RunState last = pipeline().editor().run().get().orElseThrow();
    assertThat(last.nodes().get("store").rows().values()).containsExactly(2L);

    Files.setLastModifiedTime(file, FileTime.from(last.started().plusSeconds(5)));
    start();
    launcher.open(folder);

    assertThat(pipeline().editor().run().get()).isEmpty();
  }

  @Test
  void aTableTabFollowsOthersCommitsUnlessAnEarlierSnapshotIsPicked() {
    project().tabs().openTable(ORDERS);
    assertThat(table().viewpoint().get()).isEmpty();
    appendElsewhere();
    appendElsewhere();
    assertThat(ids(table())).hasSize(4);

    Commit first = table().history().get().commits().getLast();
    table().choose(first.snapshot().id());
    appendElsewhere();

    assertThat(table().history().get().commits()).hasSize(3);
    assertThat(ids(table())).containsExactly("1", "2");
    assertThat(rows(table()).columns()).extracting(Column::name).containsExactly("id", "amount");
    assertThat(table().query())
        .isEqualTo("SELECT * FROM shop.orders VERSION AS OF " + first.snapshot().id());
  }

  @Test
  void aTableTabCopesWithBranchesNewColumnsAndADrop() {
    appendElsewhere();
    project().tabs().openTable(ORDERS);
    sqlElsewhere(
        "ALTER TABLE shop.orders CREATE BRANCH dev; INSERT INTO shop.orders.branch_dev (id) VALUES"
            + " (9)");
    assertThat(ids(table())).containsExactly("1", "2");
    Commit side = table().history().get().commits().getFirst();
    assertThat(table().history().get().lane(0)).isEqualTo(1);

    sqlElsewhere("ALTER TABLE shop.orders ADD COLUMN note string");
    assertThat(rows(table()).columns())
        .extracting(Column::name)
        .containsExactly("id", "amount", "note");
    table().choose(side.snapshot().id());
    assertThat(ids(table())).containsExactly("1", "2", "9");

    sqlElsewhere("DROP TABLE shop.orders");
    assertThat(table().absence().get()).isEqualTo("The lake has no table shop.orders now.");
    assertThat(table().history().get().commits()).isEmpty();
    appendElsewhere();
    assertThat(ids(table())).containsExactly("1", "2");
  }

  private void sqlElsewhere(String statements) {
    try (Workspace other = Workspace.open(Project.open(folder), services.nodeTypes())) {
      other.sql(statements, (result, _) -> result.discard(), new Cancellation());
    }
    project().refresh();
  }

  private void appendElsewhere() {
    try (Workspace other = Workspace.open(Project.open(folder), services.nodeTypes())) {
      other.run(
          new RunRequest("load", PipelineDocument.parse(LOAD), Map.of(), true),
          _ -> {},
          new Cancellation());
    }
    project().refresh();
  }

  private PipelineRunner runner() {
    return pipeline().runner();
  }

  private OpenTable table() {
    return project().tabs().tables().getFirst();
  }

  private static List<String> ids(OpenTable table) {
    return rows(table).values().stream().map(List::getFirst).toList();
  }

  private static Rows rows(OpenTable table) {
    Viewpoint at = table.viewpoint().get().orElseThrow();
    return table
        .workspace()
        .travel(at.lake(), table.name())
        .rows(at.version(), RowRequest.first(10), false, new Cancellation());
  }
}
