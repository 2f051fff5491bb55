package dev.tarn.app.ide.canvas.action;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.canvas.Desk;
import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Diagrams;
import dev.tarn.app.ide.canvas.diagram.Direction;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import org.junit.jupiter.api.Test;

final class EditsTest extends BoardFixture {
  @Test
  void aNewNodeFollowsTheSelectedOneInAFreeSpot() {
    board.select(Selection.of("orders"));

    String added = add("limit");

    assertThat(desk.inputs(added)).containsExactly("orders");
    assertThat(desk.position(added)).isEqualTo(new Point(288, 160));
    assertThat(desk.undoAll()).isEqualTo(1);
  }

  @Test
  void twoSelectedNodesFeedAJoinThatRuns() {
    board.select(Set.of("named"));
    new SelectionEdits(board).delete();
    board.select(Set.of("paid", "customers"));

    String join = add("join");

    assertThat(desk.inputs(join)).containsExactly("paid", "customers");
    assertThat(desk.setting(join, "match")).isEqualTo("paid.customer_id = customers.id");
    add("sql");
    add("write-table");
    assertThat(desk.editor().plan().get().orElseThrow().problems()).noneMatch(Problem::isError);
  }

  @Test
  void theConnectListLeavesOutWhatWouldBeRefusedAndNamesWhatIsDisplaced() {
    Card customers = board.diagram().card("customers").orElseThrow();

    assertThat(new Connections(board).choicesFrom(customers))
        .extracting(Choice::detail)
        .containsExactly(
            "Leads customers into paid, in place of orders.",
            "Leads customers into named.",
            "Leads customers.rejects into paid, in place of orders.",
            "Leads customers.rejects into named.");
  }

  @Test
  void aSourceIsNeverWiredAfterTheSelection() {
    board.select(Selection.of("paid"));

    assertThat(desk.inputs(add("read-table"))).isEmpty();
    Diagrams.assertNoCardsOverlap(board.diagram());
  }

  @Test
  void sinksAreNamedAfterThePipelineAndNeverShareATarget() {
    assertThat(desk.setting(add("write-table"), "table")).isEqualTo("my_shop.daily_orders");
    assertThat(desk.setting(add("write-table"), "table")).isEqualTo("my_shop.daily_orders_2");
    assertThat(desk.setting(add("write-file"), "path")).isEqualTo("output/daily_orders.csv");
  }

  @Test
  void aNodeAddedToAShortEdgePushesTheRestAlong() {
    board.select(new Selection.Edge(PortRef.main("orders"), "paid"));

    String added = add("sort");

    assertThat(desk.inputs(added)).containsExactly("orders");
    assertThat(desk.inputs("paid")).containsExactly(added);
    assertThat(Stream.of("orders", added, "paid").map(desk::position))
        .containsExactly(new Point(40, 40), new Point(288, 40), new Point(536, 40));
    Diagrams.assertNoCardsOverlap(board.diagram());
    assertThat(desk.undoAll()).isEqualTo(1);
  }

  @Test
  void undoAndRedoBringBackTheSelection() {
    board.select(List.of("paid"));
    desk.editor().rename("paid", "settled");
    new SelectionEdits(board).delete();

    desk.editor().undo();
    assertThat(desk.selected()).isEqualTo("settled");
    desk.editor().undo();
    assertThat(desk.selected()).isEqualTo("paid");
    desk.editor().redo();
    assertThat(desk.selected()).isEqualTo("settled");
  }

  @Test
  void droppedFilesBecomeSourcesInOneStep() {
    List<Path> files =
        List.of(
            Desk.write(folder.resolve("Sales 2027.csv"), "a\n1\n"),
            Desk.write(folder.resolve("b[1].csv"), "b\n2\n"));

    new Additions(board, _ -> {}).addFiles(files, new Point(40, 40));

    assertThat(board.diagram().cards(board.selection().nodes()))
        .hasSize(2)
        .allSatisfy(
            card ->
                assertThat(desk.editor().plan().get().orElseThrow().columns(card.firstOutput()))
                    .isPresent());
    assertThat(desk.messages())
        .singleElement()
        .asString()
        .contains("Copied Sales 2027.csv to data/Sales 2027.csv.");
    Diagrams.assertNoCardsOverlap(board.diagram());
    assertThat(desk.undoAll()).isEqualTo(1);
  }

  @Test
  void nothingIsCopiedWhileTheTextIsBroken() {
    desk.editor().replaceText("", "nodes: [unclosed");

    new Additions(board, _ -> {})
        .addFiles(List.of(Desk.write(folder.resolve("x.csv"), "a\n")), new Point(0, 0));

    assertThat(desk.editor().workspace().project().dataFolder().resolve("x.csv")).doesNotExist();
    assertThat(desk.messages()).singleElement().asString().contains("YAML");
  }

  @Test
  void duplicatesKeepTheirWiringAndCoverNothing() {
    board.select(Set.of("orders", "paid"));

    new SelectionEdits(board).duplicate();

    List<Card> copies = board.diagram().cards(board.selection().nodes());
    assertThat(copies).extracting(Card::name).hasSize(2).doesNotContain("orders", "paid");
    assertThat(desk.inputs(copies.getLast().name())).containsExactly(copies.getFirst().name());
    Diagrams.assertNoCardsOverlap(board.diagram());
    assertThat(desk.undoAll()).isEqualTo(1);
  }

  @Test
  void aFileWithoutPositionsGetsThemOnlyWithARealChange() {
    String bare = Desk.SHOP.substring(0, Desk.SHOP.indexOf("layout:"));
    desk.editor().replaceText("", bare);
    Map<String, Point> drawn = board.diagram().positions();
    SelectionEdits edits = new SelectionEdits(board);

    edits.delete();
    edits.nudge(Direction.UP);
    assertThat(desk.text()).isEqualTo(bare);

    board.select(Selection.of("named"));
    edits.delete();
    drawn.remove("named");
    assertThat(desk.editor().pipeline().layout()).isEqualTo(drawn);
  }

  private String add(String id) {
    NodeType type = desk.type(id);
    Rectangle2D visible = new Rectangle2D(0, 0, 900, 600);
    new Additions(board, _ -> {})
        .add(type, Spot.following(board.diagram(), board.selection(), type.spec(), visible));
    return desk.selected();
  }
}
