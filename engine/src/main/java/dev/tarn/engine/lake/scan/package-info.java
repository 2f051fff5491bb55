/**
 * From a snapshot to SQL: finding a version, listing and pruning its files, and reading them by
 * field id. Every read of a table goes through here.
 */
@NullMarked
package dev.tarn.engine.lake.scan;

import org.jspecify.annotations.NullMarked;
