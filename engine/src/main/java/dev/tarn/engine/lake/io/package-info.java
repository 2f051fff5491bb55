/**
 * A table's files on disk: where recorded paths really lie, which files are new and not yet
 * committed, and what a Parquet footer says.
 */
@NullMarked
package dev.tarn.engine.lake.io;

import org.jspecify.annotations.NullMarked;
