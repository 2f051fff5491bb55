package dev.tarn.app.ide.window;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;

final class TimeTravelTest extends IdeFixture {
  private static final TableName TABLE = TableName.parse("shop.t");
  private static final String PAGES = ".pages";

  private OpenProject project;

  @Test
  void draggingTheSliderNeverShowsOneSnapshotsRowsUnderAnother() {
    open(
        "CREATE TABLE shop.t AS SELECT 1 AS id, 'v0' AS v;"
            + IntStream.range(1, 6)
                .mapToObj("UPDATE shop.t SET v = 'v%s';"::formatted)
                .collect(joining()));
    seeIn(PAGES, "v4", " → v5", "0 added · 1 updated · 0 removed", "By id (guessed from its name)");
    page("Rows");
    seeIn(PAGES, "v5");
    List<String> wrong = new ArrayList<>();
    Runnable check =
        () -> {
          String due = "v" + Math.round(slider().getValue());
          texts(".grid-cell").stream()
              .filter(text -> text.startsWith("v") && !text.equals(due))
              .forEach(wrong::add);
        };
    onUi(() -> stage.getScene().addPostLayoutPulseListener(check));

    drag(".player-bar .thumb").moveTo(stop(0)).moveTo(stop(4)).dropTo(stop(2));

    seeIn(PAGES, "v2");
    see("3 / 6", "Back to main");
    onUi(() -> stage.getScene().removePostLayoutPulseListener(check));
    assertThat(ask(() -> List.copyOf(wrong))).isEmpty();

    page("Pinned query");
    clickOn("#pinned-query")
        .push(KeyCode.SHORTCUT, KeyCode.A)
        .write("select v || '!' from shop.t ");
    seeIn(PAGES, "v2!");
    clickOn("Compare from here");
    drag(".player-bar .thumb").dropTo(stop(4));
    seeIn(PAGES, "v2", " → v4");
    page("Pinned query");
    seeIn(PAGES, "v4!");

    search("close the tab");
    onUi(() -> project.tabs().openTable(TABLE));
    search("snapshot: pinned query");
    seeIn(PAGES, "v5!");
  }

  @Test
  void blameAndAKeysHistoryLeadToTheirCommits() {
    open(
        """
        CREATE TABLE shop.t AS FROM (VALUES ('a', 10), ('b', 20)) AS v(sku, n);
        UPDATE shop.t SET n = 11 WHERE sku = 'a';
        ALTER TABLE shop.t RENAME COLUMN n TO stock;
        DELETE FROM shop.t WHERE sku = 'b'\
        """);
    page("Schema");
    seeIn(PAGES, "Renamed column n to stock");
    search("blame the rows");
    clickOn(commit("#2"));
    see("2 / 3");
    page("Changes");
    seeIn(PAGES, "1 added · 0 updated · 1 removed");
    clickOn("Pick a key to see updates")
        .clickOn(lookup(".check-menu-item").lookup("sku").<Node>query());
    seeIn(PAGES, "10", " → 11", "By sku (your choice)");

    doubleClickOn(lookup(".grid-cell").lookup("a").<Node>query());
    clickOn(commit("#1"));
    see("1 / 3");
    seeIn(PAGES, " → 11");
  }

  @Test
  void anEmptyTableAnExpiredSnapshotAndAMissingFileAreExplained() throws IOException {
    open("CREATE TABLE shop.t (id int)");
    seeIn(PAGES, "This table has no snapshot yet. A run or an INSERT adds one.");
    sql(
        "INSERT INTO shop.t VALUES (71); INSERT INTO shop.t VALUES (72); INSERT INTO shop.t VALUES"
            + " (73)");
    seeIn(PAGES, "73");
    search("oldest snapshot");
    seeIn(PAGES, "71");
    long first =
        project.workspace().lake().view().describe(TABLE).orElseThrow().snapshots().getFirst().id();

    sql("CALL expire_snapshots(table => 'shop.t', snapshot_ids => ARRAY(" + first + "))");

    see(
        "Snapshot " + first + " expired while it was shown. This is the next one that is left.",
        "The snapshot before this one has expired, so what changed is not known. These are all its"
            + " rows.",
        "71",
        "72",
        "1 / 2");
    try (Stream<Path> files = Files.list(home.resolve("shop/lake/shop/t/data"))) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    page("Rows");
    await(
        "the damage to be named",
        () -> texts(PAGES).stream().anyMatch(text -> text.contains(".parquet is missing")));
  }

  @Test
  void anEnlargedInterfaceLeavesOutWhatDoesNotFit() {
    open("CREATE TABLE shop.t AS SELECT 1 AS id");
    see("Compare from here", "1 added · 0 updated · 0 removed");

    onUi(() -> services.preferences().stepZoom(2));

    await("the rows to tighten", () -> !texts(".snapshot-bar").contains("Compare from here"));
    see("Latest on main", "Key history");
    assertThat(ask(() -> texts(".root"))).doesNotContain("1 added · 0 updated · 0 removed");
    Node bar = lookup(".top-bar").query();
    assertThat(ask(() -> bar.localToScene(bar.getLayoutBounds()).getMinX())).isZero();

    onUi(() -> services.preferences().stepZoom(-2));
    see("Compare from here", "1 added · 0 updated · 0 removed");
  }

  @Test
  void enterConfirmsADialogFromADropDownUnlessThatIsOpen() {
    open("CREATE TABLE shop.t AS SELECT 1 AS id");
    Path pictures = home.resolve("shop/pictures");
    clickOn("Export");
    push(KeyCode.F4).push(KeyCode.DOWN).push(KeyCode.ENTER);
    see("Writes this moment to " + pictures.resolve("shop.t.svg") + ".");
    assertThat(pictures).doesNotExist();

    push(KeyCode.ENTER);

    await("the picture", () -> Files.exists(pictures.resolve("shop.t.svg")));
  }

  @Test
  void aTabThatOpensUnderThePaletteLeavesItTheKeyboard() {
    open("CREATE TABLE shop.t AS SELECT 1 AS id; CREATE TABLE shop.other AS SELECT 2 AS id");
    push(KeyCode.SHORTCUT, KeyCode.K);
    onUi(() -> project.tabs().openTable(TableName.parse("shop.other")));
    seeIn(PAGES, "2");

    write("snapshot: pinned query").push(KeyCode.ENTER);

    seeIn(PAGES, "row_count");
  }

  private void open(String statements) {
    Path folder = Project.create(home.resolve("shop")).folder();
    onUi(() -> window.open(folder));
    await("the project", () -> window.launcher().current().get().isPresent());
    project = ask(() -> window.launcher().current().get().orElseThrow());
    await("its tabs", () -> !project.tabs().restoring().get());
    sql(statements);
    onUi(() -> project.tabs().openTable(TABLE));
    seeIn(PAGES, "Changes");
  }

  private void sql(String statements) {
    project.workspace().sql(statements, (result, _) -> result.discard(), new Cancellation());
    onUi(project::refresh);
  }

  private void page(String title) {
    clickOn(ask(() -> lookup(PAGES + " .toggle-button").lookup(title).<Node>query()));
  }

  private Node commit(String number) {
    Predicate<Node> isIt =
        node ->
            node.isVisible()
                && node instanceof Label label
                && label.getText().startsWith(number + " ");
    await(
        "commit " + number,
        () -> texts(".row-commit").stream().anyMatch(text -> text.startsWith(number + " ")));
    return ask(() -> lookup(".row-commit").match(isIt).query());
  }

  private Slider slider() {
    return lookup(".player-bar .slider").query();
  }

  private Point2D stop(int step) {
    return ask(
        () -> {
          Region chart = lookup(".growth-strip").query();
          return chart.localToScreen(chart.getWidth() * step / slider().getMax(), -10);
        });
  }
}
