/**
 * Columns, their types and their rows, and the one place where names and values become SQL text.
 */
@NullMarked
package dev.tarn.engine.data;

import org.jspecify.annotations.NullMarked;
