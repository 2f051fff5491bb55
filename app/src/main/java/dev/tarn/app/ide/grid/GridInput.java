package dev.tarn.app.ide.grid;

import dev.tarn.app.ide.grid.CellRange.Position;
import dev.tarn.engine.data.Rows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** Selects and copies a grid's cells by mouse and keyboard. */
final class GridInput {
  private static final int END = Integer.MAX_VALUE / 2;

  private final Grid grid;
  private final ContextMenu menu;
  private final MenuItem toCommit;
  private Optional<Consumer<Map<String, Optional<String>>>> rowAction = Optional.empty();
  private boolean dragging;
  private boolean wholeRows;

  private GridInput(Grid grid) {
    this.grid = grid;
    toCommit = item("Go to its commit", () -> row().ifPresent(grid.margin()::open));
    menu =
        new ContextMenu(
            toCommit,
            item("Copy", () -> copy(false)),
            item("Copy with headers", () -> copy(true)),
            item("Select all", this::selectAll));
  }

  static GridInput install(Grid grid) {
    GridInput input = new GridInput(grid);
    grid.setOnMousePressed(input::pressed);
    grid.setOnMouseDragged(input::dragged);
    grid.setOnKeyPressed(input::keyPressed);
    grid.setOnContextMenuRequested(
        request -> {
          input.toCommit.setVisible(input.row().filter(grid.margin()::hasCommit).isPresent());
          input.menu.show(grid, request.getScreenX(), request.getScreenY());
        });
    return input;
  }

  void onRow(String title, Consumer<Map<String, Optional<String>>> action) {
    rowAction = Optional.of(action);
    menu.getItems().addFirst(item(title, this::openRow));
  }

  boolean openRow() {
    if (row().isEmpty() || rowAction.isEmpty()) {
      return false;
    }
    List<@Nullable String> cells = grid.rows().values().get(row().get());
    Map<String, Optional<String>> values = new LinkedHashMap<>();
    for (int column = 0; column < cells.size(); column++) {
      values.put(grid.rows().columns().get(column).name(), Optional.ofNullable(cells.get(column)));
    }
    rowAction.get().accept(values);
    return true;
  }

  private Optional<Integer> row() {
    return grid.selection().map(range -> range.cursor().row());
  }

  private void pressed(MouseEvent mouse) {
    menu.hide();
    grid.requestFocus();
    Position cell = grid.at(mouse.getX(), mouse.getY());
    boolean onCell = cell.row() >= 0 && cell.row() < grid.rows().values().size();
    dragging = onCell && mouse.isPrimaryButtonDown();
    wholeRows = cell.column() < 0;
    if (dragging || (onCell && grid.selection().filter(range -> range.contains(cell)).isEmpty())) {
      point(cell, mouse.isShiftDown());
    }
    if (dragging && !wholeRows && mouse.getClickCount() == 2) {
      dragging = !openRow();
    }
  }

  private void dragged(MouseEvent mouse) {
    grid.selection()
        .filter(_ -> dragging)
        .ifPresent(
            range -> {
              Position cell = grid.at(mouse.getX(), mouse.getY());
              // Over the headers or the numbers, the selection creeps on and the view follows.
              point(
                  new Position(
                      cell.row() < 0 ? range.cursor().row() - 1 : cell.row(),
                      cell.column() < 0 ? range.cursor().column() - 1 : cell.column()),
                  true);
            });
  }

  private void point(Position cell, boolean extend) {
    if (wholeRows) {
      int from =
          grid.selection().filter(_ -> extend).map(old -> old.anchor().row()).orElse(cell.row());
      grid.select(new CellRange(new Position(from, END).within(grid.rows()), cell));
      move(new Position(cell.row(), 0), true);
    } else {
      move(cell, extend);
    }
  }

  private void keyPressed(KeyEvent key) {
    boolean far = key.isShortcutDown();
    if (far && key.getCode() == KeyCode.C) {
      copy(key.isShiftDown());
      key.consume();
    } else if (far && key.getCode() == KeyCode.A) {
      selectAll();
      key.consume();
    } else if (key.getCode() == KeyCode.ENTER && !far && row().isPresent()) {
      if (key.isShiftDown() || !openRow()) {
        row().ifPresent(grid.margin()::open);
      }
      key.consume();
    } else if (!grid.rows().values().isEmpty()) {
      step(key.getCode(), far)
          .ifPresent(
              by -> {
                move(
                    grid.selection()
                        .map(CellRange::cursor)
                        .map(at -> new Position(at.row() + by.row(), at.column() + by.column()))
                        .orElse(new Position(0, 0)),
                    key.isShiftDown());
                key.consume();
              });
    }
  }

  private Optional<Position> step(KeyCode key, boolean far) {
    int one = far ? END : 1;
    return Optional.ofNullable(
        switch (key) {
          case UP -> new Position(-one, 0);
          case DOWN -> new Position(one, 0);
          case LEFT -> new Position(0, -one);
          case RIGHT -> new Position(0, one);
          case PAGE_UP -> far ? null : new Position(-grid.rowsInSight(), 0);
          case PAGE_DOWN -> far ? null : new Position(grid.rowsInSight(), 0);
          case HOME -> new Position(far ? -END : 0, -END);
          case END -> new Position(far ? END : 0, END);
          default -> null;
        });
  }

  private void move(Position wish, boolean extend) {
    Position to = wish.within(grid.rows());
    Position from = grid.selection().filter(_ -> extend).map(CellRange::anchor).orElse(to);
    grid.select(new CellRange(from, to));
    grid.scrollTo(to);
  }

  private void selectAll() {
    if (!grid.rows().values().isEmpty()) {
      grid.select(CellRange.all(grid.rows()));
    }
  }

  private void copy(boolean withHeaders) {
    Rows rows = grid.selection().map(range -> range.of(grid.rows())).orElse(grid.rows());
    CopiedCells copied = CopiedCells.of(rows, withHeaders);
    Clipboard.getSystemClipboard()
        .setContent(Map.of(DataFormat.PLAIN_TEXT, copied.tsv(), DataFormat.HTML, copied.html()));
  }

  private static MenuItem item(String text, Runnable action) {
    MenuItem item = new MenuItem(text);
    item.setOnAction(_ -> action.run());
    return item;
  }
}
