/**
 * Windows. DuckDB condenses a step's rows into {@code Pieces}; an {@code Assigner} puts each into
 * its windows; {@code Triggers} decides when those fire; and DuckDB turns the panes into rows. The
 * {@code Store} keeps windows in memory while they are in use, and on disk otherwise.
 */
@NullMarked
package dev.tarn.engine.stream.window;

import org.jspecify.annotations.NullMarked;
