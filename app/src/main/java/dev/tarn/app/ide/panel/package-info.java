/**
 * The panel under the canvas: the selection's rows, columns and SQL, and the pipeline's problems.
 */
@NullMarked
package dev.tarn.app.ide.panel;

import org.jspecify.annotations.NullMarked;
