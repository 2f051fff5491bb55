package dev.tarn.app.ide.theme;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.tarn.visualizer.player.Appearance;
import dev.tarn.visualizer.scene.Typeface;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Scene;
import javafx.scene.text.Font;

/** The look that every window shares. Use it from the UI thread. */
public final class Theme {
  /** Which colours to use. */
  public enum Mode {
    SYSTEM,
    LIGHT,
    DARK
  }

  private static final ObjectProperty<Mode> MODE = new SimpleObjectProperty<>(Mode.SYSTEM);
  private static final BooleanProperty MOTION = new SimpleBooleanProperty(true);
  private static final BooleanProperty DARK = new SimpleBooleanProperty();
  private static final ObservableList<String> SHEETS = FXCollections.observableArrayList();

  private Theme() {}

  /** Styles a scene, now and whenever the mode changes. The theme owns the scene's style sheets. */
  public static void apply(Scene scene) {
    if (SHEETS.isEmpty()) {
      Stream.of(Typeface.values()).forEach(Theme::load);
      MODE.addListener((_, _, _) -> paint());
      Platform.getPreferences().colorSchemeProperty().addListener((_, _, _) -> paint());
      paint();
    }
    Bindings.bindContent(scene.getStylesheets(), SHEETS);
  }

  public static ObjectProperty<Mode> mode() {
    return MODE;
  }

  /** Whether things may be animated. When it is off, they jump to where they are going. */
  public static BooleanProperty motion() {
    return MOTION;
  }

  /** What scenes need to know of the theme. */
  public static Appearance appearance() {
    return new Appearance(DARK, MOTION);
  }

  /** The address of a file, such as a style sheet, that lies beside a class. */
  public static String resource(Class<?> beside, String name) {
    return Objects.requireNonNull(beside.getResource(name), name).toExternalForm();
  }

  /** From a stream, because JavaFX finds no font at an address with an escaped space in it. */
  private static void load(Typeface font) {
    try (InputStream bytes = font.open()) {
      Font.loadFont(bytes, 13);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void paint() {
    boolean dark =
        switch (MODE.get()) {
          case SYSTEM -> Platform.getPreferences().getColorScheme() == ColorScheme.DARK;
          case LIGHT -> false;
          case DARK -> true;
        };
    DARK.set(dark);
    Application.setUserAgentStylesheet(
        (dark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
    SHEETS.setAll(
        resource(Theme.class, dark ? "dark.css" : "light.css"), resource(Theme.class, "base.css"));
  }
}
