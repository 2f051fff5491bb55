package dev.tarn.visualizer.player;

import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Target;

/**
 * A click on a shape, or Enter on it.
 *
 * @param at where, in the scene's pixels
 * @param extending whether Shift or the shortcut key was down
 */
public record Click(Target target, Point at, boolean extending, boolean isDouble) {}
