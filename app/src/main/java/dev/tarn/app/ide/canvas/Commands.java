package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.action.Board;
import dev.tarn.app.ide.canvas.action.Connections;
import dev.tarn.app.ide.canvas.action.SelectionEdits;
import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Direction;
import dev.tarn.app.ide.editor.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;

/** The canvas's keys and its context menus, which show those keys. */
final class Commands {
  private static final Map<KeyCode, Direction> ARROWS =
      Map.of(
          KeyCode.LEFT,
          Direction.LEFT,
          KeyCode.RIGHT,
          Direction.RIGHT,
          KeyCode.UP,
          Direction.UP,
          KeyCode.DOWN,
          Direction.DOWN);

  private final CanvasView canvas;
  private final Board board;
  private final ContextMenu menu = new ContextMenu();
  private Point2D menuPlace = Point2D.ZERO;

  private enum Command {
    ADD("Add a node…", "Tab"),
    SETTINGS("Edit settings", "Enter"),
    CONNECT("Connect to…", "C"),
    NEXT_INPUT("Select an input's edge", "E"),
    RENAME("Rename", "F2"),
    CUT("Cut", "Shortcut+X"),
    COPY("Copy", "Shortcut+C"),
    PASTE("Paste", "Shortcut+V"),
    DUPLICATE("Duplicate", "Shortcut+D"),
    DELETE("Delete", "Delete", "Backspace"),
    SELECT_ALL("Select all", "Shortcut+A"),
    ARRANGE("Arrange the nodes", "L"),
    FIT("Fit to the window", "F");

    private final String title;
    private final String keys;

    Command(String title, String... keys) {
      this.title = title;
      this.keys = String.join(" ", keys);
    }

    List<KeyCombination> keys() {
      return Stream.of(keys.split(" ")).map(KeyCombination::valueOf).toList();
    }
  }

  Commands(CanvasView canvas, Board board) {
    this.canvas = canvas;
    this.board = board;
  }

  /** Does what a key press means. Returns whether it means anything. */
  boolean press(KeyEvent event) {
    Direction direction = ARROWS.get(event.getCode());
    if (direction != null && !event.isShortcutDown() && !event.isAltDown()) {
      if (event.isShiftDown()) {
        new SelectionEdits(board).nudge(direction);
      } else {
        board.selectNext(direction);
      }
      canvas.revealSelection();
      return true;
    }
    Optional<Command> command =
        Stream.of(Command.values())
            .filter(each -> each.keys().stream().anyMatch(key -> key.match(event)))
            .findFirst();
    command.ifPresent(this::run);
    return command.isPresent();
  }

  /** Where on the diagram the open menu was asked for, which is where its commands add nodes. */
  Optional<Point2D> menuPlace() {
    return menu.isShowing() ? Optional.of(menuPlace) : Optional.empty();
  }

  /** Opens the menu for what is selected, at a point of the diagram that is at {@code onScreen}. */
  void showMenu(Point2D point, Point2D onScreen) {
    menuPlace = point;
    List<MenuItem> items = new ArrayList<>();
    for (List<MenuItem> group : groups()) {
      if (!items.isEmpty() && !group.isEmpty()) {
        items.add(new SeparatorMenuItem());
      }
      items.addAll(group);
    }
    menu.getItems().setAll(items);
    // With a node for its owner, the menu would stay open on a click anywhere in that node.
    menu.show(canvas.getScene().getWindow(), onScreen.getX(), onScreen.getY());
  }

  private List<List<MenuItem>> groups() {
    if (board.selection() instanceof Selection.Edge) {
      return List.of(items(Command.ADD, Command.DELETE));
    }
    if (board.selection().nodes().isEmpty()) {
      return List.of(
          items(Command.ADD, Command.PASTE, Command.SELECT_ALL),
          items(Command.ARRANGE, Command.FIT));
    }
    Optional<Card> card = board.selectedCard();
    return List.of(
        card.map(this::particular).orElse(List.of()),
        card.isPresent()
            ? items(Command.SETTINGS, Command.RENAME, Command.ADD, Command.CONNECT)
            : items(Command.ADD),
        items(Command.CUT, Command.COPY, Command.DUPLICATE, Command.DELETE));
  }

  private List<MenuItem> particular(Card card) {
    List<MenuItem> items = new ArrayList<>();
    card.table()
        .ifPresent(table -> items.add(item("Open " + table, () -> canvas.openTable(table))));
    if (card.hasSides() && card.node().from().size() == 2) {
      items.add(item("Swap left and right", () -> new Connections(board).swapInputs(card.name())));
    }
    return items;
  }

  private List<MenuItem> items(Command... commands) {
    return Stream.of(commands)
        .map(
            command -> {
              MenuItem item = item(command.title, () -> run(command));
              item.setAccelerator(command.keys().getFirst());
              return item;
            })
        .toList();
  }

  private static MenuItem item(String title, Runnable action) {
    MenuItem item = new MenuItem(title);
    item.setMnemonicParsing(false);
    item.setOnAction(_ -> action.run());
    return item;
  }

  private void run(Command command) {
    switch (command) {
      case ADD -> canvas.quickAdd();
      case SETTINGS -> canvas.openSettings();
      case CONNECT -> canvas.connectSelection();
      case NEXT_INPUT -> board.selectNextInput();
      case RENAME -> canvas.renameSelection();
      case CUT -> canvas.cut();
      case COPY -> canvas.copy();
      case PASTE -> canvas.paste();
      case DUPLICATE -> canvas.duplicate();
      case DELETE -> canvas.deleteSelection();
      case SELECT_ALL -> canvas.selectAll();
      case ARRANGE -> canvas.autoLayout();
      case FIT -> canvas.fit();
    }
  }
}
