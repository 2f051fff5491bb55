package dev.tarn.app.ide.panel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.editor.Selection;
import dev.tarn.app.ide.testing.ShopProject;
import dev.tarn.app.ide.testing.ShopWindowTest;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Place;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;

final class NodePanelTest extends ShopWindowTest {
  private final List<Place> visited = new CopyOnWriteArrayList<>();

  @Test
  void rowsFollowTheSelectionAndTheText() {
    open(ShopProject.PIPELINE);
    assertThat(ask(() -> labels(".panel-hint")))
        .singleElement()
        .asString()
        .startsWith("Select a node");

    select("customers");
    awaitCells("1", "山田", "2", "=1+1", "3", "null");

    assertThat(
            ask(
                () -> {
                  editor.selection().set(Selection.of("paid"));
                  return labels(".grid-cell");
                }))
        .isEmpty();
    awaitCells("3", "2", "paid");
    onUi(() -> editor.replaceText("", ShopProject.PIPELINE.replace("'paid'", "'open'")));
    awaitCells("1", "2", "open");
  }

  @Test
  void sortingIsOverAllRows() {
    open(ShopProject.PIPELINE);
    onUi(() -> editor.selection().set(new Selection.Edge(PortRef.main("orders"), "paid")));
    awaitCells("1");

    clickOn("id").clickOn("id");

    awaitCells(Integer.toString(ShopProject.ORDERS));
  }

  @Test
  void anotherOutputCanBeChosen() {
    open(
        ShopProject.with(
            "it", "type: route, from: orders, routes: {low: id < 5, high: id > 2990}"));
    select("it");
    awaitCells("5");

    clickOn("#port-chooser").clickOn("it.high");

    awaitCells("2991");
  }

  @Test
  void anUnfinishedNodeShowsItsInputUnderThatName() {
    open(ShopProject.with("it", "type: filter, from: customers"));
    select("it");

    awaitCells("1", "山田");
    assertThat(ask(() -> labels("#panel-subject"))).containsExactly("customers");
    assertThat(ask(() -> labels(".stand-in")))
        .singleElement()
        .asString()
        .contains("it is not ready", "where");
  }

  @Test
  void columnsAndSqlCanBeSearchedAndCopied() {
    open(ShopProject.PIPELINE);
    select("paid");

    clickOn("#tab-columns").clickOn("#column-search").write("ID");
    await("two columns", () -> labels(".column-name").equals(List.of("id", "customer id")));

    clickOn("#tab-sql");
    await("the SQL", () -> lookup(".code-keyword").tryQuery().isPresent());
    clickOn("Copy");
    assertThat(ask(() -> Clipboard.getSystemClipboard().getString()))
        .contains("status = 'paid'", "orders.csv");
  }

  @Test
  void aProblemIsCountedAndLeadsToItsPlace() {
    open(ShopProject.with("it", "type: limit, from: paid, rows: many"));
    assertThat(ask(() -> labels("#problem-count"))).containsExactly("1");

    clickOn("#tab-problems");
    await("the list", () -> !labels(".problem-place").isEmpty());
    clickOn("it · line 15");

    assertThat(visited).containsExactly(Place.of("it", "rows"));
  }

  @Test
  void aTypeThatReadingWidensReachesThePlan() {
    shop.write("late.csv", "id,code\n" + "2,7\n".repeat(300_000) + "1,x\n");
    open(ShopProject.with("it", "type: read-file, path: data/late.csv"));
    select("it");
    awaitCells("2", "7");
    List<Column> guessed = ask(this::planned);

    clickOn("id");

    awaitCells("1", "x");
    await("the wider type", () -> !planned().equals(guessed));
    clickOn("#tab-columns");
    await("the Columns tab", () -> labels(".label").contains("varchar"));
  }

  @Test
  void aRowThatCannotBeReadLeadsToTheRejects() {
    shop.write("ragged.csv", "a,b,c\n1,2,3\n4,5,6\n7,8\n9,10,11\n");
    open(ShopProject.with("it", "type: read-file, path: data/ragged.csv"));
    select("it");
    await("the offer", () -> lookup("Show the rejects").tryQuery().isPresent());

    clickOn("Show the rejects");

    await("the bad row", () -> labels(".grid-cell").contains("7,8"));
  }

  private List<Column> planned() {
    return editor.plan().get().flatMap(plan -> plan.columns(PortRef.main("it"))).orElseThrow();
  }

  private void open(String text) {
    show(text, 900, 300, opened -> new NodePanel(opened, visited::add));
  }

  private void awaitCells(String... first) {
    await(
        "cells " + List.of(first),
        () -> Collections.indexOfSubList(labels(".grid-cell"), List.of(first)) == 0);
  }
}
