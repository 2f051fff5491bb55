/** A grid of rows that makes controls only for the cells in sight. */
@NullMarked
package dev.tarn.app.ide.grid;

import org.jspecify.annotations.NullMarked;
