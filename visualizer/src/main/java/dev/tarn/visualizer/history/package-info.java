/** A table's history as a graph of commits with captions, computed from its metadata alone. */
@NullMarked
package dev.tarn.visualizer.history;

import org.jspecify.annotations.NullMarked;
