package dev.tarn.app.ide.command;

import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;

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

  /** A command's keys. */
  public record Shortcut(KeyCombination keys, Reach reach) {}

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

  public Command keys(Reach reach, KeyCombination keys) {
    return new Command(title, action, enabled, checked, Optional.of(new Shortcut(keys, reach)));
  }

  public static KeyCombination withShortcutKey(KeyCode key, KeyCombination.Modifier... more) {
    return new KeyCodeCombination(
        key,
        Stream.concat(Stream.of(KeyCombination.SHORTCUT_DOWN), Stream.of(more))
            .toArray(KeyCombination.Modifier[]::new));
  }

  /** Its shortcut as this system writes it, or empty. */
  public String keysText() {
    return shortcut.map(given -> given.keys().getDisplayText()).orElse("");
  }

  /** Does it, if it is enabled. */
  public void run() {
    if (enabled.getValue()) {
      action.run();
    }
  }
}
