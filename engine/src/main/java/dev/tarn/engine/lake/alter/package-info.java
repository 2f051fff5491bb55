/** Edits of a table's definition: creating, dropping, renaming and altering it. */
@NullMarked
package dev.tarn.engine.lake.alter;

import org.jspecify.annotations.NullMarked;
