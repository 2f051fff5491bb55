/** Edits that write no rows: of a table's definition, and of its branches and tags. */
@NullMarked
package dev.tarn.engine.lake.alter;

import org.jspecify.annotations.NullMarked;
