/**
 * Turns shapes into strokes and fills in a theme's colours, the same way for the screen and for
 * files.
 */
@NullMarked
package dev.tarn.visualizer.paint;

import org.jspecify.annotations.NullMarked;
