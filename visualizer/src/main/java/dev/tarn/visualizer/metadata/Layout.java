package dev.tarn.visualizer.metadata;

import dev.tarn.visualizer.metadata.Outline.Leaf;
import dev.tarn.visualizer.metadata.Outline.Limb;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Viewport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Where the tree's levels and cards lie. It is the same for every beat of a commit. */
final class Layout {
  private static final double LEAST_SLOT = 92;
  private static final double TIGHT_SLOT = 72;
  private static final double MOST_SLOT = 132;
  private static final double GAP = 10;
  private static final double MARGIN = 12;
  private static final double LEAST_HEIGHT = 210;
  private static final double MOST_PITCH = 112;

  private final double left;
  private final double top;
  private final double pitch;
  private final double cardHeight;
  private final double height;
  private final double width;
  private final double slot;
  private final Map<String, Rect> places = new HashMap<>();

  /** {@code foot} is the height to leave free at the bottom, if that needs no scrolling. */
  Layout(Viewport viewport, List<Limb> limbs, double foot) {
    left = labels(viewport);
    height = Math.max(LEAST_HEIGHT, viewport.height() - foot);
    cardHeight = height >= 330 ? 38 : 24;
    // Under the files there is room for the curves from deletes.
    double under = Math.clamp(height * 0.09, 22, 48);
    pitch = Math.floor(Math.min(MOST_PITCH, (height - 8 - under - cardHeight) / 4));
    top = Math.floor(Math.max(8, (height - under - cardHeight - 4 * pitch) / 2));
    int leaves = limbs.stream().mapToInt(Layout::span).sum();
    int columns = Math.max(1, Math.max(leaves, limbs.size()));
    slot = Math.floor(Math.clamp(room(viewport) / columns, TIGHT_SLOT, MOST_SLOT));
    width = Math.max(viewport.width(), left + columns * slot + MARGIN);
    place(limbs, centre() - leaves * slot / 2);
  }

  /** How many cards fit in a row. */
  static int slots(Viewport viewport) {
    return Math.max(1, (int) (room(viewport) / LEAST_SLOT));
  }

  private static double labels(Viewport viewport) {
    return viewport.width() >= 560 ? 112 : 32;
  }

  private static double room(Viewport viewport) {
    return viewport.width() - labels(viewport) - MARGIN;
  }

  private static int span(Limb limb) {
    return limb.fate() == Fate.DROPPED ? 0 : Math.max(1, limb.leaves().size());
  }

  /** Files stand side by side, and each manifest as nearly over its own as the others let it. */
  private void place(List<Limb> limbs, double start) {
    double[] middles = new double[limbs.size()];
    double x = start;
    for (int i = 0; i < middles.length; i++) {
      Limb limb = limbs.get(i);
      middles[i] = x + span(limb) * slot / 2;
      double leafX = x + slot / 2;
      for (Leaf leaf : limb.leaves()) {
        places.put(leaf.part().id(), card(Beat.FILES, leafX, slot - GAP));
        leafX += slot;
      }
      x += span(limb) * slot;
    }
    double[] rightwards = middles.clone();
    double[] leftwards = middles.clone();
    for (int i = 1, j = middles.length - 2; i < middles.length; i++, j--) {
      rightwards[i] = Math.max(rightwards[i], rightwards[i - 1] + slot);
      leftwards[j] = Math.min(leftwards[j], leftwards[j + 1] - slot);
    }
    for (int i = 0; i < middles.length; i++) {
      double least = left + (i + 0.5) * slot;
      double most = width - MARGIN - (middles.length - i - 0.5) * slot;
      double middle = Math.max(least, Math.min(most, (rightwards[i] + leftwards[i]) / 2));
      places.put(limbs.get(i).part().id(), card(Beat.MANIFESTS, middle, slot - GAP));
    }
  }

  double width() {
    return width;
  }

  double height() {
    return height;
  }

  boolean hasLabels() {
    return left > 32;
  }

  /** The place of a manifest, a file or a group of them. */
  Rect of(Part part) {
    return Objects.requireNonNull(places.get(part.id()));
  }

  /** The place of the commit's own card on one of the upper levels. */
  Rect current(Beat level) {
    return card(level, centre() + trunk() / 2, trunk() - 2 * GAP);
  }

  /** The place of the card that it follows. */
  Rect previous(Beat level) {
    return card(level, centre() - trunk() / 2, trunk() - 2 * GAP);
  }

  /** The catalog stands between the two, so that its pointer is seen to swing. */
  Rect catalog(double textWidth) {
    return card(Beat.SWAP, centre(), Math.clamp(textWidth + 24, trunk() - 2 * GAP, 2 * trunk()));
  }

  /** A level's stripe, right across the picture. */
  Rect band(Beat level) {
    double middle = card(level, 0, 0).centre().y();
    return Rect.around(
        new Point(width / 2, middle), width - 8, Math.min(0.9 * pitch - 4, cardHeight + 16));
  }

  private double trunk() {
    return Math.min(144, Math.floor((width - left - MARGIN) / 2));
  }

  private double centre() {
    return Math.floor((left + width - MARGIN) / 2);
  }

  private Rect card(Beat level, double middle, double cardWidth) {
    // The links fan out below the manifest list, and get more room there.
    double pitches =
        switch (level) {
          case SWAP -> 0;
          case METADATA -> 0.9;
          case LIST -> 1.8;
          case MANIFESTS -> 3;
          case FILES -> 4;
        };
    double y = top + Math.round(pitches * pitch);
    return new Rect(Math.round(middle - cardWidth / 2), y, Math.round(cardWidth), cardHeight);
  }
}
