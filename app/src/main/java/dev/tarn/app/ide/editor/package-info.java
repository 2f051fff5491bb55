/**
 * The state of one open pipeline, which the canvas, the inspector, the text view and the bottom
 * panel all show. It holds no controls.
 */
@NullMarked
package dev.tarn.app.ide.editor;

import org.jspecify.annotations.NullMarked;
