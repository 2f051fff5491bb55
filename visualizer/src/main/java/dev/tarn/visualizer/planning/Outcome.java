package dev.tarn.visualizer.planning;

import dev.tarn.engine.table.ScanPlan;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;

/** What a scan does with a file, in the order in which it finds out. */
enum Outcome {
  READ(Tone.SELECTED, "read", 0),
  MANIFEST(Tone.MUTED, "skipped by manifest", 0),
  PARTITION(Tone.WATERMARK, "skipped by partition", 1),
  BOUNDS(Tone.LATE, "skipped by bounds", 2),
  UNNEEDED(Tone.OTHER, "not needed", 2);

  static final int BEATS = 3;

  final Tone tone;
  final String words;
  private final int beat;

  Outcome(Tone tone, String words, int beat) {
    this.tone = tone;
    this.words = words;
    this.beat = beat;
  }

  static Outcome of(ScanPlan.Verdict verdict) {
    if (verdict.skip().isEmpty()) {
      return READ;
    }
    return switch (verdict.skip().get().cause()) {
      case MANIFEST -> MANIFEST;
      case PARTITION -> PARTITION;
      case BOUNDS -> BOUNDS;
      case UNNEEDED -> UNNEEDED;
    };
  }

  /** Until its beat, a file that will be skipped is still among those to read. */
  Outcome at(int now) {
    return beat <= now ? this : READ;
  }

  Shape dress(Shape box) {
    return box.tone(tone).fill(this == READ ? Fill.SOLID : Fill.TINT);
  }
}
