package dev.tarn.app.ide.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.graph.Proposer.Stage;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.testing.LakeProject;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.trace.RunState;
import dev.tarn.visualizer.graph.Ghost;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import dev.tarn.visualizer.history.Standing;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class GraphModelTest extends LakeProject {
  private static final String AUDITED =
      """
      tarn: 1
      nodes:
        rows: {type: sql, query: "SELECT %s AS id"}
        stage: {type: write-table, from: rows, table: a.t}
        checks: {type: audit, from: stage, rules: [{expect: id >= 0}]}
        live: {type: publish, from: checks}
      """;

  private GraphModel graph;

  @Test
  void aRollBackIsOnlyAGhostUntilItIsConfirmedAndCanBeUndone() {
    openTable("CREATE TABLE a.t AS SELECT 1 AS id; INSERT INTO a.t VALUES (2), (3)");
    act("Appended 1 row", "Roll main back to here…");

    assertThat(promise()).isEqualTo("Takes main back by 1 commit.");
    assertThat(ghost().leaving().stream()).containsExactly(0);
    assertThat(ids("a.t")).isEqualTo("[1, 2, 3]");

    assertThat(agree()).isEqualTo("Rolled main back.");
    assertThat(ids("a.t")).isEqualTo("[1]");
    assertThat(graph.proposer().ghost().getValue()).isEmpty();
    assertThat(commit("Appended 2 rows").standing()).isEqualTo(Standing.ROLLED_BACK);

    graph.proposer().undo();
    assertThat(ids("a.t")).isEqualTo("[1, 2, 3]");
    assertThat(graph.proposer().canUndo().getValue()).isFalse();
  }

  @Test
  void aGhostFollowsOthersCommitsAndAnUndoNeverDiscardsThem() {
    openTable("CREATE TABLE a.t AS SELECT 1 AS id; INSERT INTO a.t VALUES (2), (3)");
    act("Appended 1 row", "Roll main back to here…");
    sql("INSERT INTO a.t VALUES (4)");
    assertThat(promise()).isEqualTo("Takes main back by 2 commits.");

    agree();
    sql("INSERT INTO a.t VALUES (5)");
    graph.proposer().undo();
    assertThat(notice()).contains("Cannot undo", "main has moved");
    assertThat(ids("a.t")).isEqualTo("[1, 5]");
  }

  @Test
  void aNewNameMustBeFitAndFree() {
    openTable("CREATE TABLE a.t AS SELECT 1 AS id; INSERT INTO a.t VALUES (2), (3)");
    act("Appended 1 row", "Tag this commit…");
    for (String bad : List.of("main", " ", "a b", "123")) {
      graph.proposer().name().set(bad);
      graph.proposer().confirm();
      assertThat(graph.proposer().stage().getValue()).as(bad).isInstanceOf(Stage.Refused.class);
    }
    graph.proposer().name().set("v1");

    assertThat(agree()).isEqualTo("Created the tag v1.");
    assertThat(ids("a.t.tag_v1")).isEqualTo("[1]");
    assertThat(ids("a.t")).isEqualTo("[1, 2, 3]");
  }

  @Test
  void branchesArePickedFromFastForwardedCheckedOutAndDeleted() {
    openTable(
        """
        CREATE TABLE a.t AS SELECT 1 AS id;
        ALTER TABLE a.t CREATE BRANCH x; ALTER TABLE a.t CREATE BRANCH y;
        INSERT INTO a.t.branch_x VALUES (2), (3);
        INSERT INTO a.t.branch_y VALUES (4), (5), (6)\
        """);
    act("Appended 2 rows", "Fast-forward main to x…");
    assertThat(ghost().joining().cardinality()).isEqualTo(1);
    agree();
    assertThat(titles("Appended 3 rows")).noneMatch(title -> title.startsWith("Fast"));
    act("Appended 3 rows", "Cherry-pick onto main…");
    assertThat(ghost().made()).isEqualTo(1);
    agree();
    assertThat(ids("a.t")).isEqualTo("[1, 2, 3, 4, 5, 6]");

    act("Appended 3 rows", "Delete the branch y…");
    agree();
    assertThat(commit("Appended 3 rows").standing()).isEqualTo(Standing.COPIED);
    graph.proposer().undo();
    act("Appended 3 rows", "Check out y");
    assertThat(project.lake().branch().get()).isEqualTo("y");
  }

  @Test
  void aMergeThatConflictsNamesItsRowsAndOffersEitherSide() {
    openTable(
        """
        CREATE TABLE a.t AS FROM (VALUES (1, 'old'), (2, 'old')) AS v(id, v);
        ALTER TABLE a.t SET TBLPROPERTIES ('tarn.key' = 'id');
        ALTER TABLE a.t CREATE BRANCH x;
        UPDATE a.t.branch_x SET v = 'theirs';
        UPDATE a.t SET v = 'ours' WHERE id = 1\
        """);
    act("Updated 2 rows", "Merge x into main…");

    Stage.Refused refusal = (Stage.Refused) graph.proposer().stage().getValue();
    assertThat(refusal.reason()).contains("Cannot merge x into main");
    assertThat(refusal.ways())
        .extracting(Choice::label)
        .containsExactly("Show the rows", "Prefer main", "Prefer x");
    refusal.ways().getFirst().action().run();
    assertThat(services.prompts().current().get().orElseThrow().message()).contains("id = 1");
    refusal.ways().get(1).action().run();
    agree();
    assertThat(sql("FROM a.t ORDER BY id")).containsExactly("1|ours", "2|theirs");
  }

  @Test
  void aFailedAuditIsMarkedAndPublishedOnceItIsMended() {
    run(1);
    openTable("INSERT INTO a.t VALUES (7), (8)");
    String staging = run(-2).audit().orElseThrow().branch();
    assertThat(commit("Published: appended 1 row").standing()).isEqualTo(Standing.MAIN);
    assertThat(commit("Staged").standing()).isEqualTo(Standing.FAILED);

    act("Published", "Roll main back to here…");
    agree();
    assertThat(commit("Appended 2 rows").standing()).isEqualTo(Standing.ROLLED_BACK);
    graph.proposer().undo();

    act("Staged", "Publish " + staging + "…");
    assertThat(ghost().joining().cardinality()).isEqualTo(1);
    agree();
    assertThat(ids("a.t")).isEqualTo("[1, 7, 8]");

    sql(
        "UPDATE a.t.branch_%s SET id = 2 WHERE id < 0; INSERT INTO a.t VALUES (9)"
            .formatted(staging));
    act("Updated 1 row", "Publish " + staging + "…");
    assertThat(ghost().made()).isEqualTo(1);
    assertThat(agree()).contains("Published a.t to main");
    assertThat(ids("a.t")).isEqualTo("[1, 2, 7, 8, 9]");
    assertThat(history().commits().getFirst().caption()).startsWith("Published: ");
  }

  @Test
  void aDiscardedRunStaysOnNoBranch() {
    run(1);
    String staging = run(-2).audit().orElseThrow().branch();
    openTable("SELECT 1");
    act("Staged", "Discard " + staging + "…");
    assertThat(promise()).endsWith("This cannot be undone.");
    agree();

    assertThat(commit("Staged").standing()).isEqualTo(Standing.DISCARDED);
  }

  @Test
  void aCommitLeadsToItsRunAndItsPipelineAsItWas() {
    RunState first = run(1);
    run(2);
    openTable("SELECT 1");
    graph.subject().choose(history().commits().getLast().id());
    graph.perform(GraphAction.RUN);

    assertThat(project.tabs().active().get()).contains(new OpenRun("load", first.run()));
    RunRecord record = RunRecord.read(project.workspace(), "load", first.run());
    assertThat(record.text()).contains(AUDITED.formatted(1));
    assertThat(record.state().map(RunState::run)).contains(first.run());
    assertThat(record.written()).hasSize(1);
  }

  @Test
  void theLakeIsBranchedAndRolledBackAcrossItsTables() {
    sql(
        """
        BEGIN; CREATE TABLE a.t AS SELECT 1 AS id; CREATE TABLE a.u AS SELECT 1 AS id; COMMIT;
        BEGIN; INSERT INTO a.t VALUES (2); INSERT INTO a.u VALUES (2), (3); COMMIT;
        CREATE TABLE a.young AS SELECT 1 AS id\
        """);
    OpenLakeGraph.open(project);
    graph = new GraphModel((OpenLakeGraph) project.tabs().active().get().orElseThrow(), project);
    act("Appended 2 rows to 2 tables", "Branch here…");
    agree();
    assertThat(sqlOn("branch_1", "SELECT count(*) FROM a.u")).containsExactly("1");

    act("Appended 2 rows to 2 tables", "Roll main back to here…");
    assertThat(promise()).contains("in a.t and a.u.", "a.young would stay");
    agree();
    assertThat(List.of(ids("a.t"), ids("a.u"), ids("a.young"))).containsOnly("[1]");

    act("Appended 3 rows to 2 tables", "Cherry-pick onto main…");
    agree();
    assertThat(List.of(ids("a.t"), ids("a.u"))).containsExactly("[1, 2]", "[1, 2, 3]");
    graph.proposer().undo();
    graph.proposer().undo();
    assertThat(ids("a.u")).isEqualTo("[1, 2, 3]");
  }

  @Test
  void theGraphIsExportedAsItIsLookedAt() {
    openTable("CREATE TABLE a.t AS SELECT 1 AS id; INSERT INTO a.t VALUES (2), (3)");
    graph.step(1);
    graph.export();
    confirm("Format", "SVG");

    assertThat(folder.resolve("pictures/a.t-graph.svg"))
        .content(UTF_8)
        .contains("<title>Appended 1 row, on main", ">main then<");
  }

  @Test
  void aSearchGoesFromMatchToMatch() {
    openTable(
        "CREATE TABLE a.t AS FROM range(3); DELETE FROM a.t WHERE range = 1; INSERT INTO a.t VALUES"
            + " (5)");
    graph.finder().query().set("append");
    assertThat(graph.finder().tally().getValue()).isEqualTo("1 of 2");
    graph.finder().step(true);
    assertThat(graph.chosen().map(Commit::caption)).contains("Appended 3 rows");
    graph.finder().step(true);
    assertThat(graph.chosen().map(Commit::caption)).contains("Appended 1 row");
  }

  private void openTable(String script) {
    sql(script);
    project.tabs().openTable(TableName.parse("a.t"));
    graph =
        new GraphModel(
            new TableSubject((OpenTable) project.tabs().active().get().orElseThrow()), project);
  }

  private RunState run(int id) {
    PipelineDocument document = PipelineDocument.parse(AUDITED.formatted(id));
    RunState state =
        project
            .workspace()
            .run(new RunRequest("load", document, Map.of(), true), _ -> {}, new Cancellation());
    project.refresh();
    return state;
  }

  private History history() {
    return graph.subject().history().getValue();
  }

  private Commit commit(String caption) {
    return history().commits().stream()
        .filter(commit -> commit.caption().startsWith(caption))
        .findFirst()
        .orElseThrow(
            () -> new AssertionError(history().commits().stream().map(Commit::caption).toList()));
  }

  private List<String> titles(String caption) {
    return graph.offers().at(commit(caption)).stream().map(Offers.Offer::title).toList();
  }

  private void act(String caption, String title) {
    assertThat(titles(caption)).contains(title);
    graph.offers().at(commit(caption)).get(titles(caption).indexOf(title)).action().run();
  }

  private String promise() {
    assertThat(graph.proposer().stage().getValue()).isInstanceOf(Stage.Ready.class);
    return ((Stage.Ready) graph.proposer().stage().getValue()).sentence();
  }

  private Ghost ghost() {
    promise();
    return graph.proposer().ghost().getValue().orElseThrow();
  }

  private String agree() {
    promise();
    graph.proposer().confirm();
    return notice();
  }

  private String notice() {
    return graph.proposer().notice().getValue().orElseThrow().text();
  }

  private String ids(String table) {
    return sql("SELECT id FROM " + table + " ORDER BY id").toString();
  }
}
