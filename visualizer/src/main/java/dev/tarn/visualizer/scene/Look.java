package dev.tarn.visualizer.scene;

import org.jspecify.annotations.Nullable;

/**
 * How a shape is painted.
 *
 * @param stroke the width of its line or border
 * @param fading the colours that it is changing from, in the middle of a move
 */
public record Look(
    Tone tone, Fill fill, double stroke, boolean dashed, double opacity, @Nullable Fading fading) {

  /** Earlier colours, and the share of them that is left. */
  public record Fading(Tone tone, Fill fill, double share) {}

  Look towards(Look other, double fraction) {
    if (equals(other)) {
      return this;
    }
    Fading from =
        tone != other.tone || fill != other.fill
            ? new Fading(tone, fill, 1 - fraction)
            : fading == null
                ? null
                : new Fading(fading.tone, fading.fill, fading.share * (1 - fraction));
    return new Look(
        other.tone,
        other.fill,
        Tween.mix(stroke, other.stroke, fraction),
        fraction < 0.5 ? dashed : other.dashed,
        Tween.mix(opacity, other.opacity, fraction),
        from);
  }
}
