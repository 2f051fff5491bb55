package dev.tarn.app.ide.command;

import dev.tarn.app.ide.theme.Icons;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyEvent;

/** Every command of a window, by menu. */
public final class Commands {
  /** Commands that stand together between two separators of a menu. */
  private record Group(String menu, Optional<String> submenu, List<Command> commands) {}

  private final List<Group> groups = new ArrayList<>();

  /** Adds a group at the end of a menu. Menus stand in the order in which they are first named. */
  public void add(String menu, Command... commands) {
    groups.add(new Group(menu, Optional.empty(), List.of(commands)));
  }

  /** Adds a submenu at the end of a menu. */
  public void addSubmenu(String menu, String title, List<Command> commands) {
    groups.add(new Group(menu, Optional.of(title), commands));
  }

  public List<Command> all() {
    return groups.stream().flatMap(group -> group.commands().stream()).toList();
  }

  /** The commands that can be run now, for the command palette. */
  public List<Findable> findable() {
    List<Findable> found = new ArrayList<>();
    for (Group group : groups) {
      for (Command command : group.commands()) {
        if (command.enabled().getValue()) {
          boolean on = command.checked().map(ObservableValue::getValue).orElse(false);

          found.add(
              new Findable(
                  on ? "check" : "chevron-right",
                  command.title(),
                  group.menu(),
                  command.keysText(),
                  command::run));
        }
      }
    }
    return found;
  }

  public MenuBar menuBar() {
    Map<String, Menu> menus = new LinkedHashMap<>();
    for (Group group : groups) {
      List<MenuItem> items =
          menus.computeIfAbsent(group.menu(), title -> new Menu(title)).getItems();
      if (!items.isEmpty() && !(items.getLast() instanceof Menu && group.submenu().isPresent())) {
        items.add(new SeparatorMenuItem());
      }
      MenuItem[] own = group.commands().stream().map(Commands::menuItem).toArray(MenuItem[]::new);
      items.addAll(
          group
              .submenu()
              .map(title -> List.<MenuItem>of(new Menu(title, null, own)))
              .orElse(List.of(own)));
    }
    return new MenuBar(menus.values().toArray(Menu[]::new));
  }

  /** Makes the shortcuts work while the focus is inside {@code view}. */
  public void listenTo(Node view) {
    view.addEventFilter(
        KeyEvent.KEY_PRESSED, event -> dispatch(event, Command.Reach.ALWAYS, Command::run));
    view.addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          dispatch(event, Command.Reach.UNLESS_USED, Command::run);
          // Or the menu item would act on them, and Delete in the side bar would delete nodes.
          dispatch(event, Command.Reach.OWN_VIEW, _ -> {});
        });
  }

  public static MenuItem menuItem(Command command) {
    MenuItem item = command.checked().map(Commands::checkItem).orElseGet(MenuItem::new);
    item.setText(command.title());
    item.setMnemonicParsing(false);
    item.setOnAction(_ -> command.run());
    item.disableProperty().bind(command.enabled().map(enabled -> !enabled));
    command.shortcut().ifPresent(shortcut -> item.setAccelerator(shortcut.keys().getFirst()));
    return item;
  }

  /** A plain item with a tick, because a CheckMenuItem changes its own state when clicked. */
  private static MenuItem checkItem(ObservableValue<Boolean> checked) {
    Node tick = Icons.of("check");
    tick.visibleProperty().bind(checked);
    return new MenuItem("", tick);
  }

  private void dispatch(KeyEvent event, Command.Reach reach, Consumer<Command> action) {
    all().stream()
        .filter(
            command ->
                command
                    .shortcut()
                    .filter(shortcut -> shortcut.reach() == reach && shortcut.matches(event))
                    .isPresent())
        .findFirst()
        .ifPresent(
            command -> {
              event.consume();
              action.accept(command);
            });
  }
}
