/** Drags on the canvas, from the press to the edit that they make. It holds no controls. */
@NullMarked
package dev.tarn.app.ide.canvas.gesture;

import org.jspecify.annotations.NullMarked;
