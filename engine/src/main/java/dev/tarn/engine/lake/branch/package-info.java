/**
 * Branches and tags, of one table and of the whole lake: making and moving them, merging one into
 * another, and undoing any of that.
 */
@NullMarked
package dev.tarn.engine.lake.branch;

import org.jspecify.annotations.NullMarked;
