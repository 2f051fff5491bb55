/**
 * The metadata tree: how a snapshot hangs from the catalog, and the order in which its commit wrote
 * it.
 */
@NullMarked
package dev.tarn.visualizer.metadata;

import org.jspecify.annotations.NullMarked;
