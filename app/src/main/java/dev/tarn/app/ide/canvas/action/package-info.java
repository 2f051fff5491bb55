/** What the canvas does to a pipeline, each action one step to undo. It holds no controls. */
@NullMarked
package dev.tarn.app.ide.canvas.action;

import org.jspecify.annotations.NullMarked;
