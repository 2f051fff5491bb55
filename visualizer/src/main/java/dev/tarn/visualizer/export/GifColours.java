package dev.tarn.visualizer.export;

import dev.tarn.visualizer.paint.Palette;
import dev.tarn.visualizer.scene.Tone;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * The 256 colours of an animation: a theme's own, exactly, and the blends of them that edges and
 * fades need. So nothing is dithered, and what stands still does not shimmer.
 */
final class GifColours {
  /** The index of "as in the frame before". */
  static final byte TRANSPARENT = 0;

  private final int[] colours = new int[256];
  private final int count;
  private final Map<Integer, Byte> nearest = new HashMap<>();

  GifColours(Palette palette) {
    int background = palette.colour(Tone.BACKGROUND);
    int text = palette.colour(Tone.TEXT);
    Set<Integer> chosen = new LinkedHashSet<>();
    for (Tone tone : EnumSet.complementOf(EnumSet.of(Tone.BACKGROUND, Tone.PANEL, Tone.FAINT))) {
      ramp(chosen, background, palette.tint(tone), 5);
      ramp(chosen, palette.tint(tone), palette.colour(tone), 14);
      ramp(chosen, palette.tint(tone), text, 7);
    }
    ramp(chosen, background, palette.colour(Tone.FAINT), 5);
    ramp(chosen, palette.colour(Tone.PANEL), text, 12);
    int next = 1;
    for (int colour : chosen) {
      colours[next++] = colour;
    }
    count = next;
  }

  IndexColorModel model() {
    return new IndexColorModel(
        Byte.SIZE, colours.length, colours, 0, false, TRANSPARENT, DataBuffer.TYPE_BYTE);
  }

  byte index(int colour) {
    return nearest.computeIfAbsent(colour, this::search);
  }

  private byte search(int colour) {
    int best = 1;
    for (int i = 2; i < count; i++) {
      if (distance(colours[i], colour) < distance(colours[best], colour)) {
        best = i;
      }
    }
    return (byte) best;
  }

  private static void ramp(Set<Integer> chosen, int from, int to, int steps) {
    for (int step = 0; step <= steps; step++) {
      chosen.add(Palette.mix(from, to, (double) step / steps));
    }
  }

  private static int distance(int one, int other) {
    int sum = 0;
    for (int shift = 0; shift < 24; shift += Byte.SIZE) {
      int difference = (one >> shift & 255) - (other >> shift & 255);
      sum += difference * difference;
    }
    return sum;
  }
}
