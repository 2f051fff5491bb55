/**
 * Rewriting a branch's data files and delete files without changing its rows: choosing the files,
 * writing new ones, and committing them beside other writers.
 */
@NullMarked
package dev.tarn.engine.lake.compact;

import org.jspecify.annotations.NullMarked;
