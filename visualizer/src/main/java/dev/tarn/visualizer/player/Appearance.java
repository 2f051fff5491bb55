package dev.tarn.visualizer.player;

import dev.tarn.visualizer.paint.Palette;
import javafx.beans.value.ObservableBooleanValue;

/**
 * The user's choices that every scene follows.
 *
 * @param motion when it is off, shapes jump to where they are going
 */
public record Appearance(ObservableBooleanValue dark, ObservableBooleanValue motion) {
  public Palette palette() {
    return dark.get() ? Palette.DARK : Palette.LIGHT;
  }
}
