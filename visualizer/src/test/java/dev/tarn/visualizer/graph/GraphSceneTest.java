package dev.tarn.visualizer.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import dev.tarn.visualizer.history.Search;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Form;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Viewport;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class GraphSceneTest {
  private static final Viewport ROOM = Viewport.of(1000, 2000);
  private static final TableName ORDERS = TableName.parse("shop.orders");
  private static Workspace workspace;

  /** Each commit of shop.orders has a caption of its own, by which the tests find it. */
  @BeforeAll
  static void writeTables(@TempDir Path folder) {
    workspace = Workspace.open(Project.create(folder), NodeTypes.installed());
    sql(
        """
        BEGIN;
        CREATE TABLE shop.orders AS SELECT range AS id, 0 AS n FROM range(10);
        CREATE TABLE shop.items AS SELECT 1 AS id;
        COMMIT;
        ALTER TABLE shop.orders CREATE TAG v1;
        ALTER TABLE shop.orders CREATE BRANCH fix;
        ALTER TABLE shop.orders CREATE BRANCH extra;
        UPDATE shop.orders.branch_fix SET n = 1 WHERE id < 2;
        INSERT INTO shop.orders.branch_extra SELECT 20 + range, 0 FROM range(3);
        INSERT INTO shop.orders.branch_extra SELECT 30 + range, 0 FROM range(4);
        BEGIN;
        DELETE FROM shop.orders WHERE id = 9;
        INSERT INTO shop.items VALUES (2), (3);
        COMMIT;
        CALL merge_branch('fix')\
        """);
    sql("CALL cherrypick_snapshot('shop.orders', %s)".formatted(id("Appended 3 rows")));
    sql("INSERT INTO shop.orders SELECT 40 + range, 0 FROM range(5)");
    sql("CALL rollback_to_snapshot('shop.orders', %s)".formatted(id("Cherry-picked")));
  }

  @AfterAll
  static void close() {
    workspace.close();
  }

  @Test
  void eachCommitSaysWhatItDidOnTheLaneOfItsBranch() {
    Frame frame = frame(sight(orders()));

    assertThat(words(frame, "caption:"))
        .containsExactly(
            "Appended 5 rows",
            "Cherry-picked: appended 3 rows",
            "Merged fix: inserted 2 rows, deleted 2",
            "Deleted 1 row",
            "Appended 4 rows",
            "Appended 3 rows",
            "Updated 2 rows",
            "Appended 10 rows");
    assertThat(List.of("Cherry-picked", "Merged", "Deleted", "Appended 10"))
        .allSatisfy(
            caption -> {
              assertThat(of(frame, "dot:", caption).look().tone()).isEqualTo(Tone.SELECTED);
              assertThat(dot(frame, caption).x()).isEqualTo(dot(frame, "Merged").x());
            });
    assertThat(List.of("Merged", "Updated", "Appended 4"))
        .extracting(caption -> of(frame, "dot:", caption).look().tone())
        .doesNotHaveDuplicates();
    assertThat(shape(frame, "ref:fix").look().tone())
        .isEqualTo(of(frame, "dot:", "Updated").look().tone());
    assertThat(rowOf(frame, "ref:main")).isEqualTo(id("Cherry-picked"));
    assertThat(shape(frame, "ref:main").look().fill()).isEqualTo(Fill.SOLID);
    assertThat(rowOf(frame, "ref:v1")).isEqualTo(id("Appended 10"));
  }

  @Test
  void mergesAndCherryPicksAreDrawnFromTheirSources() {
    Frame frame = frame(sight(orders()));

    Shape merge = of(frame, "source:", "Merged");
    Shape pick = of(frame, "source:", "Cherry-picked");
    assertThat(ends(merge)).containsExactly(dot(frame, "Updated"), dot(frame, "Merged"));
    assertThat(ends(pick)).containsExactly(dot(frame, "Appended 3"), dot(frame, "Cherry-picked"));
    assertThat(List.of(merge.look().dashed(), pick.look().dashed())).containsExactly(false, true);
  }

  @Test
  void whatWasRolledBackIsGreyAndSaysSo() {
    Frame frame = frame(sight(orders()));

    assertThat(of(frame, "note:", "Appended 5").words()).isEqualTo("rolled back");
    assertThat(of(frame, "dot:", "Appended 5").look().tone()).isEqualTo(Tone.MUTED);
    assertThat(of(frame, "line:", "Appended 5").look().dashed()).isTrue();
  }

  @Test
  void atAnEarlierCommitWhatCameLaterFadesAndBranchesStandWhereTheyDid() {
    Frame frame = frame(sight(orders()).at(id("Appended 3")));

    assertThat(of(frame, "dot:", "Appended 4").look().opacity()).isLessThan(0.5);
    assertThat(of(frame, "dot:", "Updated").look().opacity()).isEqualTo(1);
    assertThat(words(frame, "then:")).containsExactly("extra then", "main then");
    assertThat(rowOf(frame, "then:extra")).isEqualTo(id("Appended 3"));
    assertThat(rowOf(frame, "then:main")).isEqualTo(id("Appended 10"));
    assertThat(frame.caption()).startsWith("Appended 3 rows, on extra at ");
    assertThat(words(frame(sight(orders()).at(id("Cherry-picked"))), "then:")).isEmpty();
  }

  @Test
  void theGhostOfARollBackMovesTheLabelAndMarksWhatMainWouldLose() {
    Frame frame =
        ghost(new RefOperation.OnTable(ORDERS, "main", new RefChange.RollBack(id("Deleted"))));

    assertThat(rowOf(frame, "ref:main")).isEqualTo(id("Deleted"));
    assertThat(shape(frame, "ref:main").look().dashed()).isTrue();
    assertThat(rowOf(frame, "was:main")).isEqualTo(id("Cherry-picked"));
    assertThat(frame.shape("way:main")).isPresent();
    assertThat(words(frame, "fate:")).containsExactly("would leave main", "would leave main");
  }

  @Test
  void theGhostOfAMergeIsANewCommitFromItsSource() {
    Frame frame = ghost(new RefOperation.Merge("extra", "main"));

    assertThat(words(frame, "caption:").getFirst()).isEqualTo("Merged extra: appended 4 rows");
    assertThat(words(frame, "note:").getFirst()).isEqualTo("would be a new commit on main");
    long made = rowOf(frame, "ref:main");
    assertThat(orders().row(made)).isEmpty();
    assertThat(ends(shape(frame, "source:" + made))).startsWith(dot(frame, "Appended 4"));
    assertThat(ends(shape(frame, "line:" + made))).startsWith(dot(frame, "Cherry-picked"));
  }

  @Test
  void theGhostOfADeletionStrikesTheLabelOut() {
    Frame frame = ghost(new RefOperation.OnTable(ORDERS, "main", new RefChange.Drop("extra")));

    assertThat(shape(frame, "ref:extra").look().tone()).isEqualTo(Tone.REMOVED);
    assertThat(frame.shape("struck:extra")).isPresent();
    assertThat(of(frame, "fate:", "Appended 4").words()).isEqualTo("would be on no branch");
  }

  @Test
  void inTheLakeATransactionIsOneCommitAcrossItsTables() {
    History lake =
        History.ofLake(
            List.of(history("shop.items").tables().getFirst(), orders().tables().getFirst()),
            List.of());
    Frame frame = frame(sight(lake));

    assertThat(words(frame, "caption:"))
        .hasSize(8)
        .contains(
            "Appended 2 rows (items); deleted 1 row (orders)", "Appended 11 rows to 2 tables");
    assertThat(frame.shapes()).filteredOn(shape -> shape.id().startsWith("span:")).hasSize(2);
    assertThat(words(frame, "table:")).filteredOn("items"::equals).hasSize(2);
    assertThat(words(frame, "ref:main")).containsExactly("main");
    assertThat(lake.tablesAt(lake.head("fix").orElseThrow()))
        .containsEntry(ORDERS, id("Updated"))
        .containsEntry(
            TableName.parse("shop.items"), history("shop.items").commits().getLast().id());
  }

  @Test
  void aSearchNeedsEveryWordAndTakesTheStartOfAnId() {
    assertThat(found("APPENDED extra")).containsExactly(id("Appended 4"), id("Appended 3"));
    assertThat(found("rolled")).containsExactly(id("Appended 5"));
    assertThat(found(Long.toString(id("Deleted")).substring(0, 9))).containsExactly(id("Deleted"));
    assertThat(found(".* (")).isEmpty();
  }

  @Test
  void anEmptyTableAndAnExpiredParentAreExplained() {
    sql("CREATE TABLE other.t (id int)");
    assertThat(String.join(" ", frame(sight(history("other.t"))).words()))
        .startsWith("This table has no commits yet. Run a pipeline");

    sql(
        """
        INSERT INTO other.t VALUES (1); INSERT INTO other.t VALUES (2), (3);
        CALL expire_snapshots('other.t', older_than => TIMESTAMP '2999-01-01 00:00:00')\
        """);
    Frame frame = frame(sight(history("other.t")));
    assertThat(words(frame, "caption:"))
        .containsExactly("Appended 2 rows", "Earlier history has expired");
    assertThat(words(frame, "note:").getFirst()).isEqualTo("parent expired");
  }

  @Test
  void aStoryPlaysEveryCommitInTurn() {
    GraphStory story = new GraphStory(sight(orders()));

    assertThat(story.steps()).isEqualTo(8);
    assertThat(story.frame(Playhead.at(0), ROOM).caption())
        .startsWith("Appended 10 rows, on main at ");
    assertThat(story.frame(Playhead.at(7), ROOM).caption())
        .startsWith("Appended 5 rows, at ")
        .endsWith(" (rolled back).");
  }

  private static void sql(String script) {
    workspace.sql(script, (result, _) -> result.discard(), new Cancellation());
  }

  private static History history(String table) {
    return History.of(
        workspace.lake().view().describe(TableName.parse(table)).orElseThrow(), List.of());
  }

  private static History orders() {
    return history("shop.orders");
  }

  private static long id(String caption) {
    return orders().commits().stream()
        .filter(commit -> commit.caption().startsWith(caption))
        .mapToLong(Commit::id)
        .findFirst()
        .orElseThrow();
  }

  private static List<Long> found(String query) {
    History history = orders();
    return Search.rows(history, query, ZoneOffset.UTC).stream()
        .mapToObj(row -> history.commits().get(row).id())
        .toList();
  }

  private static Sight sight(History history) {
    return Sight.of(history, ZoneOffset.UTC);
  }

  private static Frame frame(Sight sight) {
    return new GraphScene(sight).frame(Playhead.at(0), ROOM);
  }

  private static Frame ghost(RefOperation operation) {
    History now = orders();
    History then = now.after(workspace.preview(operation, new Cancellation()).tables(), List.of());
    return frame(sight(now).with(Ghost.of(now, then)));
  }

  private static Shape shape(Frame frame, String id) {
    return frame
        .shape(id)
        .orElseThrow(() -> new AssertionError("No " + id + " in " + frame.words()));
  }

  private static Shape of(Frame frame, String kind, String caption) {
    return shape(frame, kind + id(caption));
  }

  private static Point dot(Frame frame, String caption) {
    return of(frame, "dot:", caption).bounds().centre();
  }

  private static List<Point> ends(Shape line) {
    List<Point> points = ((Form.Path) line.form()).points();
    return List.of(points.getFirst(), points.getLast());
  }

  /** The commit in whose row a shape lies. */
  private static long rowOf(Frame frame, String id) {
    return frame.shapes().stream()
        .filter(
            row -> row.id().startsWith("row:") && row.bounds().contains(shape(frame, id).bounds()))
        .mapToLong(row -> Long.parseLong(row.id().substring("row:".length())))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> words(Frame frame, String kind) {
    return frame.shapes().stream()
        .filter(shape -> shape.id().startsWith(kind))
        .map(Shape::words)
        .toList();
  }
}
