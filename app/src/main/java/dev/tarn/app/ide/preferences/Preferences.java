package dev.tarn.app.ide.preferences;

import dev.tarn.app.ide.theme.Theme;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The user's settings, each stored as soon as it changes. Use it from the UI thread. */
public final class Preferences {
  /** The sizes of the interface, in per cent. */
  public static final List<Integer> ZOOMS = List.of(100, 125, 150, 175, 200);

  private static final int MOST_RECENT = 8;

  /** A part of the window that can be hidden, and its width or height. */
  public record Panel(Property<Boolean> shown, Property<Integer> size) {}

  private final Map<String, String> values;
  private final StoredValues store;
  private final Property<Theme.Mode> theme;
  private final Property<Boolean> motion;
  private final Property<Integer> zoom;
  private final Property<List<Path>> recent;
  private final Panel sideBar;
  private final Panel inspector;
  private final Panel bottomPanel;
  private final Panel consolePanel;
  private final Panel history;
  private final Panel snapshotPanel;

  /** Starts from {@code stored}, in which a value that makes no sense counts as absent. */
  public Preferences(Map<String, String> stored, StoredValues store) {
    this.values = new HashMap<>(stored);
    this.store = store;
    theme = setting("theme", Theme.Mode.SYSTEM, Theme.Mode::valueOf, Theme.Mode::name);
    motion = setting("motion", true, Boolean::valueOf, String::valueOf);
    zoom = setting("zoom", 100, Preferences::parseZoom, String::valueOf);
    recent =
        setting(
            "recent",
            List.of(),
            text -> text.lines().map(Path::of).toList(),
            folders -> folders.stream().map(Path::toString).collect(Collectors.joining("\n")));
    sideBar = panel("side-bar", 232);
    inspector = panel("inspector", 300);
    bottomPanel = panel("bottom-panel", 232);
    consolePanel = panel("console-panel", 340);
    history = panel("history", 400);
    snapshotPanel = panel("snapshot-panel", 216);
  }

  public Property<Theme.Mode> theme() {
    return theme;
  }

  public Property<Boolean> motion() {
    return motion;
  }

  /** One of {@link #ZOOMS}. */
  public ObservableValue<Integer> zoom() {
    return zoom;
  }

  /** Moves up or down {@link #ZOOMS}, stopping at its ends. */
  public void stepZoom(int steps) {
    zoom.setValue(
        ZOOMS.get(Math.clamp((long) ZOOMS.indexOf(zoom.getValue()) + steps, 0, ZOOMS.size() - 1)));
  }

  /** The folders of the projects opened last, newest first. */
  public ObservableValue<List<Path>> recent() {
    return recent;
  }

  public void remember(Path project) {
    recent.setValue(
        Stream.concat(Stream.of(project), recent.getValue().stream())
            .distinct()
            .limit(MOST_RECENT)
            .toList());
  }

  public void forget(Path project) {
    recent.setValue(recent.getValue().stream().filter(other -> !other.equals(project)).toList());
  }

  public Panel sideBar() {
    return sideBar;
  }

  public Panel inspector() {
    return inspector;
  }

  public Panel consolePanel() {
    return consolePanel;
  }

  public Panel bottomPanel() {
    return bottomPanel;
  }

  public Panel history() {
    return history;
  }

  /** What lies under a table's slider. */
  public Panel snapshotPanel() {
    return snapshotPanel;
  }

  private static int parseZoom(String text) {
    return ZOOMS.get(Math.max(0, ZOOMS.indexOf(Integer.valueOf(text))));
  }

  private Panel panel(String name, int size) {
    return new Panel(
        setting(name + ".shown", true, Boolean::valueOf, String::valueOf),
        setting(name + ".size", size, Integer::valueOf, String::valueOf));
  }

  private <T> Property<T> setting(
      String name, T fallback, Function<String, T> parse, Function<T, String> print) {
    T first;
    try {
      first = Optional.ofNullable(values.get(name)).map(parse).orElse(fallback);
    } catch (IllegalArgumentException e) {
      first = fallback;
    }
    Property<T> setting = new SimpleObjectProperty<>(first);
    setting.addListener(
        (_, _, value) -> {
          values.put(name, print.apply(value));
          store.write(Map.copyOf(values));
        });
    return setting;
  }
}
