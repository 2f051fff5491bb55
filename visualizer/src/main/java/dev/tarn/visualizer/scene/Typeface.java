package dev.tarn.visualizer.scene;

import java.awt.FontFormatException;
import java.awt.font.FontRenderContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The bundled fonts. A character that they lack is taken from the system's. */
public enum Typeface {
  REGULAR("Inter", "Inter-Regular.otf"),
  STRONG("Inter Semi Bold", "Inter-SemiBold.otf"),
  MONO("JetBrains Mono", "JetBrainsMono-Regular.ttf");

  private static final float MEASURED_SIZE = 1000;
  private static final Map<Typeface, Loaded> LOADED = new ConcurrentHashMap<>();

  static {
    // Java 2D measures text and paints files. It must need no display, and leave one to JavaFX.
    System.setProperty("java.awt.headless", "true");
  }

  private final String family;
  private final String file;

  Typeface(String family, String file) {
    this.family = family;
    this.file = file;
  }

  private record Loaded(java.awt.Font font, Map<Integer, Double> advances) {}

  public String family() {
    return family;
  }

  /** The font file. */
  public InputStream open() {
    return Objects.requireNonNull(Typeface.class.getResourceAsStream("fonts/" + file), file);
  }

  /** The font that has a character, in no particular size. */
  public java.awt.Font fontFor(int codePoint) {
    java.awt.Font own = loaded().font();
    return own.canDisplay(codePoint)
        ? own
        : new java.awt.Font(java.awt.Font.SANS_SERIF, java.awt.Font.PLAIN, 1);
  }

  /** A character's width at size 1. */
  double advance(int codePoint) {
    return loaded().advances().computeIfAbsent(codePoint, this::measure);
  }

  private double measure(int codePoint) {
    return fontFor(codePoint)
            .deriveFont(MEASURED_SIZE)
            .getStringBounds(Character.toString(codePoint), new FontRenderContext(null, true, true))
            .getWidth()
        / MEASURED_SIZE;
  }

  private Loaded loaded() {
    return LOADED.computeIfAbsent(this, Typeface::load);
  }

  private Loaded load() {
    try (InputStream bytes = open()) {
      return new Loaded(
          java.awt.Font.createFont(java.awt.Font.TRUETYPE_FONT, bytes), new ConcurrentHashMap<>());
    } catch (IOException | FontFormatException e) {
      throw new IllegalStateException("Cannot load the font " + file, e);
    }
  }
}
