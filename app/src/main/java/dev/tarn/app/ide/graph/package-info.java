/**
 * The branch graph of a table and of the lake: the view, the actions on it with their ghosts and
 * undo, and the record of the run behind a commit.
 */
@NullMarked
package dev.tarn.app.ide.graph;

import org.jspecify.annotations.NullMarked;
