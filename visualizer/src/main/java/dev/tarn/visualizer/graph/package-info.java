/**
 * The branch graph of a table or a lake, as a scene: folding, search, the ghost of an action's
 * outcome, and the shapes of the rows that are in sight.
 */
@NullMarked
package dev.tarn.visualizer.graph;

import org.jspecify.annotations.NullMarked;
