/**
 * The nodes that read and write local files.
 *
 * <p>For CSV and JSON, a {@code Survey} of the first rows gives each column a {@code Reading}.
 * {@code CarefulScan} applies the readings in Java, and defines what a file means. Large files that
 * look plain are read by DuckDB instead, under checks that fail wherever it might disagree; {@code
 * TextSource} then surveys the whole input and has the work start over.
 */
@NullMarked
package dev.tarn.plugins.standard.file;

import org.jspecify.annotations.NullMarked;
