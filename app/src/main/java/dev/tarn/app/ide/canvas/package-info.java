/**
 * The pipeline canvas and the palette of node types: the controls, and the gestures made on them.
 */
@NullMarked
package dev.tarn.app.ide.canvas;

import org.jspecify.annotations.NullMarked;
