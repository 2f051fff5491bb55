/**
 * Scenes on the screen: the view, the playhead that views share, and its controls. Use them from
 * the UI thread.
 */
@NullMarked
package dev.tarn.visualizer.player;

import org.jspecify.annotations.NullMarked;
