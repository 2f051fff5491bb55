package dev.tarn.app.ide.command;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;

/**
 * Something the user can do, from a menu, a shortcut or the command palette.
 *
 * @param checked whether it is on, if it is a switch
 */
public record Command(
    String title,
    Runnable action,
    ObservableValue<Boolean> enabled,
    Optional<ObservableValue<Boolean>> checked,
    Optional<Shortcut> shortcut) {

  /** When a command's keys act. */
  public enum Reach {
    /** Wherever the focus is. */
    ALWAYS,
    /** Unless the focused control has a use for them, as a text field has for undo. */
    UNLESS_USED,
    /** Only in the view that the command acts on, which handles them itself. */
    OWN_VIEW
  }

  /** The keys that run a command, of which menus show the first. */
  public record Shortcut(List<KeyCombination> keys, Reach reach) {
    boolean matches(KeyEvent event) {
      return keys.stream().anyMatch(key -> key.match(event));
    }
  }

  public static Command of(String title, Runnable action) {
    return new Command(
        title, action, new SimpleBooleanProperty(true), Optional.empty(), Optional.empty());
  }

  /** A command that turns a setting on and off. */
  public static Command toggle(String title, Property<Boolean> setting) {
    return of(title, () -> setting.setValue(!setting.getValue())).checkedWhen(setting);
  }

  public Command when(ObservableValue<Boolean> condition) {
    return new Command(title, action, condition, checked, shortcut);
  }

  public Command checkedWhen(ObservableValue<Boolean> condition) {
    return new Command(title, action, enabled, Optional.of(condition), shortcut);
  }

  /** Gives it a key to press with Ctrl, or with Command on a Mac. */
  public Command keys(KeyCode key, KeyCombination.Modifier... more) {
    return keys(Reach.ALWAYS, withShortcutKey(key, more));
  }

  public Command keys(Reach reach, KeyCombination... keys) {
    return new Command(
        title, action, enabled, checked, Optional.of(new Shortcut(List.of(keys), reach)));
  }

  public static KeyCombination withShortcutKey(KeyCode key, KeyCombination.Modifier... more) {
    return new KeyCodeCombination(
        key,
        Stream.concat(Stream.of(KeyCombination.SHORTCUT_DOWN), Stream.of(more))
            .toArray(KeyCombination.Modifier[]::new));
  }

  /** Its shortcut as this system writes it, or empty. */
  public String keysText() {
    return shortcut.map(given -> given.keys().getFirst().getDisplayText()).orElse("");
  }

  /** Does it, if it is enabled. */
  public void run() {
    if (enabled.getValue()) {
      action.run();
    }
  }
}
