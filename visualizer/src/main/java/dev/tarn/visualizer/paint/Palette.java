package dev.tarn.visualizer.paint;

import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Look;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Tween;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Properties;

/** A theme's colours, each as an int of alpha, red, green and blue. */
public final class Palette {
  public static final Palette LIGHT = new Palette("light");
  public static final Palette DARK = new Palette("dark");

  private static final int OPAQUE = 255;

  private final int[] tones;
  private final double paleness;

  /** One of a shape's colours, given its tone and fill. */
  private interface Part {
    int of(Tone tone, Fill fill);
  }

  private Palette(String name) {
    Properties colours = new Properties();
    try (InputStream file = Palette.class.getResourceAsStream(name + ".properties")) {
      colours.load(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    tones =
        Arrays.stream(Tone.values())
            .map(tone -> colours.getProperty(tone.name().toLowerCase(Locale.ROOT)))
            .mapToInt(hex -> OPAQUE << 24 | HexFormat.fromHexDigits(hex.substring(1)))
            .toArray();
    paleness = Double.parseDouble(colours.getProperty("tint"));
  }

  @SuppressWarnings("EnumOrdinal") // The array is made from the same enum.
  public int colour(Tone tone) {
    return tones[tone.ordinal()];
  }

  /** The opaque body of a card in that tone. */
  public int tint(Tone tone) {
    return mix(colour(Tone.BACKGROUND), colour(tone), paleness);
  }

  /** The colour of a line or of text. */
  int ink(Look look) {
    return resolve(look, (tone, _) -> colour(tone));
  }

  int body(Look look) {
    return resolve(
        look,
        (tone, fill) ->
            switch (fill) {
              case SOLID -> colour(tone);
              case TINT -> tint(tone);
              case WASH -> faded(colour(tone), paleness);
              case HOLLOW -> colour(Tone.BACKGROUND);
              case OUTLINE, NONE -> faded(colour(tone), 0);
            });
  }

  int border(Look look) {
    return resolve(
        look,
        (tone, fill) ->
            switch (fill) {
              case TINT, HOLLOW, OUTLINE -> colour(tone);
              case SOLID, WASH, NONE -> faded(colour(tone), 0);
            });
  }

  int label(Look look) {
    return resolve(
        look,
        (tone, fill) -> {
          boolean dim = tone == Tone.FAINT || tone == Tone.PANEL || tone == Tone.BACKGROUND;
          return colour(dim ? Tone.TEXT : fill == Fill.SOLID ? Tone.BACKGROUND : tone);
        });
  }

  public static boolean isVisible(int colour) {
    return colour >>> 24 > 0;
  }

  public static double opacity(int colour) {
    return (colour >>> 24) / (double) OPAQUE;
  }

  /** The colour that fraction of the way from one to another. */
  public static int mix(int from, int to, double fraction) {
    int mixed = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      double channel = Tween.mix(from >>> shift & OPAQUE, to >>> shift & OPAQUE, fraction);
      mixed |= (int) Math.round(channel) << shift;
    }
    return mixed;
  }

  private static int faded(int colour, double opacity) {
    return (int) Math.round((colour >>> 24) * Math.clamp(opacity, 0, 1)) << 24
        | (colour << 8 >>> 8);
  }

  private static int resolve(Look look, Part part) {
    int colour = part.of(look.tone(), look.fill());
    Look.Fading fading = look.fading();
    if (fading != null) {
      colour = mix(colour, part.of(fading.tone(), fading.fill()), fading.share());
    }
    return faded(colour, look.opacity());
  }
}
