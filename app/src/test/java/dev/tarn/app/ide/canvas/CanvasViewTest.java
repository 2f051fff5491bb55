package dev.tarn.app.ide.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.editor.Selection;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.testing.WindowTest;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.table.TableName;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.geometry.VerticalDirection;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ClipboardContent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class CanvasViewTest extends WindowTest {
  private static final Point2D EMPTY_SPACE = new Point2D(700, 520);

  @TempDir Path folder;
  private Desk desk;
  private CanvasView canvas;
  private Label dragSource;
  private int settingsOpened;

  @BeforeEach
  void open() {
    show(
        1200,
        640,
        () -> {
          desk = new Desk(folder, Background.threads(), Desk.SHOP);
          canvas = new CanvasView(desk.editor());
          canvas.setOnOpenSettings(() -> settingsOpened++);
          dragSource = new Label("something to drag");
          NodePalette palette =
              new NodePalette(desk.editor().workspace().nodeTypes(), canvas::addNode);
          palette.setPrefWidth(230);
          return new BorderPane(
              new TabPane(new Tab("pipeline", canvas)),
              null,
              null,
              null,
              new VBox(dragSource, palette));
        });
    await("the plan", () -> desk.editor().plan().get().isPresent());
  }

  @AfterEach
  void close() {
    onUi(desk::close);
  }

  @Test
  void connectsMovesAndDeletesWithTheMouse() {
    drag("#out-paid").dropTo("#node-named");
    drag("#out-customers").dropTo("#in-named-right");
    await("both inputs", () -> desk.inputs("named").equals(List.of("paid", "customers")));

    drag("#node-named").dropBy(41, 79);
    await("the move", () -> desk.position("named").equals(new Point(576, 240)));

    clickOn(centre("#out-orders").add(36, 0));
    await(
        "the edge",
        () ->
            desk.editor()
                .selection()
                .get()
                .equals(new Selection.Edge(PortRef.main("orders"), "paid")));
    push(KeyCode.DELETE);
    await("its removal", () -> desk.inputs("paid").isEmpty());

    rightClickOn("#node-named").clickOn("Swap left and right");
    await("the swap", () -> desk.inputs("named").equals(List.of("customers", "paid")));
    assertThat(ask(desk::undoAll)).isEqualTo(5);
  }

  @Test
  void escapeAbandonsADrag() {
    Point2D before = centre("#node-paid");

    drag("#node-paid").moveBy(0, 90).push(KeyCode.ESCAPE).drop();

    assertThat(centre("#node-paid")).isEqualTo(before);
    assertThat(ask(desk::text)).isEqualTo(Desk.SHOP);
  }

  @Test
  void aWireIntoEmptySpaceOffersANode() {
    drag("#out-orders-rejects").dropTo(EMPTY_SPACE).write("write fi").push(KeyCode.ENTER);

    await("the sink", () -> settingsOpened == 1);
    assertThat(ask(() -> desk.inputs(desk.selected()))).containsExactly("orders.rejects");
    assertThat(ask(desk::undoAll)).isEqualTo(1);
  }

  @Test
  void theContextMenuAddsWhereItWasOpened() {
    rightClickOn(EMPTY_SPACE).clickOn("Add a node…").write("union").push(KeyCode.ENTER);

    await("the node", () -> settingsOpened == 1);
    assertThat(centre("#node-" + ask(desk::selected)).distance(EMPTY_SPACE)).isLessThan(8);
  }

  @Test
  void buildsWithTheKeyboardAlone() {
    onUi(canvas::requestFocus);

    type(KeyCode.RIGHT, KeyCode.RIGHT, KeyCode.TAB).write("limit").push(KeyCode.ENTER);
    push(KeyCode.F2).write("few").push(KeyCode.ENTER);
    await("the new node", () -> desk.names().contains("few") && canvas.isFocused());
    push(KeyCode.C).write("nam").push(KeyCode.ENTER);
    await("the edge", () -> desk.inputs("named").equals(List.of("few")));
    assertThat(ask(canvas::getAccessibleText)).startsWith("few, Limit, from paid");

    type(KeyCode.E, KeyCode.DELETE);
    await("the edge to go", () -> desk.inputs("few").isEmpty());
    assertThat(ask(desk::undoAll)).isEqualTo(4);
  }

  @Test
  void aRefusedNameCanBeMendedOrAbandoned() {
    clickOn("#node-paid").push(KeyCode.F2).write("orders").push(KeyCode.ENTER);
    await("the refusal", () -> desk.messages().size() == 1);
    assertThat(ask(() -> canvas.lookup("#rename-field").isFocused())).isTrue();

    push(KeyCode.ESCAPE);

    await("the canvas", canvas::isFocused);
    assertThat(ask(desk::text)).isEqualTo(Desk.SHOP);
  }

  @Test
  void cutsAndPastesThroughTheClipboard() {
    drag(centre("#node-orders").subtract(110, 60)).dropTo("#node-paid");
    push(KeyCode.SHORTCUT, KeyCode.X);
    await("the cut", () -> desk.names().equals(List.of("customers", "named")));
    assertThat(ask(() -> Clipboard.getSystemClipboard().getString()))
        .contains("where: status = 'paid'");

    moveTo(EMPTY_SPACE).push(KeyCode.SHORTCUT, KeyCode.V);

    await("the paste", () -> desk.names().size() == 4);
    assertThat(ask(() -> desk.inputs("paid"))).containsExactly("orders");
    assertThat(centre("#node-orders").distance(EMPTY_SPACE)).isLessThan(8);
  }

  @Test
  void pansAndZoomsWithoutEditing() {
    Point2D start = centre("#node-paid");
    drag(EMPTY_SPACE, MouseButton.MIDDLE).dropBy(-30, 20);
    press(KeyCode.SPACE).drag(EMPTY_SPACE).dropBy(-10, 5).release(KeyCode.SPACE);
    Point2D panned = centre("#node-paid");
    assertThat(panned).isEqualTo(start.add(-40, 25));

    moveTo(panned)
        .press(KeyCode.CONTROL)
        .scroll(3, VerticalDirection.DOWN)
        .release(KeyCode.CONTROL);

    await("the zoom", () -> !((Button) canvas.lookup("#zoom-reset")).getText().equals("100%"));
    assertThat(centre("#node-paid").distance(panned)).isLessThan(2);
    assertThat(ask(() -> canvas.lookup("#quick-add").isVisible())).isFalse();
    assertThat(ask(desk::text)).isEqualTo(Desk.SHOP);
  }

  @Test
  void aDragAtTheSideScrolls() {
    double start = centre("#node-orders").getX();

    drag("#node-named").moveTo(new Point2D(1195, 300));
    await(
        "scrolling",
        () -> canvas.lookup("#node-orders").localToScreen(88, 38).getX() < start - 100);
    drop();

    assertThat(ask(() -> desk.position("named").x())).isGreaterThan(800);
  }

  @Test
  void thePaletteAddsByKeyAndByDropOnAnEdge() {
    clickOn("#node-paid").clickOn("#palette-search").write("sort").push(KeyCode.ENTER);
    await("the sort", () -> settingsOpened == 1);
    assertThat(ask(() -> desk.inputs(desk.selected()))).containsExactly("paid");

    clickOn("#palette-search").write("limit");
    drag("Limit").dropTo(centre("#out-orders").add(36, 0));

    await("the limit", () -> settingsOpened == 2);
    assertThat(ask(() -> desk.inputs("paid"))).containsExactly(ask(desk::selected));
  }

  @Test
  void droppedFilesAndTablesBecomeSources() {
    ClipboardContent file = new ClipboardContent();
    file.putFiles(List.of(Desk.write(folder.resolve("returns.csv"), "id\n1\n").toFile()));

    dropFromOutside(file);
    await("the file", () -> desk.names().contains("returns"));
    dropFromOutside(CanvasDrops.table(TableName.parse("shop.stock")));
    await("the table", () -> desk.names().contains("stock"));

    assertThat(ask(() -> desk.setting("returns", "path"))).isEqualTo("data/returns.csv");
    assertThat(ask(() -> desk.setting("stock", "table"))).isEqualTo("shop.stock");
    assertThat(ask(() -> settingsOpened)).as("the keyboard stays on the canvas").isZero();
  }

  @Test
  void arrangesInOneStep() {
    clickOn("#auto-layout");

    await("the layout", () -> !desk.text().equals(Desk.SHOP));
    assertThat(ask(desk::undoAll)).isEqualTo(1);
  }

  @Test
  void showsProblemsAnEmptyPipelineAndBrokenText() {
    await(
        "the join's problem",
        () ->
            canvas
                .lookup("#node-named")
                .getPseudoClassStates()
                .contains(PseudoClass.getPseudoClass("error")));
    assertThat(visible("#canvas-advice", "#canvas-banner")).containsExactly(false, false);

    onUi(() -> desk.editor().replaceText("", "tarn: 1\n"));
    assertThat(visible("#canvas-advice", "#canvas-banner")).containsExactly(true, false);

    onUi(() -> desk.editor().replaceText("", "nodes: [unclosed"));
    assertThat(visible("#canvas-advice", "#canvas-banner")).containsExactly(false, true);
  }

  @Test
  void drawsOnlyWhatIsInSight() {
    onUi(
        () ->
            desk.editor()
                .replaceText(
                    "", Desk.SHOP.replace("named", "far").replace("[536, 160]", "[9000, 160]")));
    assertThat(ask(() -> canvas.lookup("#node-far"))).isNull();

    onUi(() -> canvas.reveal("far"));

    assertThat(visible("#node-far", "#node-orders")).containsExactly(true, false);
  }

  @Test
  void aFittedPipelineStaysInSightWhenTheCanvasNarrows() {
    onUi(() -> canvas.getScene().getWindow().setWidth(760));

    await("the narrow canvas", () -> canvas.getWidth() < 600);
    await(
        "every card",
        () ->
            desk.names().stream()
                .map(name -> canvas.lookup("#node-" + name))
                .allMatch(
                    card ->
                        canvas
                            .localToScene(canvas.getLayoutBounds())
                            .contains(card.localToScene(card.getLayoutBounds()))));
  }

  private void dropFromOutside(ClipboardContent content) {
    onUi(
        () ->
            dragSource.setOnDragDetected(
                _ -> dragSource.startDragAndDrop(TransferMode.COPY).setContent(content)));
    drag(dragSource).dropTo(EMPTY_SPACE);
  }

  private List<Boolean> visible(String... ids) {
    return ask(() -> Stream.of(ids).map(id -> canvas.lookup(id).isVisible()).toList());
  }

  private Point2D centre(String id) {
    return ask(
        () -> {
          Node node = canvas.lookup(id);
          Bounds bounds = node.getLayoutBounds();
          return node.localToScreen(bounds.getCenterX(), bounds.getCenterY());
        });
  }
}
