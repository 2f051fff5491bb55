/** Writes a scene as PNG, SVG or animated GIF, with no display. */
@NullMarked
package dev.tarn.visualizer.export;

import org.jspecify.annotations.NullMarked;
